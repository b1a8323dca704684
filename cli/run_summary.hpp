#pragma once

// What `vortica run` says while it goes, and when it ends.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>

#include "vortica/grid/simulation.hpp"
#include "vortica/vortex/diagnostics.hpp"
#include "vortica/vortex/simulation.hpp"

namespace vortica::cli {

template <class Report>
struct Totals;

template <>
struct Totals<StepReport> {
  static constexpr const char* lists = "tracers.pvd and segments.pvd";

  std::int64_t steps = 0;
  double step_time = 0;
  double tracer_time = 0;
  double segment_time = 0;
  std::size_t tracers = 0;

  void add(const StepReport& report) {
    ++steps;
    step_time += report.total_time();
    tracer_time += report.tracer_time;
    segment_time += report.segment_time + report.diffusion_time;
    tracers = report.tracers;
  }

  [[nodiscard]] std::string news() const { return fmt::format("{} tracers", tracers); }
};

template <>
struct Totals<GridReport> {
  static constexpr const char* lists = "grid.pvd";

  std::int64_t steps = 0;
  double step_time = 0;
  double advection_time = 0;
  double projection_time = 0;
  double iterations = 0;
  double worst_residual = 0;
  double most_cells_per_step = 0;
  double most_trapped = 0;

  void add(const GridReport& report) {
    ++steps;
    step_time += report.total_time();
    advection_time += report.advection_time;
    projection_time += report.projection_time;
    iterations += report.iterations;
    worst_residual = std::max(worst_residual, report.residual());
    most_cells_per_step = std::max(most_cells_per_step, report.cells_per_step);
    most_trapped = std::max(most_trapped, report.trapped);
  }

  [[nodiscard]] std::string news() const {
    return fmt::format("{:.1f} iterations a step", iterations / static_cast<double>(steps));
  }
};

template <class Report>
std::string progress_text(std::int64_t done, std::int64_t steps, const Totals<Report>& totals,
                          double seconds) {
  constexpr int width = 20;
  const double share = static_cast<double>(done) / static_cast<double>(steps);
  return fmt::format(
      "[{:<{}}] step {} of {}, {}, {:.0f} s left",
      std::string(static_cast<std::size_t>(share * width), '#'), width, done, steps, totals.news(),
      seconds * static_cast<double>(steps - done) / static_cast<double>(totals.steps));
}

inline std::string threads_text(int count) {
  return fmt::format(", {} thread{}", count, count == 1 ? "" : "s");
}

template <Real T>
void print_details(const GridSimulation<T>& simulation, const Totals<GridReport>& totals) {
  const GridScene& scene = simulation.scene();
  fmt::print("  grid      {} cells of {:.4g} m\n", fmt::join(scene.cells, " x "),
             scene.cell_size());
  if (totals.steps > 0) {
    const double to_mean = 1e3 / static_cast<double>(totals.steps);
    fmt::print(
        "  step      {:.2f} ms on average (advection {:.2f}, projection {:.2f}); up to {:.1f} "
        "cells long\n",
        totals.step_time * to_mean, totals.advection_time * to_mean,
        totals.projection_time * to_mean, totals.most_cells_per_step);
    fmt::print("  pressure  {}; residual {:.2g} at worst\n", totals.news(), totals.worst_residual);
  }
  if (totals.most_trapped > 0) {
    fmt::print("  trapped   up to {:.3g} m^{}/s, which sealed air could not let out or in\n",
               totals.most_trapped, scene.dimensions());
  }
  fmt::print("  solver    grid, {}, {}, {}{}\n", std::same_as<T, double> ? "double" : "float",
             name_of(scene.advection),
             scene.pressure_solver == PressureSolver::jacobi
                 ? fmt::format("{} Jacobi sweeps", scene.sweeps)
                 : fmt::format("multigrid to {}", scene.tolerance),
             threads_text(simulation.threads()));
}

template <Real T>
void print_details(const Simulation<T>& simulation, const Totals<StepReport>& totals) {
  const Scene& scene = simulation.scene();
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
  fmt::print("  solver    {} model, {}, tolerance {}, {} back end ({}){}\n", name_of(scene.model),
             std::same_as<T, double> ? "double" : "float", scene.tolerance, simulation.backend(),
             simulation.backend_detail(),
             simulation.backend() == "cpu" ? threads_text(simulation.threads()) : "");
}

template <class AnySimulation, class Report>
void print_summary(const AnySimulation& simulation, const std::string& name,
                   const Totals<Report>& totals, double seconds) {
  fmt::print("{}: {} steps, {:.6g} s simulated in {:.2f} s\n", name, simulation.step_count(),
             simulation.time(), seconds);
  if (totals.steps < simulation.step_count()) {
    fmt::print("  resumed   after step {}\n", simulation.step_count() - totals.steps);
  }
  print_details(simulation, totals);
}

}  // namespace vortica::cli
