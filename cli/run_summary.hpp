#pragma once

// What `vortica run` says while it goes, and when it ends.

#include <fmt/format.h>

#include <string>

#include "vortica/vortex/diagnostics.hpp"
#include "vortica/vortex/simulation.hpp"

namespace vortica::cli {

struct Totals {
  std::int64_t steps = 0;
  double step_time = 0;
  double tracer_time = 0;
  double segment_time = 0;

  void add(const StepReport& report) {
    ++steps;
    step_time += report.total_time();
    tracer_time += report.tracer_time;
    segment_time += report.segment_time + report.diffusion_time;
  }
};

inline std::string progress_text(std::int64_t done, std::int64_t steps, const StepReport& report,
                                 const Totals& totals, double seconds) {
  constexpr int width = 20;
  const double share = static_cast<double>(done) / static_cast<double>(steps);
  return fmt::format(
      "[{:<{}}] step {} of {}, {} tracers, {:.0f} s left",
      std::string(static_cast<std::size_t>(share * width), '#'), width, done, steps, report.tracers,
      seconds * static_cast<double>(steps - done) / static_cast<double>(totals.steps));
}

template <Real T>
void print_summary(const Simulation<T>& simulation, const std::string& name, const Totals& totals,
                   double seconds) {
  const Scene& scene = simulation.scene();
  fmt::print("{}: {} steps, {:.6g} s simulated in {:.2f} s\n", name, simulation.step_count(),
             simulation.time(), seconds);
  if (totals.steps < simulation.step_count()) {
    fmt::print("  resumed   after step {}\n", simulation.step_count() - totals.steps);
  }
  fmt::print("  elements  {} segments, {} tracers\n", simulation.segment_count(),
             simulation.tracer_count());
  if (totals.steps > 0) {
    const double to_mean = 1e3 / static_cast<double>(totals.steps);
    fmt::print("  step      {:.2f} ms on average (tracers {:.2f}, segments {:.2f})\n",
               totals.step_time * to_mean, totals.tracer_time * to_mean,
               totals.segment_time * to_mean);
  }
  const Vector3d total = impulse(simulation.segments());
  fmt::print("  flow      energy {:.5g} m^5/s^2, impulse [{:.5g}, {:.5g}, {:.5g}] m^4/s\n",
             energy(simulation.segments(), scene.tolerance / 10, simulation.threads()), total.x(),
             total.y(), total.z());
  const std::string threads =
      fmt::format(", {} thread{}", simulation.threads(), simulation.threads() == 1 ? "" : "s");
  fmt::print("  solver    {} model, {}, tolerance {}, {} back end ({}){}\n", name_of(scene.model),
             std::same_as<T, double> ? "double" : "float", scene.tolerance, simulation.backend(),
             simulation.backend_detail(), simulation.backend() == "cpu" ? threads : "");
}

}  // namespace vortica::cli
