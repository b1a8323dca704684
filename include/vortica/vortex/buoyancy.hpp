#pragma once

// What buoyancy does to a segment, and how segments know their neighbours along a line.

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "vortica/core/lanes.hpp"
#include "vortica/vortex/segments.hpp"
#include "vortica/vortex/solids/collider.hpp"

namespace vortica {

/// Where the segment with this id is; `i` if it has gone. Ids rise, and most neighbours are
/// adjacent.
template <class Table>
VORTICA_HOST_DEVICE std::size_t find_neighbour(const Table& segments, std::size_t i,
                                               std::uint64_t id) {
  const std::uint64_t own = segments.id[i];
  if (id == own) return i;
  const std::size_t apart = id < own ? own - id : id - own;
  std::size_t low = id < own ? i - std::min(apart, i) : i;
  std::size_t high = id < own ? i : i + std::min(apart, segments.size() - 1 - i);
  while (low < high) {
    const std::size_t middle = (low + high) / 2;
    if (segments.id[middle] < id) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return segments.id[low] == id ? low : i;
}

/// The velocity through the air at which a segment's lift and drag balance its buoyancy (after
/// Padilla et al. 2019). With f = b z / |l| and the tangent t, lift alone gives t x f /
/// circulation, which widens a ring by Turner's law. Drag, d |v| v, matters only to a weak segment.
template <class Table>
VORTICA_HOST_DEVICE Vector3d buoyant_drift(const Table& segments, std::size_t i, double buoyancy) {
  if (buoyancy == 0) return Vector3d::Zero();
  const Vector3d edge = segments.right[i] - segments.left[i];
  const double length = edge.norm();
  if (length == 0) return Vector3d::Zero();
  const Vector3d tangent = edge / length;
  const Vector3d force = buoyancy / length * (Vector3d::UnitZ() - tangent.z() * tangent);
  const double circulation = segments.circulation[i];
  const double square = circulation * circulation;
  const double width = lanes::greater(segments.core_radius[i], length / 16);
  const double total = (square + std::hypot(square, 2 * width * force.norm())) / 2;
  if (total == 0) return Vector3d::Zero();
  const double drag = width * force.norm() / std::sqrt(total);  // total = circulation² + drag²
  return (circulation * tangent.cross(force) + drag * force) / total;
}

/// Adds the drift to the ends' velocities. A joint takes the mean of its two segments', or it would
/// tear. `at` places the segments, and `live` gives the rest.
template <class Places, class Table>
VORTICA_HOST_DEVICE void add_buoyancy(const Places& at, const Table& live, std::size_t i,
                                      EndVelocities& velocity) {
  const Vector3d own = buoyant_drift(at, i, live.buoyancy[i]);
  const std::size_t before = find_neighbour(live, i, live.previous[i]);
  const std::size_t after = find_neighbour(live, i, live.next[i]);
  velocity.left += (buoyant_drift(at, before, live.buoyancy[before]) + own) / 2;
  velocity.right += (own + buoyant_drift(at, after, live.buoyancy[after])) / 2;
}

/// A puff that a ceiling stops is no longer driven, and friction runs it down. One that sinks is
/// stopped by a floor.
template <class Table>
VORTICA_HOST_DEVICE void drag_on_ceiling(Table& segments, std::size_t i, const Collider& collider,
                                         double dt) {
  constexpr double reach = 6;  // In core radii. These two are fitted; see docs/fire.md.
  constexpr double friction = 0.01;
  const double core = segments.core_radius[i];
  if (segments.buoyancy[i] == 0 || core == 0) return;
  const Vector3d middle = (segments.left[i] + segments.right[i]) / 2;
  if (collider.sees(middle,
                    middle + Vector3d(0, 0, std::copysign(reach * core, segments.buoyancy[i]))))
    return;
  segments.circulation[i] /= 1 + friction * std::abs(segments.circulation[i]) * dt / (core * core);
}

}  // namespace vortica
