#pragma once

// Seeded inputs that are hard for a fast sum, each in its own way.

#include <array>
#include <cmath>
#include <string_view>
#include <vector>

#include "vortica/core/random.hpp"
#include "vortica/vortex/emitters.hpp"

namespace vortica::test {

class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  double between(double low, double high) { return low + (high - low) * random_.uniform(); }
  double log_between(double low, double high) {
    return low * std::pow(high / low, random_.uniform());
  }
  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(between(0, static_cast<double>(count)));
  }
  Vector3d in_cube(double half = 1) {
    return {between(-half, half), between(-half, half), between(-half, half)};
  }
  Vector3d direction() { return in_cube().normalized(); }

 private:
  Random random_;
};

struct Cloud {
  Segments segments;
  std::vector<Vector3d> points;
};

inline constexpr std::array<std::string_view, 12> cloud_families{
    "even",  "clustered",  "flat",   "collinear", "coincident", "distant",
    "mixed", "cancelling", "bundle", "nested",    "hot spot",   "far away"};

/// Scattered segments about the origin.
inline Segments tangle(Dice& dice, int count, double length = 0.3, double core = 0.08) {
  Segments segments;
  for (int i = 0; i < count; ++i) {
    const Vector3d left = dice.in_cube();
    const Vector3d right = left + length * dice.direction();
    segments.add(left, right, dice.between(-1, 1), core);
  }
  return segments;
}

inline Segments cloud_segments(std::string_view family, Dice& dice) {
  Segments segments;
  if (family == "mixed") {
    for (int i = 0; i < 300; ++i) {
      const double length = dice.log_between(1e-3, 5);
      segments.add(tangle(dice, 1, length, i % 10 == 0 ? 0 : dice.log_between(1e-3, 1)));
    }
  } else if (family == "cancelling" || family == "distant") {
    const double gap = dice.log_between(1e-3, 0.3);
    for (int i = 0; i < 12; ++i) {
      RingEmitter ring{
          .position = dice.in_cube(), .direction = dice.direction(), .radius = 0.3, .segments = 12};
      segments.add(make_ring(ring));
      ring.position += gap * ring.direction;
      ring.circulation = family == "cancelling" ? -1 : 1;
      segments.add(make_ring(ring));
    }
  } else if (family == "bundle") {  // Many weak segments whose errors all pull the same way.
    for (int i = 0; i < 10; ++i) {
      segments.add(make_ring(
          {.position = dice.in_cube(0.002), .radius = 0.6, .segments = 80, .core_radius = 0.02}));
    }
  } else if (family == "nested") {  // Rings within rings, whose errors can cancel at the probes.
    const double core = dice.log_between(0.003, 1);
    const double scatter = dice.log_between(0.01, 0.3);
    for (std::size_t i = 0, count = 2 + dice.below(20); i < count; ++i) {
      segments.add(make_ring({.position = dice.in_cube(scatter),
                              .direction = Vector3d::UnitZ() + dice.in_cube(scatter),
                              .radius = dice.between(0.3, 1),
                              .segments = 20 + static_cast<int>(dice.below(130)),
                              .core_radius = core * dice.between(0.5, 1)}));
    }
  } else {
    segments = tangle(dice, 300);
  }
  if (family == "hot spot") {  // Strong where only a few points are, so that a sample misses it.
    const double radius = dice.log_between(0.01, 0.1);
    for (int i = 0; i < 30; ++i)
      segments.add(make_ring({.position = {0.5, 0.5, 0.5}, .radius = radius, .circulation = 0.1}));
  }
  return segments;
}

/// Makes inputs that `float` holds exactly, so that both precisions get the same ones.
inline void round_to_float(Cloud& cloud, const Vector3d& shift = Vector3d::Zero()) {
  for (auto* places : {&cloud.points, &cloud.segments.left, &cloud.segments.right}) {
    for (Vector3d& place : *places) {
      place = (place + shift).unaryExpr([](double x) {
        int exponent = 0;
        const double fraction = std::frexp(x, &exponent);
        return std::ldexp(std::round(fraction * 0x1p24), exponent - 24);
      });
    }
  }
}

inline Cloud make_cloud(std::string_view family, std::uint64_t seed, std::size_t point_count) {
  Dice dice(seed);
  Cloud cloud{cloud_segments(family, dice), {}};
  std::vector<Vector3d> centres(7);
  for (Vector3d& centre : centres) centre = dice.in_cube();
  const double distance = dice.log_between(5, 500);
  const Vector3d line = seed % 2 == 0 ? dice.direction() : Vector3d::UnitX();
  for (std::size_t i = 0; i < point_count; ++i) {
    Vector3d point = dice.in_cube(1.3);
    const std::size_t cluster = dice.below(centres.size());
    if (family == "clustered") point = centres[cluster] + std::pow(0.3, cluster) * point;
    if (family == "nested")
      point = (point + dice.in_cube() + dice.in_cube()).cwiseProduct(2 * centres[0]);
    if (family == "flat") point.z() = 0.25;
    if (family == "collinear") point = centres[0] + point.x() * line;
    if (family == "coincident") point = centres[seed % 2 == 0 ? cluster : 0];
    if (family == "distant") point = distance * (line + point / 3);
    cloud.points.push_back(point);
  }
  round_to_float(cloud, family == "far away" ? Vector3d(400, -150, 30) : Vector3d::Zero());
  return cloud;
}

template <Real T>
std::vector<Vector3<T>> narrowed(const std::vector<Vector3d>& points) {
  std::vector<Vector3<T>> result;
  result.reserve(points.size());
  for (const Vector3d& point : points) result.emplace_back(point.cast<T>());
  return result;
}

}  // namespace vortica::test
