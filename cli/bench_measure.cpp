#include "bench_measure.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <numeric>
#include <thread>

#include "status_line.hpp"
#include "vortica/vortex/cpu/simd.hpp"
#include "vortica/vortica.hpp"

namespace vortica::cli {
namespace {

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "unknown processor";
}

Timing summarise(std::vector<double> seconds) {
  std::ranges::sort(seconds);
  const auto quartile = [&](std::size_t which) {
    return 1e3 * std::midpoint(seconds[which * (seconds.size() - 1) / 4],
                               seconds[(which * (seconds.size() - 1) + 3) / 4]);
  };
  return {.median = quartile(2), .spread = quartile(3) - quartile(1)};
}

/// The counts settle when the longest-lived tracers start to die.
std::int64_t steps_to_settle(const Scene& scene) {
  double longest = 0;
  for (const TracerEmitter& emitter : scene.tracers) {
    longest = std::max(longest, emitter.lifetime.value_or(0));
  }
  return std::llround((longest + 1) / scene.dt);
}

/// The same elements in the same order, to step at another precision or tolerance, or elsewhere.
template <Real T>
Simulation<T> replica(const Simulation<float>& original, double tolerance, BackendChoice backend) {
  Scene scene = original.scene();
  scene.rings.clear();
  scene.tracers.clear();
  scene.tolerance = tolerance;
  Simulation<T> copy(scene, {.threads = original.threads(), .backend = backend});
  copy.add_segments(original.segments());
  const Tracers<float>& tracers = original.tracers();
  std::vector<Vector3<T>> run;
  for (std::size_t i = 0; i < tracers.size(); ++i) {
    run.emplace_back(tracers.position[i].cast<T>());
    if (i + 1 < tracers.size() && tracers.kind[i + 1] == tracers.kind[i]) continue;
    copy.add_tracers(run, scene.kinds[tracers.kind[i]].name);
    run.clear();
  }
  return copy;
}

BackendChoice backend_of(const Simulation<float>& simulation) {
  return named<BackendChoice>(simulation.backend(), "backend");
}

double exact_tracer_time(const Simulation<float>& simulation) {
  // The first step also allocates.
  return replica<float>(simulation, 0, backend_of(simulation)).step(2).tracer_time;
}

/// The L2 error of every tracer's displacement in one step against the CPU's exact step in
/// `double`, relative to that displacement less the wind's.
double step_error(const Simulation<float>& simulation) {
  const Scene& scene = simulation.scene();
  Simulation<float> fast = replica<float>(simulation, scene.tolerance, backend_of(simulation));
  Simulation<double> exact = replica<double>(simulation, 0, BackendChoice::cpu);
  fast.step();
  exact.step();
  const Tracers<float>& start = simulation.tracers();
  std::vector<double> miss2(scene.kinds.size());
  std::vector<double> size2(scene.kinds.size());
  for (std::size_t i = 0; i < start.size(); ++i) {
    const Vector3d& end = exact.tracers().position[i];
    miss2[start.kind[i]] += (fast.tracers().position[i].cast<double>() - end).squaredNorm();
    size2[start.kind[i]] +=
        (end - start.position[i].cast<double>() - scene.dt * scene.wind).squaredNorm();
  }
  double worst = 0;
  for (std::size_t kind = 0; kind < size2.size(); ++kind) {
    if (size2[kind] > 0) worst = std::max(worst, std::sqrt(miss2[kind] / size2[kind]));
  }
  return worst;
}

/// Counts as a step does, and as the paper does: after emission and before deletion.
void count_elements(Simulation<float>& simulation, SceneRecord& record) {
  const std::uint8_t flame = simulation.scene().kind_index("flame");
  const Tracers<float>& tracers = simulation.tracers();
  const std::uint64_t newest = tracers.id.back();
  record.flame_tracers = static_cast<std::size_t>(std::ranges::count(tracers.kind, flame));
  const StepReport report = simulation.step();
  const Tracers<float>& after = simulation.tracers();
  for (std::size_t i = 0; i < after.size(); ++i) {
    if (after.id[i] > newest && after.kind[i] == flame) ++record.flame_tracers;
  }
  record.segments = report.segments;
  record.smoke_tracers = report.tracers - record.flame_tracers;
}

}  // namespace

BenchRecord plan_bench(const std::vector<std::string>& scenes, const BenchOptions& options) {
  const Simulation<float> empty({}, options.compute);
  BenchRecord record{
      .vortica_version = VORTICA_VERSION,
      .hardware = {processor_name(), std::thread::hardware_concurrency(), cpu::simd_target(),
                   empty.backend() == "cuda" ? empty.backend_detail() : ""},
      .backend = empty.backend(),
      .precision = "float",
      .threads = empty.threads(),
      .steps = options.steps,
      .scenes = {}};
  for (const std::string& name : scenes) {
    record.scenes.push_back(
        {.name = name, .tolerance = options.tolerance.value_or(load_scene(name).tolerance)});
  }
  return record;
}

void measure(SceneRecord& record, const BenchRecord& plan) {
  Scene scene = load_scene(record.name);
  scene.tolerance = record.tolerance;
  Simulation<float> simulation(scene,
                               {plan.threads, named<BackendChoice>(plan.backend, "backend")});
  StatusLine status;
  const auto show = [&](const char* phase) {
    status.update([&] { return record.name + ": " + phase; });
  };
  show("settling");
  simulation.step(steps_to_settle(scene));
  count_elements(simulation, record);

  // The exact sum is timed in between, so that a machine whose speed drifts gives a fair ratio.
  const int exact_every = std::max(plan.steps / 5, 10);
  std::vector<double> tracers;
  std::vector<double> segments;
  std::vector<double> whole;
  std::vector<double> exact;
  for (int step = 0; step < plan.steps; ++step) {
    show("timing");
    if (step % exact_every == exact_every / 2) exact.push_back(exact_tracer_time(simulation));
    Stopwatch watch;
    const StepReport report = simulation.step();
    whole.push_back(watch.lap());
    tracers.push_back(report.tracer_time);
    segments.push_back(report.segment_time + report.diffusion_time);
  }
  record.tracer_ms = summarise(tracers);
  record.segment_ms = summarise(segments);
  record.step_ms = summarise(whole);
  record.exact_tracer_ms = summarise(exact);
  record.ratio_to_exact = record.exact_tracer_ms.median / record.tracer_ms.median;
  record.error = step_error(simulation);
}

}  // namespace vortica::cli
