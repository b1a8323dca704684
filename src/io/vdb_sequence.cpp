#include <fmt/format.h>

#include <map>

#include "io/frame_folder.hpp"
#include "io/vdb.hpp"
#include "vortica/io/openvdb.hpp"

namespace vortica {
namespace {

namespace fs = std::filesystem;

constexpr const char* volume_pattern = R"(smoke_\d{4,9}\.vdb)";

}  // namespace

VdbSequence::VdbSequence(const fs::path& folder, const VolumeOptions& options, bool overwrite)
    : options_(options) {
  check_ranges(options);
  io::clear_for_new_run(folder, volume_pattern, overwrite);
  folder_ = fs::absolute(folder);
}

VdbSequence VdbSequence::resume(const fs::path& folder, Moment from, const VolumeOptions& options) {
  check_ranges(options);
  std::map<int, io::VdbNotes> frames;
  for (const fs::path& file : io::files_like(folder, volume_pattern)) {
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

void VdbSequence::add(Moment moment, const std::function<void(const fs::path&)>& write_to) {
  io::require_to_follow(folder_, last_, moment);
  const int number = frame_count_ + (moment.step == last_.step ? 0 : 1);
  write_to(folder_ / fmt::format("smoke_{:04}.vdb", number));
  frame_count_ = number;
  last_ = moment;
}

template <Real T>
void VdbSequence::write(const Snapshot<T>& snapshot, const Watcher& watcher) {
  add(snapshot.moment, [&](const fs::path& to) { write_vdb(to, snapshot, options_, watcher); });
}

template <Real T>
void VdbSequence::write(const GridSnapshot<T>& snapshot) {
  add(snapshot.moment, [&](const fs::path& to) { write_vdb(to, snapshot); });
}

template void VdbSequence::write(const GridSnapshot<float>&);
template void VdbSequence::write(const GridSnapshot<double>&);
template void VdbSequence::write(const Snapshot<float>&, const Watcher&);
template void VdbSequence::write(const Snapshot<double>&, const Watcher&);

}  // namespace vortica
