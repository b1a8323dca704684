#include "vortex/self_check.hpp"

#include <cmath>
#include <map>
#include <mutex>

#include "vortex/device.hpp"

namespace vortica {
namespace {

constexpr double tolerance = 1e-2;

/// Two kinds of tracer, of which one takes the fast sum, and rings that tangle. Some of each
/// expire.
template <Real T>
void fill(Backend<T>& backend) {
  const Emission<RingEmitter> rings{{.circulation = 0.1, .tilt = 1}, Random(1)};
  const TracerEmission tracers{{{.shape = Shape::sphere, .radius = 1}, Random(2)}};
  backend.emit_rings(next_batch(rings, 1), {.first_id = 0, .time = 0, .expiry = 0});
  backend.emit_rings(next_batch(rings, 12), {.first_id = 10, .time = 0, .expiry = 1});
  backend.emit_tracers({}, next_batch(tracers, 100), 1, {.first_id = 0, .time = 0, .expiry = 0});
  backend.emit_tracers({}, next_batch(tracers, 100), 1, {.first_id = 100, .time = 0, .expiry = 1});
  backend.emit_tracers({}, next_batch(tracers, 4200), 0, {.first_id = 200, .time = 0, .expiry = 1});
}

template <Real T>
void step(Backend<T>& backend, double allowed) {
  const Scene scene{.viscosity = 1e-2, .diffusion = Diffusion::pse, .tolerance = allowed};
  backend.advect_tracers({scene});
  backend.advect_segments({scene}, {.history = {}, .remaining = scene.dt});
  backend.diffuse({scene});
}

/// Whether the points have `moved` as `expected`, within this `share` of the way from `start`.
template <class Points>
bool agree(const Points& start, const Points& expected, const Points& moved, double share) {
  double miss2 = 0;
  double way2 = 0;
  for (std::size_t i = 0; i < start.size(); ++i) {
    miss2 += (moved[i] - expected[i]).squaredNorm();
    way2 += (expected[i] - start[i]).squaredNorm();
  }
  return miss2 <= share * share * way2;
}

template <Real T>
bool gpu_agrees_with_cpu() {                    // NOLINT(misc-no-recursion)
  const auto gpu = device::make_backend<T>(1);  // So that so small a sum still takes a tree.
  const auto cpu = make_backend<T>(BackendChoice::cpu, Threads(1));
  const auto start = make_backend<T>(BackendChoice::cpu, Threads(1));
  for (const auto* backend : {&gpu, &cpu, &start}) fill(**backend);
  step(*gpu, tolerance);
  step(*cpu, 0);
  for (const auto* backend : {&gpu, &cpu, &start}) (*backend)->expire(0.5);
  return gpu->segments().id == cpu->segments().id && gpu->tracers().id == cpu->tracers().id &&
         agree(start->segments().left, cpu->segments().left, gpu->segments().left, 1e-4) &&
         agree(start->tracers().position, cpu->tracers().position, gpu->tracers().position,
               tolerance);
}

}  // namespace

template <Real T>
void require_sound_gpu() {  // NOLINT(misc-no-recursion): the check asks only for the CPU.
  const int gpu = device::current_gpu();
  static std::mutex mutex;
  static std::map<int, bool> agrees;
  const std::scoped_lock lock(mutex);
  if (!agrees.contains(gpu)) agrees.emplace(gpu, gpu_agrees_with_cpu<T>());
  if (!agrees.at(gpu)) throw RunError("the GPU's self-check disagreed with the CPU");
}

template void require_sound_gpu<float>();
template void require_sound_gpu<double>();

}  // namespace vortica
