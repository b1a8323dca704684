#include <fmt/format.h>

#include <cmath>
#include <csignal>

#include "commands.hpp"
#include "status_line.hpp"
#include "vortica/vortica.hpp"

namespace vortica::cli {
namespace {

volatile std::sig_atomic_t interrupted = 0;

/// The first Ctrl-C ends the run after its step; a second ends it at once.
extern "C" void note_interrupt(int signal) {
  interrupted = 1;
  std::signal(signal, SIG_DFL);  // NOLINT(cert-err33-c)
}

struct Totals {
  double step_time = 0;
  double tracer_time = 0;
  double segment_time = 0;

  void add(const StepReport& report) {
    step_time += report.total_time();
    tracer_time += report.tracer_time;
    segment_time += report.segment_time + report.diffusion_time;
  }
};

std::string progress_text(std::int64_t done, std::int64_t steps, const StepReport& report,
                          double seconds) {
  constexpr int width = 20;
  const double share = static_cast<double>(done) / static_cast<double>(steps);
  return fmt::format("[{:<{}}] step {} of {}, {} tracers, {:.0f} s left",
                     std::string(static_cast<std::size_t>(share * width), '#'), width, done, steps,
                     report.tracers, seconds / share - seconds);
}

template <Real T>
void print_summary(const Simulation<T>& simulation, const RunOptions& options, const Totals& totals,
                   double seconds) {
  const Scene& scene = simulation.scene();
  fmt::print("{}: {} steps, {:.6g} s simulated in {:.2f} s\n", options.scene,
             simulation.step_count(), simulation.time(), seconds);
  fmt::print("  elements  {} segments, {} tracers\n", simulation.segments().size(),
             simulation.tracers().size());
  if (simulation.step_count() > 0) {
    const double to_mean = 1e3 / static_cast<double>(simulation.step_count());
    fmt::print("  step      {:.2f} ms on average (tracers {:.2f}, segments {:.2f})\n",
               totals.step_time * to_mean, totals.tracer_time * to_mean,
               totals.segment_time * to_mean);
  }
  const Vector3d total = impulse(simulation.segments());
  fmt::print("  flow      energy {:.5g} m^5/s^2, impulse [{:.5g}, {:.5g}, {:.5g}] m^4/s\n",
             energy(simulation.segments(), scene.tolerance / 10, options.threads), total.x(),
             total.y(), total.z());
  fmt::print("  solver    {} model, {}, tolerance {}, {} back end ({}), {} thread{}\n",
             name_of(scene.model), options.use_double ? "double" : "float", scene.tolerance,
             simulation.backend(), cpu::simd_target(), simulation.threads(),
             simulation.threads() == 1 ? "" : "s");
}

template <Real T>
Exit run_in(const Scene& scene, const RunOptions& options) {
  constexpr Range step_range{.low = 0, .high = 1e15};
  const double wanted =
      options.steps ? static_cast<double>(*options.steps) : std::round(scene.duration / scene.dt);
  require(options.steps ? "--steps" : "duration / dt", wanted, step_range);
  require("--every", static_cast<double>(options.every), {.low = 1, .high = step_range.high});
  const auto steps = static_cast<std::int64_t>(wanted);

  Simulation<T> simulation(scene, {.threads = options.threads});
  std::optional<ParaViewSeries> series;  // Last, so that refused input has deleted nothing.
  if (options.out) series.emplace(*options.out, options.overwrite);

  std::signal(SIGINT, note_interrupt);  // NOLINT(cert-err33-c)
  const Stopwatch watch;
  Totals totals;
  for (StatusLine status; simulation.step_count() < steps && interrupted == 0;) {
    if (series && simulation.step_count() % options.every == 0) series->write(simulation);
    const StepReport report = simulation.step();
    totals.add(report);
    status.update(
        [&] { return progress_text(simulation.step_count(), steps, report, watch.elapsed()); });
  }
  if (series) series->write(simulation);

  print_summary(simulation, options, totals, watch.elapsed());
  if (series) {
    fmt::print("  frames    {} in {}; open tracers.pvd and segments.pvd in ParaView\n",
               series->frame_count(), series->folder().string());
  }
  if (simulation.step_count() == steps) return Exit::done;
  fmt::print("  interrupted before step {} of {}\n", simulation.step_count() + 1, steps);
  return Exit::interrupted;
}

}  // namespace

Exit run(const RunOptions& options) {
  const Scene scene = load_scene(options.scene, options.changes);
  return options.use_double ? run_in<double>(scene, options) : run_in<float>(scene, options);
}

}  // namespace vortica::cli
