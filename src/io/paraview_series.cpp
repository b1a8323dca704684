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
constexpr const char* frame_pattern = R"((?:tracers|segments|flow|grid)_\d{6,18}\.vt[pi])";
constexpr const char* pvd_pattern = R"((?:tracers|segments|flow|grid)\.pvd)";

std::string read_list(const fs::path& path) { return read_whole(path, 1024); }

/// A comment that ends each entry of a list.
std::string mark_of(Moment moment) { return fmt::format("<!-- run {:016x} -->", moment.run); }

/// Whether there is nothing to lose: no frames, and only the lists that a new series starts with.
bool is_unused(const fs::path& folder) {
  const auto empty = [](const fs::path& path) {
    return read_list(path) == fmt::format("{}{}", pvd_start, pvd_end);
  };
  return io::files_like(folder, frame_pattern).empty() &&
         std::ranges::all_of(io::files_like(folder, pvd_pattern), empty);
}

}  // namespace

ParaViewSeries::ParaViewSeries(fs::path folder, bool overwrite) : folder_(std::move(folder)) {
  io::clear_for_new_run(folder_, fmt::format("{}|{}", frame_pattern, pvd_pattern),
                        overwrite || is_unused(folder_));
  folder_ = fs::absolute(folder_);  // The process may change its directory.
  start("tracers");
  start("segments");
}

ParaViewSeries ParaViewSeries::resume(const fs::path& folder, Moment from) {
  if (is_unused(folder)) return ParaViewSeries(folder);
  std::map<std::string, std::pair<std::string, Listing>> kept;
  const std::regex entry(R"(<DataSet .{1,80} file="[a-z]+_(\d{6,18})\.vt[pi]"/>(.{0,80}))");
  std::vector<std::string> names{"tracers", "segments", "flow"};
  if (fs::exists(folder / "grid.pvd")) names = {"grid"};
  for (const std::string& name : names) {
    const fs::path path = folder / (name + ".pvd");
    if (name == "flow" && !fs::exists(path)) continue;
    const std::string text = read_list(path);
    if (!text.starts_with(pvd_start)) throw InputError(path.string() + ": the list is damaged");
    auto& [entries, listing] = kept[name];
    std::istringstream lines(text);
    std::smatch parts;
    for (std::string line; std::getline(lines, line);) {
      if (!std::regex_match(line, parts, entry)) continue;
      if (parts[2] != mark_of(from)) io::refuse_other_run(folder);
      if (std::stoll(parts[1]) > from.step) continue;
      entries += line + "\n";
      listing = {listing.frame_count + 1, {from.run, std::stoll(parts[1])}};
    }
  }
  ParaViewSeries series;
  series.folder_ = fs::absolute(folder);
  for (const auto& [name, list] : kept) series.start(name, list.first, list.second);
  return series;
}

template <Real T>
void ParaViewSeries::write(const Snapshot<T>& snapshot, const std::optional<SampleGrid>& grid,
                           const Watcher& watcher) {
  io::require_to_follow(folder_, every_frame().last, snapshot.moment);
  const auto add = [&](const std::string& name, const char* type, const auto& write_to) {
    const std::string file = fmt::format("{}_{:06}.{}", name, snapshot.moment.step, type);
    write_to(folder_ / file);
    list(name, file, snapshot.moment, snapshot.time);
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

template <Real T>
void ParaViewSeries::write(const GridSnapshot<T>& snapshot) {
  io::require_to_follow(folder_, every_frame().last, snapshot.moment);
  const std::string file = fmt::format("grid_{:06}.vti", snapshot.moment.step);
  write_vti(folder_ / file, snapshot);
  list("grid", file, snapshot.moment, snapshot.time);
  for (const std::string unused : {"tracers", "segments"}) {
    std::error_code ignored;
    if (listings_.erase(unused) > 0) fs::remove(folder_ / (unused + ".pvd"), ignored);
  }
}

template void ParaViewSeries::write(const GridSnapshot<float>&);
template void ParaViewSeries::write(const GridSnapshot<double>&);

/// Does nothing to a list that this series has already started.
void ParaViewSeries::start(const std::string& name, const std::string& entries, Listing listing) {
  if (listings_.contains(name)) return;
  write_whole(folder_ / (name + ".pvd"),
              [&](std::ostream& file) { file << pvd_start << entries << pvd_end; });
  listings_[name] = listing;
}

/// Writes over the closing tags, so that a long run does not rewrite its whole list each frame. The
/// file grows first, by white space, so that a full disk leaves it valid.
void ParaViewSeries::list(const std::string& name, const std::string& file, Moment moment,
                          double time) {
  start(name);
  Listing& listing = listings_.at(name);
  if (moment.step == listing.last.step) return;
  const fs::path path = folder_ / (name + ".pvd");
  const std::string entry =
      fmt::format("<DataSet timestep=\"{}\" file=\"{}\"/>{}\n", time, file, mark_of(moment));
  std::fstream pvd(path, std::ios::binary | std::ios::in | std::ios::out | std::ios::ate);
  pvd << std::string(entry.size(), ' ') << std::flush;
  pvd.seekp(-static_cast<std::streamoff>(entry.size() + pvd_end.size()), std::ios::end);
  pvd << entry << pvd_end << std::flush;
  if (!pvd) fail_to_write(path);
  listing = {listing.frame_count + 1, moment};
}

}  // namespace vortica
