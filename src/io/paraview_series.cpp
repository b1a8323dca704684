#include <fmt/format.h>

#include <fstream>
#include <regex>

#include "io/frame_folder.hpp"
#include "vortica/io/files.hpp"
#include "vortica/io/paraview.hpp"

namespace vortica {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view pvd_start =
    "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n";
constexpr std::string_view pvd_end = "</Collection>\n</VTKFile>\n";
constexpr const char* frame_pattern = R"((?:tracers|segments|flow)_\d{6,18}\.vt[pi])";
constexpr const char* pvd_pattern = R"((?:tracers|segments|flow)\.pvd)";

std::int64_t step_of(const std::string& frame) {
  return std::stoll(frame.substr(frame.find('_') + 1));
}

}  // namespace

ParaViewSeries::ParaViewSeries(fs::path folder, bool overwrite) : folder_(std::move(folder)) {
  io::clear_for_new_run(folder_, fmt::format("{}|{}", frame_pattern, pvd_pattern), overwrite);
  folder_ = fs::absolute(folder_);  // The process may change its directory.
  start("tracers");
  start("segments");
}

ParaViewSeries ParaViewSeries::resume(fs::path folder, std::int64_t step) {
  const std::vector<fs::path> lists = io::files_like(folder, pvd_pattern);
  ParaViewSeries series;
  series.folder_ = fs::absolute(std::move(folder));
  const std::regex named_frame(fmt::format("file=\"({})\"", frame_pattern));
  for (const fs::path& path : lists) {
    std::istringstream lines(read_whole(path, 1024));
    std::string entries;
    Listing kept;
    std::smatch frame;
    for (std::string line; std::getline(lines, line);) {
      if (!std::regex_search(line, frame, named_frame) || step_of(frame[1]) > step) continue;
      entries += line + "\n";
      kept = {kept.frame_count + 1, step_of(frame[1])};
    }
    series.start(path.stem().string(), entries, kept);
  }
  for (const fs::path& file : io::files_like(series.folder_, frame_pattern)) {
    if (step_of(file.filename().string()) > step) io::delete_frame(file);
  }
  series.start("tracers");
  series.start("segments");
  return series;
}

template <Real T>
void ParaViewSeries::write(const Snapshot<T>& snapshot, const std::optional<SampleGrid>& grid,
                           const Watcher& watcher) {
  io::require_in_order(folder_, snapshot.step, listings_.at("tracers").last_step);
  const auto add = [&](const std::string& name, const char* type, const auto& write_to) {
    const std::string file = fmt::format("{}_{:06}.{}", name, snapshot.step, type);
    write_to(folder_ / file);
    list(name, file, snapshot.step, snapshot.time);
  };
  if (grid) {  // First, because it can be refused or stopped.
    add("flow", "vti", [&](const fs::path& to) { write_vti(to, snapshot, *grid, watcher); });
  }
  add("tracers", "vtp",
      [&](const fs::path& to) { write_vtp(to, snapshot.tracers, snapshot.time); });
  add("segments", "vtp",
      [&](const fs::path& to) { write_vtp(to, snapshot.segments, snapshot.time); });
}

template void ParaViewSeries::write(const Snapshot<float>&, const std::optional<SampleGrid>&,
                                    const Watcher&);
template void ParaViewSeries::write(const Snapshot<double>&, const std::optional<SampleGrid>&,
                                    const Watcher&);

/// Does nothing to a list that this series has already started.
void ParaViewSeries::start(const std::string& name, const std::string& entries, Listing listing) {
  if (listings_.contains(name)) return;
  write_whole(folder_ / (name + ".pvd"),
              [&](std::ostream& file) { file << pvd_start << entries << pvd_end; });
  listings_[name] = listing;
}

/// Writes over the closing tags, so that a long run does not rewrite its whole list each frame. The
/// file grows first, by white space, so that a full disk leaves it valid.
void ParaViewSeries::list(const std::string& name, const std::string& file, std::int64_t step,
                          double time) {
  start(name);
  Listing& listing = listings_.at(name);
  if (step == listing.last_step) return;
  const fs::path path = folder_ / (name + ".pvd");
  const std::string entry = fmt::format("<DataSet timestep=\"{}\" file=\"{}\"/>\n", time, file);
  std::fstream pvd(path, std::ios::binary | std::ios::in | std::ios::out | std::ios::ate);
  pvd << std::string(entry.size(), ' ') << std::flush;
  pvd.seekp(-static_cast<std::streamoff>(entry.size() + pvd_end.size()), std::ios::end);
  pvd << entry << pvd_end << std::flush;
  if (!pvd) fail_to_write(path);
  listing = {listing.frame_count + 1, step};
}

}  // namespace vortica
