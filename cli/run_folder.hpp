#pragma once

#include <filesystem>
#include <string>

#include "folder_lock.hpp"
#include "vortica/core/stopwatch.hpp"
#include "vortica/io/checkpoint.hpp"
#include "vortica/io/paraview.hpp"

namespace vortica::cli {

/// What `vortica run --out` writes: ParaView frames, and a checkpoint to resume from.
class RunFolder {
 public:
  static constexpr const char* checkpoint_name = "checkpoint.vortica";

  static RunFolder start(const std::filesystem::path& folder, bool overwrite) {
    lock_folder(folder);
    if (!overwrite) require_no_checkpoint(folder);
    ParaViewSeries series(folder, overwrite);
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      const std::string name = entry.path().filename().string();
      const bool partial = name.starts_with(checkpoint_name) && name.ends_with(".partial");
      if (partial || name == checkpoint_name) std::filesystem::remove(entry);
    }
    return RunFolder(std::move(series));
  }

  /// `own` says that the run came from this folder's checkpoint. If not, only the frames can show
  /// that the checkpoint there may be replaced.
  static RunFolder resume(const std::filesystem::path& folder, Moment from, bool own) {
    lock_folder(folder);
    if (!own && !has_frames(folder)) require_no_checkpoint(folder);
    return RunFolder(ParaViewSeries::resume(folder, from));
  }

  static bool has_frames(const std::filesystem::path& folder) {
    std::error_code error;
    return std::filesystem::exists(folder / "tracers.pvd", error) ||
           std::filesystem::exists(folder / "grid.pvd", error);
  }

  /// Writes what is due before the next step.
  template <class AnySimulation>
  void update(const AnySimulation& simulation, const Schedule& schedule) {
    if (simulation.step_count() % schedule.steps_between_frames.value_or(1) == 0) {
      series_.write(simulation);
    }
    if (!saved_ || since_saved_.elapsed() > seconds_between_checkpoints) save(simulation, schedule);
  }

  template <class AnySimulation>
  void finish(const AnySimulation& simulation, const Schedule& schedule) {
    save(simulation, schedule);  // First: if there is room for only one, it is worth more.
    series_.write(simulation);
  }

  [[nodiscard]] int frame_count() const { return series_.frame_count(); }

 private:
  static constexpr double seconds_between_checkpoints = 60;

  static void require_no_checkpoint(const std::filesystem::path& folder) {
    std::error_code error;
    if (!std::filesystem::exists(folder / checkpoint_name, error)) return;
    throw InputError(folder.string() +
                     ": it holds an earlier run; choose another folder, resume that run, or ask to "
                     "overwrite it");
  }

  explicit RunFolder(ParaViewSeries series) : series_(std::move(series)) {}

  template <class AnySimulation>
  void save(const AnySimulation& simulation, const Schedule& schedule) {
    write_checkpoint(series_.folder() / checkpoint_name, {simulation.state(), schedule});
    saved_ = true;
    since_saved_.lap();
  }

  ParaViewSeries series_;
  bool saved_ = false;
  Stopwatch since_saved_;
};

}  // namespace vortica::cli
