#include <fmt/format.h>

#include <map>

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

VdbSequence VdbSequence::resume(const fs::path& folder, Moment from, const VolumeOptions& options) {
  check_ranges(options);
  std::map<int, io::VdbNotes> frames;
  for (const fs::path& file : io::files_like(folder, frame_pattern)) {
    const std::string name = file.stem().string();
    frames[std::stoi(name.substr(name.find('_') + 1))] = io::read_vdb_notes(file);
  }
  VdbSequence sequence;
  sequence.folder_ = fs::absolute(folder);
  sequence.options_ = frames.empty() ? options : frames.begin()->second.options;
  bool later = false;
  for (const auto& [number, notes] : frames) {
    if (notes.moment.run != from.run) io::refuse_other_run(folder);
    later = later || notes.moment.step > from.step || notes.moment.step <= sequence.last_.step;
    if (later) continue;
    sequence.frame_count_ = number;
    sequence.last_ = notes.moment;
  }
  return sequence;
}

template <Real T>
void VdbSequence::write(const Snapshot<T>& snapshot, const Watcher& watcher) {
  io::require_to_follow(folder_, last_, snapshot.moment);
  const int number = frame_count_ + (snapshot.moment.step == last_.step ? 0 : 1);
  write_vdb(folder_ / fmt::format("smoke_{:04}.vdb", number), snapshot, options_, watcher);
  frame_count_ = number;
  last_ = snapshot.moment;
}

template void VdbSequence::write(const Snapshot<float>&, const Watcher&);
template void VdbSequence::write(const Snapshot<double>&, const Watcher&);

}  // namespace vortica
