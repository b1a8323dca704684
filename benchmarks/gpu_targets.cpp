// Times the CUDA back end on the three jobs that it was designed for, beside the goals for an H100.
// An argument replaces the ten million tracers of the last.

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <vector>
#include <vortica/vortica.hpp>

namespace {

using vortica::Simulation;
using vortica::StepReport;

constexpr vortica::SimulationOptions on_the_gpu{.backend = vortica::BackendChoice::cuda};

/// The step of median length, after a few that set the memory up.
StepReport typical_step(Simulation<float> simulation, int count) {
  simulation.step(3);
  std::vector<StepReport> reports(static_cast<std::size_t>(count));
  std::ranges::generate(reports, [&] { return simulation.step(); });
  std::ranges::sort(reports, {}, &StepReport::total_time);
  return reports[reports.size() / 2];
}

/// `container-fire-large` in its steady state, with about this many tracers.
vortica::State<float> settled_fire(double tracers) {
  vortica::Scene scene = vortica::load_scene("container-fire-large");
  for (vortica::TracerEmitter& emitter : scene.tracers) emitter.rate *= tracers / 280'000;
  Simulation<float> simulation(scene, on_the_gpu);
  simulation.step(520);
  return simulation.state();
}

void print(const std::string& job, const StepReport& step, const std::string& found,
           const std::string& goal) {
  fmt::print("{:<12}{:>9} tracers x {} segments {:>18}   goal {}\n", job, step.tracers,
             step.segments, found, goal);
}

void measure(double many) {
  fmt::print("{}\n", Simulation<float>({}, on_the_gpu).backend_detail());
  const auto milliseconds = [](const StepReport& step) {
    return fmt::format("{:.2f} ms", 1e3 * step.total_time());
  };
  vortica::State<float> state = settled_fire(std::min(many, 280'000.0));
  StepReport step = typical_step(Simulation<float>::resume(state, on_the_gpu), 101);
  print("whole step", step, milliseconds(step), "1 ms");

  state.ledger.scene.tolerance = 0;
  step = typical_step(Simulation<float>::resume(state, on_the_gpu), 21);
  const auto pairs = static_cast<double>(vortica::rk3_stages.size() * step.tracers * step.segments);
  print("exact sum", step, fmt::format("{:.3f} T pairs/s", pairs / step.tracer_time / 1e12),
        "0.8 T pairs/s");

  step = typical_step(Simulation<float>::resume(settled_fire(many), on_the_gpu), 21);
  print("whole step", step, milliseconds(step), "16 ms");
}

}  // namespace

int main(int argc, char** argv) {
  try {
    measure(argc > 1 ? std::stod(argv[1]) : 1e7);
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "vortica-gpu-targets: " << error.what() << '\n';
    return 1;
  }
}
