#include <fmt/format.h>

#include "io/frame_folder.hpp"
#include "io/vdb.hpp"
#include "vortica/io/openvdb.hpp"

namespace vortica {
namespace {

namespace fs = std::filesystem;

constexpr const char* frame_pattern = R"(smoke_\d{4,9}\.vdb)";

}  // namespace

VdbSequence::VdbSequence(const fs::path& folder, const VolumeOptions& options, bool overwrite)
    : options_(options) {
  check_ranges(options);
  io::clear_for_new_run(folder, frame_pattern, overwrite);
  folder_ = fs::absolute(folder);
}

VdbSequence VdbSequence::resume(const fs::path& folder, std::int64_t step,
                                const VolumeOptions& options) {
  check_ranges(options);
  VdbSequence sequence;
  std::vector<fs::path> later;
  for (const fs::path& file : io::files_like(folder, frame_pattern)) {
    const std::int64_t written = io::step_in_vdb(file);
    if (written > step) {
      later.push_back(file);
    } else if (written > sequence.last_step_) {
      const std::string name = file.stem().string();
      sequence.last_step_ = written;
      sequence.frame_count_ = std::stoi(name.substr(name.find('_') + 1));
    }
  }
  for (const fs::path& file : later) io::delete_frame(file);
  sequence.folder_ = fs::absolute(folder);
  sequence.options_ = options;
  return sequence;
}

template <Real T>
void VdbSequence::write(const Snapshot<T>& snapshot, const Watcher& watcher) {
  io::require_in_order(folder_, snapshot.step, last_step_);
  const int number = frame_count_ + (snapshot.step == last_step_ ? 0 : 1);
  write_vdb(folder_ / fmt::format("smoke_{:04}.vdb", number), snapshot, options_, watcher);
  frame_count_ = number;
  last_step_ = snapshot.step;
}

template void VdbSequence::write(const Snapshot<float>&, const Watcher&);
template void VdbSequence::write(const Snapshot<double>&, const Watcher&);

}  // namespace vortica
