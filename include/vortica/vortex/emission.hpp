#pragma once

#include <cmath>
#include <cstdint>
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

/// Rings that are to be made. A device can take it by value.
struct RingBatch {
  Vector3d position;
  Eigen::Matrix3d axes;  ///< Takes the z axis to the emitter's direction.
  double radius;
  int sides;
  double circulation;
  double core_radius;
  double buoyancy;  ///< Of each segment.
  double tilt;
  Random random;
  std::uint64_t first;
  std::size_t count;

  [[nodiscard]] std::size_t segment_count() const {
    return count * static_cast<std::size_t>(sides);
  }

  /// Each ring leans its own way.
  [[nodiscard]] VORTICA_HOST_DEVICE Polygon ring(std::size_t i) const {
    const double way = 2 * std::numbers::pi * random.stream(first + i).uniform();
    const double lean = std::sin(tilt);
    const Vector3d direction =
        axes * Vector3d(lean * std::cos(way), lean * std::sin(way), std::cos(tilt));
    return {position, radius * facing(direction), sides};
  }

  /// Places segment `number` of the batch at `i` in a table. The batch's first has `first_id`.
  template <class Table>
  VORTICA_HOST_DEVICE void place(Table& segments, std::size_t i, std::size_t number,
                                 std::uint64_t first_id) const {
    const auto each = static_cast<std::size_t>(sides);
    const std::size_t side = number % each;
    const Polygon polygon = ring(number / each);
    segments.left[i] = polygon.corner(static_cast<int>(side));
    segments.right[i] = polygon.corner(static_cast<int>(side) + 1);
    segments.circulation[i] = circulation;
    segments.core_radius[i] = core_radius;
    segments.buoyancy[i] = buoyancy;
    segments.previous[i] = first_id + number - side + (side + each - 1) % each;
    segments.next[i] = first_id + number - side + (side + 1) % each;
  }
};

/// The next rings of an emitter.
inline RingBatch next_batch(const Emission<RingEmitter>& emission, std::size_t count) {
  const RingEmitter& settings = emission.settings;
  return {.position = settings.position,
          .axes = facing(settings.direction),
          .radius = settings.radius,
          .sides = settings.segments,
          .circulation = settings.circulation,
          .core_radius = settings.chosen_core_radius(),
          .buoyancy = settings.buoyancy / settings.segments,
          .tilt = settings.tilt,
          .random = emission.random,
          .first = emission.released,
          .count = count};
}

/// Tracers that are to be made.
struct TracerBatch {
  Sampler sampler;
  Random random;
  std::uint64_t first;
  std::size_t count;
  float soot;

  [[nodiscard]] VORTICA_HOST_DEVICE Vector3d point(std::size_t i) const {
    return sampler(random.stream(first + i));
  }
};

struct TracerEmission : Emission<TracerEmitter> {
  std::uint8_t kind = 0;
  std::vector<double> areas = {};  ///< A mesh's `cumulative_areas`.
  double depth = 0;                ///< m; a disc fills this much above it
  float soot = 0;                  ///< kg in each tracer
};

/// The next tracers of an emitter. The batch points into `emission`.
inline TracerBatch next_batch(const TracerEmission& emission, std::size_t count) {
  const TracerEmitter& settings = emission.settings;
  Vector3d scale = Vector3d::Constant(settings.shape == Shape::mesh ? 1 : settings.radius);
  if (settings.shape == Shape::box) scale = settings.size;
  if (settings.shape == Shape::disc) scale.z() = emission.depth;
  const Sampler sampler{.shape = settings.shape,
                        .position = settings.position,
                        .axes = facing(settings.direction, settings.roll) * scale.asDiagonal(),
                        .mesh = {settings.vertices, settings.triangles, emission.areas}};
  return {sampler, emission.random, emission.released, count, emission.soot};
}

}  // namespace vortica
