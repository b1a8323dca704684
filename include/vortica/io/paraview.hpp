#pragma once

#include <filesystem>
#include <string>

#include "vortica/vortex/simulation.hpp"

namespace vortica {

/// Writes binary VTK PolyData: one vertex a tracer, with the point data `id`, `age` (s) and `kind`.
/// The file appears whole or not at all; a failure throws `RunError`.
template <Real T>
void write_vtp(const std::filesystem::path& path, const Tracers<T>& tracers, double time);

/// One line a segment, with the cell data `id`, `age`, `circulation` and `core_radius`.
void write_vtp(const std::filesystem::path& path, const LiveSegments& segments, double time);

/// A run as ParaView opens it: `tracers.pvd` and `segments.pvd`, which list frames such as
/// `tracers_000060.vtp` by their times. Both are complete after every frame.
class ParaViewSeries {
 public:
  /// Throws `InputError` if the folder holds an earlier series, unless `overwrite` is set: then it
  /// deletes that series, and no other file.
  explicit ParaViewSeries(std::filesystem::path folder, bool overwrite = false);

  /// Adds the simulation's present state, unless that step is the last one written.
  template <Real T>
  void write(const Simulation<T>& simulation);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] int frame_count() const { return frame_count_; }

 private:
  void list(const std::string& series, const std::string& file, double time) const;

  std::filesystem::path folder_;
  int frame_count_ = 0;
  std::int64_t last_step_ = -1;
};

}  // namespace vortica
