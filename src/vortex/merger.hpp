#pragma once

#include <algorithm>
#include <cmath>

#include "vortica/vortex/segments.hpp"

namespace vortica::remeshing {

/// A segment by its moments.
struct Lump {
  Vector3d middle;
  Vector3d edge;
  double circulation;
  Vector3d strength;
  double size;  ///< Of the strength.
  double core2;
  double birth_length;

  Lump(const LiveSegments& segments, std::size_t i)
      : middle((segments.left[i] + segments.right[i]) / 2),
        edge(segments.right[i] - segments.left[i]),
        circulation(segments.circulation[i]),
        strength(circulation * edge),
        size(strength.norm()),
        core2(segments.core_radius[i] * segments.core_radius[i]),
        birth_length(segments.birth_length[i]) {}

  /// m²; how far it reaches.
  [[nodiscard]] double spread2() const { return core2 + edge.squaredNorm() / 12; }

  /// The `Merger::harm` of losing a small loop of its circulation.
  [[nodiscard]] double harm_of_loop(const Vector3d& area) const {
    return std::abs(circulation) * area.norm() / std::sqrt(spread2());
  }
};

/// The core and the birth length of one segment that stands for two. The core grows if it must, for
/// the segment to be as well resolved as they were.
struct Grain {
  double core_radius;
  double birth_length;
  double widening;  ///< Of the core, as a share.

  /// `scatter2` is the variance of the two across it, in m².
  Grain(const Lump& a, const Lump& b, double length, double scatter2, double stretch_limit) {
    const double share = b.size / (a.size + b.size);
    const double core = std::sqrt(std::lerp(a.core2, b.core2, share));
    const double old_length = std::lerp(a.birth_length, b.birth_length, share);
    const double headroom = (1 + stretch_limit) / 2;
    const double slenderness = std::max(headroom * old_length / core, 1.0);
    core_radius = std::max(std::sqrt(core * core + scatter2), length / slenderness);
    birth_length = std::max(old_length, length / headroom);
    widening = core > 0 ? core_radius / core - 1 : 0;
  }
};

/// One segment for two.
struct Merger {
  Vector3d middle;
  Vector3d edge;
  double circulation;
  Grain grain;
  double harm;  ///< m³/s; about the strength whose loss would change the flow as much.
};

/// For two in a row of a closed line: their chord. The triangle that it cuts off is lost.
inline Merger chord_of(const Lump& a, const Lump& b, double stretch_limit) {
  const Vector3d edge = a.edge + b.edge;
  const Grain grain(a, b, edge.norm(), 0, stretch_limit);
  return {a.middle + b.edge / 2, edge, a.circulation, grain,
          a.harm_of_loop(a.edge.cross(b.edge) / 2) + (a.size + b.size) * grain.widening};
}

/// For any two: their summed strength, at their centre, and spread as far along it and across it as
/// they are.
inline Merger sum_of(const Lump& a, const Lump& b, double stretch_limit) {
  const double share = b.size / (a.size + b.size);
  const double scatter = share * (1 - share);
  const Vector3d apart = b.middle - a.middle;
  const Vector3d strength = a.strength + b.strength;
  const Vector3d way = (strength.isZero(0) ? a.edge : strength).normalized();
  const double own2 = std::lerp(a.edge.squaredNorm(), b.edge.squaredNorm(), share);
  const double length = std::sqrt(own2 + 12 * scatter * std::pow(apart.dot(way), 2));
  const Grain grain(a, b, length, scatter * apart.cross(way).squaredNorm(), stretch_limit);

  const double spread2 = std::lerp(a.spread2(), b.spread2(), share);
  const double distance = std::sqrt(apart.squaredNorm() / spread2);
  const double dipole = (share * a.strength - (1 - share) * b.strength).norm();
  const double turn = (a.size + b.size - strength.norm()) * std::sqrt(own2 / (12 * spread2));
  const double blur = (a.size + b.size) * (scatter * distance * distance + grain.widening);
  return {a.middle + share * apart, length * way, strength.norm() / length, grain,
          distance * dipole + turn / 2 + blur};
}

}  // namespace vortica::remeshing
