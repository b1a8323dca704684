#pragma once

#include <cmath>
#include <cstdint>
#include <utility>
#include <vector>

#include "vortica/core/random.hpp"
#include "vortica/vortex/emitters.hpp"

namespace vortica {

/// Names an emitter in a running simulation. It is never reused.
enum class EmitterId : std::uint64_t {};

/// An emitter at work: its settings, and how far it has got.
template <class Settings>
struct Emission {
  Settings settings;
  Random random;
  double throttle = 1;         ///< Multiplies the rate.
  double owed = 0;             ///< What the rate has earned beyond what was released.
  std::uint64_t released = 0;  ///< Element number n draws from `random.stream(n)`.

  /// How many are due in a step of `dt`. Rounding up releases the first one at once.
  [[nodiscard]] double due(double dt) const {
    constexpr double slack = 1e-6;  // So that 6 a second is one in every ten steps of 1/60 s.
    return std::max(0.0, std::ceil(owed + throttle * settings.rate * dt - slack));
  }

  /// Takes what is due.
  std::size_t advance(double dt) {
    const double count = due(dt);
    owed += throttle * settings.rate * dt - count;
    return static_cast<std::size_t>(count);
  }
};

/// The next rings of an emitter, each with its own tilt.
inline Segments release_rings(Emission<RingEmitter>& emission, std::size_t count) {
  const RingEmitter& settings = emission.settings;
  Segments segments;
  for (std::size_t i = 0; i < count; ++i) {
    const double way = 2 * std::numbers::pi * emission.random.stream(emission.released++).uniform();
    const double lean = std::sin(settings.tilt);
    RingEmitter ring = settings;
    ring.direction = facing(settings.direction) *
                     Vector3d(lean * std::cos(way), lean * std::sin(way), std::cos(settings.tilt));
    segments.add(make_ring(ring));
  }
  return segments;
}

/// Tracers that are to be made: number i of them starts at `sampler(random.stream(first + i))`.
struct TracerBatch {
  Sampler sampler;
  Random random;
  std::uint64_t first;
  std::size_t count;
};

struct TracerEmission : Emission<TracerEmitter> {
  std::uint8_t kind = 0;
  std::vector<double> areas = {};  ///< A mesh's `cumulative_areas`.
};

/// The next tracers of an emitter. The batch points into `emission`.
inline TracerBatch release_tracers(TracerEmission& emission, std::size_t count) {
  const TracerEmitter& settings = emission.settings;
  Vector3d scale = Vector3d::Constant(settings.shape == Shape::mesh ? 1 : settings.radius);
  if (settings.shape == Shape::box) scale = settings.size;
  const Sampler sampler{.shape = settings.shape,
                        .position = settings.position,
                        .axes = facing(settings.direction) *
                                Eigen::AngleAxisd(settings.roll, Vector3d::UnitZ()) *
                                scale.asDiagonal(),
                        .vertices = settings.vertices.data(),
                        .triangles = settings.triangles.data(),
                        .area_so_far = emission.areas.data(),
                        .triangle_count = emission.areas.size()};
  return {sampler, emission.random, std::exchange(emission.released, emission.released + count),
          count};
}

}  // namespace vortica
