#pragma once

// Sparse volumes for Blender and Houdini. These need the optional target vortica::openvdb.

#include <cstdint>
#include <filesystem>

#include "vortica/grid/simulation.hpp"
#include "vortica/vortex/simulation.hpp"

namespace vortica {

/// How tracers become volumes. docs/exports.md defines the grids.
struct VolumeOptions {
  double voxel_size = 0.05;         ///< m
  double cross_section = 1e-3;      ///< m²; the light that a tracer with no soot stops
  double flame_temperature = 1500;  ///< K above the air, of a newborn tracer of kind "flame"

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("voxel_size", self.voxel_size, Range{.low = 1e-4});  // OpenVDB takes none much smaller.
    visit("cross_section", self.cross_section, positive);
    visit("flame_temperature", self.flame_temperature, not_negative);
  }
};

/// Writes the grids `density` (1/m), `temperature` (K above the air) and `velocity` (m/s) around
/// the tracers. The file appears whole or not at all; a failure to write throws `RunError`.
template <Real T>
void write_vdb(const std::filesystem::path& path, const Snapshot<T>& snapshot,
               const VolumeOptions& options = {}, const Watcher& watcher = {});

/// The same three, and `fuel`, with a voxel for each cell that holds smoke, heat or fuel.
template <Real T>
void write_vdb(const std::filesystem::path& path, const GridSnapshot<T>& snapshot);

/// Frames numbered from `smoke_0001.vdb` on, which Blender and Houdini open as an animation.
class VdbSequence {
 public:
  /// Throws `InputError` if the folder holds an earlier sequence, unless `overwrite` is set: then
  /// it deletes that sequence, and no other file.
  explicit VdbSequence(const std::filesystem::path& folder, const VolumeOptions& options = {},
                       bool overwrite = false);

  /// Goes on with the sequence in `folder` from a simulation's `moment()`, and refuses another
  /// run's. Later frames stay until the run writes them again. The options are the first frame's,
  /// or else `options`.
  static VdbSequence resume(const std::filesystem::path& folder, Moment from,
                            const VolumeOptions& options = {});

  /// Adds a frame, or replaces the last one if it is of the same step.
  template <Real T>
  void write(const Snapshot<T>& snapshot, const Watcher& watcher = {});

  template <Real T>
  void write(const Simulation<T>& simulation) {
    write(simulation.snapshot());
  }

  /// A grid needs none of the options.
  template <Real T>
  void write(const GridSnapshot<T>& snapshot);

  template <Real T>
  void write(const GridSimulation<T>& simulation) {
    write(simulation.snapshot());
  }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] const VolumeOptions& options() const { return options_; }
  [[nodiscard]] int frame_count() const { return frame_count_; }

 private:
  VdbSequence() = default;
  void add(Moment moment, const std::function<void(const std::filesystem::path&)>& write_to);

  std::filesystem::path folder_;
  VolumeOptions options_;
  int frame_count_ = 0;
  Moment last_;
};

}  // namespace vortica
