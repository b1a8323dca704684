#include <fmt/format.h>

#include <regex>

#include "vortica/io/files.hpp"
#include "vortica/io/paraview.hpp"

namespace vortica {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view pvd_start =
    "<?xml version=\"1.0\"?>\n<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n";
constexpr std::string_view pvd_end = "</Collection>\n</VTKFile>\n";

std::vector<fs::path> earlier_series(const fs::path& folder) {
  const std::regex ours(R"((tracers|segments)(\.pvd|_\d{6,}\.vtp)(\.partial)?)");
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (std::regex_match(entry.path().filename().string(), ours)) files.push_back(entry.path());
  }
  return files;
}

}  // namespace

ParaViewSeries::ParaViewSeries(fs::path folder, bool overwrite) : folder_(std::move(folder)) {
  try {
    fs::create_directories(folder_);
    const std::vector<fs::path> earlier = earlier_series(folder_);
    if (!earlier.empty() && !overwrite) {
      throw InputError(folder_.string() +
                       ": it holds an earlier run; choose another folder, or ask to overwrite");
    }
    for (const fs::path& file : earlier) fs::remove(file);
  } catch (const fs::filesystem_error& error) {
    throw InputError(
        fmt::format("{}: cannot use it as a folder: {}", folder_.string(), error.code().message()));
  }
  for (const char* name : {"tracers.pvd", "segments.pvd"}) {
    write_whole(folder_ / name, [](std::ostream& file) { file << pvd_start << pvd_end; });
  }
}

template <Real T>
void ParaViewSeries::write(const Simulation<T>& simulation) {
  if (simulation.step_count() == last_step_) return;
  const auto add = [&](const std::string& series, const auto& elements) {
    const std::string file = fmt::format("{}_{:06}.vtp", series, simulation.step_count());
    write_vtp(folder_ / file, elements, simulation.time());
    list(series, file, simulation.time());
  };
  add("tracers", simulation.tracers());
  add("segments", simulation.segments());
  last_step_ = simulation.step_count();
  ++frame_count_;
}

template void ParaViewSeries::write(const Simulation<float>&);
template void ParaViewSeries::write(const Simulation<double>&);

/// Writes over the closing tags, so that a long run does not rewrite its whole list each frame. The
/// file grows first, by white space, so that a full disk leaves it valid.
void ParaViewSeries::list(const std::string& series, const std::string& file, double time) const {
  const fs::path path = folder_ / (series + ".pvd");
  const std::string entry = fmt::format("<DataSet timestep=\"{}\" file=\"{}\"/>\n", time, file);
  std::fstream pvd(path, std::ios::binary | std::ios::in | std::ios::out | std::ios::ate);
  pvd << std::string(entry.size(), ' ') << std::flush;
  pvd.seekp(-static_cast<std::streamoff>(entry.size() + pvd_end.size()), std::ios::end);
  pvd << entry << pvd_end << std::flush;
  if (!pvd) fail_to_write(path);
}

}  // namespace vortica
