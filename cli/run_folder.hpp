#pragma once

#include <filesystem>
#include <string>

#include "vortica/core/stopwatch.hpp"
#include "vortica/io/checkpoint.hpp"
#include "vortica/io/paraview.hpp"

namespace vortica::cli {

/// What `vortica run --out` writes: ParaView frames, and a checkpoint to resume from.
class RunFolder {
 public:
  static constexpr const char* checkpoint_name = "checkpoint.vortica";

  static RunFolder start(const std::filesystem::path& folder, bool overwrite) {
    std::error_code error;
    const bool earlier = std::filesystem::exists(folder / checkpoint_name, error);
    if (earlier && !overwrite) {
      throw InputError(folder.string() + ": it holds an earlier run; choose another folder, or " +
                       "ask to resume or overwrite");
    }
    if (earlier) std::filesystem::remove(folder / checkpoint_name);
    return RunFolder(ParaViewSeries(folder, overwrite));
  }

  static RunFolder resume(const std::filesystem::path& folder, std::int64_t step) {
    return RunFolder(ParaViewSeries::resume(folder, step));
  }

  /// Writes what is due before the next step.
  template <Real T>
  void update(const Simulation<T>& simulation, const Schedule& schedule) {
    if (simulation.step_count() % schedule.steps_between_frames.value_or(1) == 0) {
      series_.write(simulation);
    }
    if (!saved_ || since_saved_.elapsed() > seconds_between_checkpoints) save(simulation, schedule);
  }

  template <Real T>
  void finish(const Simulation<T>& simulation, const Schedule& schedule) {
    save(simulation, schedule);  // First: if there is room for only one, it is worth more.
    series_.write(simulation);
  }

  [[nodiscard]] int frame_count() const { return series_.frame_count(); }

 private:
  static constexpr double seconds_between_checkpoints = 60;

  explicit RunFolder(ParaViewSeries series) : series_(std::move(series)) {}

  template <Real T>
  void save(const Simulation<T>& simulation, const Schedule& schedule) {
    write_checkpoint(series_.folder() / checkpoint_name, {simulation.state(), schedule});
    saved_ = true;
    since_saved_.lap();
  }

  ParaViewSeries series_;
  bool saved_ = false;
  Stopwatch since_saved_;
};

}  // namespace vortica::cli
