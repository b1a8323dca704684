// Sums on the segments and smoke of container-fire-large, unless a benchmark says otherwise.

#include <benchmark/benchmark.h>

#include <cmath>
#include <functional>
#include <numbers>
#include <vortica/vortex/cpu/strength_exchange.hpp>
#include <vortica/vortica.hpp>

#include "kernels.hpp"

namespace vortica {
namespace {

const Snapshot<float>& fire() {
  static const Snapshot<float> steady = [] {
    Simulation simulation(load_scene("container-fire-large"));
    simulation.step(560);
    return simulation.snapshot();
  }();
  return steady;
}

/// `count` of the tracers, spread over all of them. Repeats are set a little apart.
template <Real T>
std::vector<Vector3<T>> points(std::size_t count) {
  const auto& all = fire().tracers.position;
  Random random(1);
  std::vector<Vector3<T>> some(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Vector3d jitter{random.uniform(), random.uniform(), random.uniform()};
    some[i] = (all[i * all.size() / count].cast<double>() + 0.1 * jitter).cast<T>();
  }
  return some;
}

void count_pairs(benchmark::State& state, std::size_t segments, std::size_t point_count) {
  state.counters["pairs"] = {static_cast<double>(segments * point_count),
                             benchmark::Counter::kIsIterationInvariantRate};
}

constexpr std::size_t exact_points = 20'000;

/// The loop that one would write first, optimised like the library but kept scalar.
void scalar_loop(benchmark::State& state) {
  struct Segment {
    Vector3f left, right;
    float strength, core2;
  };
  std::vector<Segment> segments;
  const Segments& from = fire().segments;
  segments.reserve(from.size());
  for (std::size_t i = 0; i < from.size(); ++i) {
    segments.push_back({from.left[i].cast<float>(), from.right[i].cast<float>(),
                        static_cast<float>(from.circulation[i] / (4 * std::numbers::pi)),
                        static_cast<float>(from.core_radius[i] * from.core_radius[i])});
  }
  const auto targets = points<float>(exact_points);
  while (state.KeepRunning()) {
    for (const Vector3f& x : targets) {
      Vector3f u = Vector3f::Zero();
      for (const Segment& segment : segments) {
        const Vector3f a = segment.left - x;
        const Vector3f b = segment.right - x;
        const float size_a = std::sqrt(a.squaredNorm() + segment.core2);
        const float size_b = std::sqrt(b.squaredNorm() + segment.core2);
        const float product = size_a * size_b;
        u += segment.strength * (size_a + size_b) /
             (product * (product + a.dot(b) + segment.core2)) * a.cross(b);
      }
      benchmark::DoNotOptimize(u);
    }
  }
  count_pairs(state, segments.size(), targets.size());
}

/// One call of `velocity` or `velocity_gradient`, with its checks, preparation and sorting.
template <Real T, bool gradient>
void time_sum(benchmark::State& state, const Segments& segments,
              const std::vector<Vector3<T>>& targets, const FieldOptions& options) {
  while (state.KeepRunning()) {
    if constexpr (gradient) {
      benchmark::DoNotOptimize(velocity_gradient(segments, targets, options).data());
    } else {
      benchmark::DoNotOptimize(velocity(segments, targets, options).data());
    }
  }
  count_pairs(state, segments.size(), targets.size());
}

/// One named timing. Google Benchmark owns it once it is registered.
void add([[maybe_unused]] const std::string& name,
         [[maybe_unused]] const std::function<void(benchmark::State&)>& body) {
#ifndef __clang_analyzer__  // The analyser takes that for a leak.
  benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime()->Unit(benchmark::kMillisecond);
#endif
}

template <Real T, bool gradient = false>
void add_sum(const std::string& name, std::size_t count, const FieldOptions& options) {
  add(name, [=](benchmark::State& state) {
    time_sum<T, gradient>(state, fire().segments, points<T>(count), options);
  });
}

/// A whole step of the jet, with its tracers multiplied.
void jet_step(benchmark::State& state, double multiple) {
  Scene scene = load_scene("jet");
  scene.tracers[0].rate *= multiple;
  Simulation simulation(scene);
  simulation.step(360);
  while (state.KeepRunning()) simulation.step();
}

void exchange(benchmark::State& state) {
  const Scene scene = load_scene("container-fire-large");
  LiveSegments segments = fire().segments;
  cpu::StrengthExchange exchange;
  const Threads threads;
  while (state.KeepRunning()) exchange.advance(segments, scene, scene.dt, threads);
}

}  // namespace

void register_benchmarks() {
  add("scalar_loop", scalar_loop);
  add_sum<float>("exact/one_thread", exact_points, {.threads = 1});
  add_sum<float>("exact/two_threads", exact_points, {.threads = 2});
  add_sum<double>("exact/double", exact_points, {});
  add_sum<float, true>("exact/gradient", exact_points, {});
  add_sum<float>("exact/paper", exact_points, {.model = Model::paper});
  add("exact/ten_by_ten", [](benchmark::State& state) {
    time_sum<float, false>(state, make_ring({}), points<float>(10), {});
  });

  constexpr std::size_t all = 280'000;
  add_sum<float>("fast/1e-2", all, {.tolerance = 1e-2});
  add_sum<float>("fast/1e-3", all, {.tolerance = 1e-3});
  add_sum<float>("fast/1e-5", all, {.tolerance = 1e-5});
  add_sum<double>("fast/1e-3/double", all, {.tolerance = 1e-3});
  add_sum<float, true>("fast/1e-3/gradient", all, {.tolerance = 1e-3});
  add_sum<float>("fast/1e-3/paper", all, {.model = Model::paper, .tolerance = 1e-3});
  add_sum<float>("fast/1e-3/ten_times", 10 * all, {.tolerance = 1e-3});

  add("step/jet", [](benchmark::State& state) { jet_step(state, 1); });
  add("step/jet/ten_times", [](benchmark::State& state) { jet_step(state, 10); });
  add("pse", exchange);
}

}  // namespace vortica
