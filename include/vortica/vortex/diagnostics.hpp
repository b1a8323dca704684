#pragma once

// Integrals of the induced flow, for unit density.

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>

#include "vortica/vortex/field.hpp"

namespace vortica {

/// The sum of circulation (right - left), in m³/s. It is zero for closed loops.
inline Vector3d total_strength(const Segments& segments) {
  validate(segments);
  Vector3d total = Vector3d::Zero();
  for (std::size_t i = 0; i < segments.size(); ++i) {
    total += segments.circulation[i] * (segments.right[i] - segments.left[i]);
  }
  return total;
}

/// Half the integral of position x vorticity, in m⁴/s: circulation times area for a flat loop. It
/// depends on the origin unless the total strength is zero.
inline Vector3d impulse(const Segments& segments) {
  validate(segments);
  Vector3d total = Vector3d::Zero();
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const Vector3d edge = segments.right[i] - segments.left[i];
    total += segments.circulation[i] / 2 * segments.left[i].cross(edge);
  }
  return total;
}

/// Kinetic energy in m⁵/s²: half the integral of the core kernel's vector potential along the
/// vortex lines, which closed loops conserve. A line with no core has infinite energy. It is
/// summed on the CPU.
inline double energy(const Segments& segments, double tolerance = 0, int threads = 0,
                     const Watcher& watcher = {}) {
  Field<double> field(segments,
                      {.tolerance = tolerance, .threads = threads, .backend = BackendChoice::cpu});
  // Three-point Gauss rules, on panels about as long as the core is wide.
  const double side = std::sqrt(0.15);
  const std::array<std::array<double, 2>, 3> rule{
      {{0.5 - side, 5.0 / 18}, {0.5, 8.0 / 18}, {0.5 + side, 5.0 / 18}}};
  constexpr double most_panels = 32;
  std::vector<Vector3d> points;
  std::vector<Vector3d> weights;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const Vector3d edge = segments.right[i] - segments.left[i];
    if (edge.isZero(0) || segments.circulation[i] == 0) continue;
    if (segments.core_radius[i] == 0) return std::numeric_limits<double>::infinity();
    const double panels =
        std::min(std::ceil(edge.norm() / (2 * segments.core_radius[i])), most_panels);
    for (int panel = 0; panel < panels; ++panel) {
      for (const auto [place, weight] : rule) {
        points.emplace_back(segments.left[i] + (panel + place) / panels * edge);
        weights.emplace_back(segments.circulation[i] * weight / panels * edge);
      }
    }
  }
  const std::vector<Vector3d> potential = field.potential(points, watcher);
  double total = 0;
  for (std::size_t i = 0; i < points.size(); ++i) total += weights[i].dot(potential[i]) / 2;
  return total;
}

}  // namespace vortica
