#include <fmt/format.h>

#include <cmath>

#include "commands.hpp"
#include "run_folder.hpp"
#include "run_summary.hpp"
#include "start.hpp"
#include "status_line.hpp"
#include "stop_signal.hpp"
#include "vortica/vortica.hpp"

namespace vortica::cli {
namespace {

namespace fs = std::filesystem;

/// Where a run starts from.
struct Origin {
  std::string name;
  Schedule schedule = {};
  std::optional<std::string> own_folder = {};  ///< The folder that it has been writing to.
};

/// The options, or else the checkpoint's schedule, or else the defaults.
template <class Settings>
Schedule choose_schedule(const Settings& scene, const RunOptions& options,
                         const Schedule& earlier) {
  constexpr Range step_range{.low = 0, .high = 1e15};
  const std::optional<std::int64_t> asked = options.steps ? options.steps : earlier.last_step;
  const double last = asked ? static_cast<double>(*asked) : std::round(scene.duration / scene.dt);
  const std::int64_t every = options.every.value_or(earlier.steps_between_frames.value_or(10));
  require(asked ? "--steps" : "duration / dt", last, step_range);
  require("--every", static_cast<double>(every), {.low = 1, .high = step_range.high});
  return {static_cast<std::int64_t>(last), every};
}

std::optional<RunFolder> open_folder(const RunOptions& options, const Origin& origin, Moment from) {
  std::error_code error;
  if (origin.own_folder &&
      (!options.out || fs::equivalent(*options.out, *origin.own_folder, error))) {
    return RunFolder::resume(*origin.own_folder, from, true);
  }
  if (options.out) {
    return options.resume && !options.overwrite ? RunFolder::resume(*options.out, from, false)
                                                : RunFolder::start(*options.out, options.overwrite);
  }
  if (options.every) throw InputError("--every needs --out");
  return {};
}

template <class AnySimulation>
Exit carry_out(AnySimulation simulation, const Origin& origin, const RunOptions& options) {
  const Schedule schedule = choose_schedule(simulation.scene(), options, origin.schedule);
  const std::int64_t steps = schedule.last_step.value_or(0);
  if (steps < simulation.step_count()) {
    throw InputError(
        fmt::format("{}: it is at step {}, past the last one, {}; give a later --steps",
                    origin.name, simulation.step_count(), steps));
  }
  // Last, so that refused input has deleted nothing.
  std::optional<RunFolder> folder = open_folder(options, origin, simulation.moment());

  catch_stop_signals();
  const Stopwatch watch;
  Totals<decltype(simulation.step())> totals;
  for (StatusLine status; simulation.step_count() < steps && stop_signal() == 0;) {
    if (folder) folder->update(simulation, schedule);
    totals.add(simulation.step());
    status.update(
        [&] { return progress_text(simulation.step_count(), steps, totals, watch.elapsed()); });
  }
  if (folder) folder->finish(simulation, schedule);

  print_summary(simulation, origin.name, totals, watch.elapsed());
  const std::string out = options.out.value_or(origin.own_folder.value_or(""));
  if (folder) {
    fmt::print("  frames    {} in {}; open {} in ParaView\n", folder->frame_count(), out,
               totals.lists);
  } else if (options.resume) {
    fmt::print("  frames    none, and no new checkpoint; --out writes them\n");
  }
  if (simulation.step_count() == steps) return Exit::done;
  fmt::print("  interrupted before step {} of {}; {}\n", simulation.step_count() + 1, steps,
             folder ? "--resume goes on from the checkpoint in " + out
                    : "only a run with --out can be resumed");
  return static_cast<Exit>(128 + stop_signal());
}

/// The command that began a run may be repeated with --resume, but it cannot change the run.
void require_same_run(const AnyScene& scene, bool in_double, const RunOptions& options,
                      const std::string& file) {
  if (options.use_double && !in_double) {
    throw InputError(file + ": the run is in float; leave out --double");
  }
  if (options.scene && to_toml(load_any_scene(*options.scene, options.changes)) != to_toml(scene)) {
    throw InputError(file + ": the run has other settings than " + *options.scene +
                     "; leave out the scene and --set to go on with its own");
  }
}

Exit resume(fs::path file, const RunOptions& options) {
  std::error_code error;
  if (file.empty()) file = options.out.value_or("");
  if (file.empty()) throw InputError("--resume needs a path, or --out");
  if (!options.scene && options.out && !fs::exists(file, error)) {
    throw InputError(file.string() + ": no such checkpoint; a scene must come before --resume");
  }
  if (fs::is_directory(file, error)) file /= RunFolder::checkpoint_name;
  Checkpoint checkpoint = read_checkpoint(file);
  Origin origin{file.string(), checkpoint.schedule};
  const fs::path folder = file.has_parent_path() ? file.parent_path() : ".";
  if (file.filename() == RunFolder::checkpoint_name && RunFolder::has_frames(folder)) {
    origin.own_folder = folder.string();
  }
  return std::visit(
      [&]<template <class> class AnyState, Real T>(AnyState<T>& state) {
        auto simulation = start(AnyState<T>(std::move(state)), options.compute);
        require_same_run(simulation.scene(), std::same_as<T, double>, options, origin.name);
        return carry_out(std::move(simulation), origin, options);
      },
      checkpoint.state);
}

}  // namespace

Exit run(const RunOptions& options) {
  if (options.resume) return resume(*options.resume, options);
  if (!options.scene) throw InputError("a scene is required, or --resume");
  const Origin origin{*options.scene};
  return std::visit(
      [&](const auto& scene) {
        return options.use_double
                   ? carry_out(start<double>(scene, options.compute), origin, options)
                   : carry_out(start<float>(scene, options.compute), origin, options);
      },
      load_any_scene(*options.scene, options.changes));
}

}  // namespace vortica::cli
