#pragma once

// Binary VTK files. Each appears whole or not at all; a failure to write throws `RunError`.

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "vortica/grid/simulation.hpp"
#include "vortica/vortex/sample_grid.hpp"
#include "vortica/vortex/simulation.hpp"

namespace vortica {

/// PolyData with one vertex a tracer, and the point data `id`, `age` (s) and `kind`.
template <Real T>
void write_vtp(const std::filesystem::path& path, const Tracers<T>& tracers, double time);

/// PolyData with one line a segment, and the cell data `id`, `age`, `circulation` and
/// `core_radius`.
void write_vtp(const std::filesystem::path& path, const LiveSegments& segments, double time);

/// ImageData with the point data `velocity`, `vorticity` and `q_criterion`.
template <Real T>
void write_vti(const std::filesystem::path& path, const Snapshot<T>& snapshot,
               const SampleGrid& grid, const Watcher& watcher = {});

/// ImageData with a point at each cell's centre, and the snapshot's arrays as point data.
template <Real T>
void write_vti(const std::filesystem::path& path, const GridSnapshot<T>& snapshot);

/// A run as ParaView opens it: `tracers.pvd`, `segments.pvd` and perhaps `flow.pvd`, which list
/// frames such as `tracers_000060.vtp` by their times. A grid has `grid.pvd` alone. The lists are
/// complete after every frame.
class ParaViewSeries {
 public:
  /// Throws `InputError` if the folder holds an earlier series, unless `overwrite` is set: then it
  /// deletes that series, and no other file.
  explicit ParaViewSeries(std::filesystem::path folder, bool overwrite = false);

  /// Goes on with the series in `folder` from a simulation's `moment()`, and refuses another run's.
  /// Later frames leave the lists; their files stay until the run writes them again.
  static ParaViewSeries resume(const std::filesystem::path& folder, Moment from);

  /// Adds a frame, or replaces the last one if it is of the same step. With a grid, the frame has
  /// the flow there too.
  template <Real T>
  void write(const Snapshot<T>& snapshot, const std::optional<SampleGrid>& grid = {},
             const Watcher& watcher = {});

  template <Real T>
  void write(const Simulation<T>& simulation, const std::optional<SampleGrid>& grid = {}) {
    write(simulation.snapshot(), grid);
  }

  template <Real T>
  void write(const GridSnapshot<T>& snapshot);

  template <Real T>
  void write(const GridSimulation<T>& simulation) {
    write(simulation.snapshot());
  }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] int frame_count() const { return every_frame().frame_count; }

 private:
  /// What one .pvd file holds.
  struct Listing {
    int frame_count = 0;
    Moment last;
  };

  ParaViewSeries() = default;
  [[nodiscard]] const Listing& every_frame() const {
    return listings_.at(listings_.contains("grid") ? "grid" : "tracers");
  }
  void start(const std::string& name, const std::string& entries = {}, Listing listing = {0, {}});
  void list(const std::string& name, const std::string& file, Moment moment, double time);

  std::filesystem::path folder_;
  std::map<std::string, Listing> listings_;
};

}  // namespace vortica
