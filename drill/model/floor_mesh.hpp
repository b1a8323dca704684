#pragma once

// The navigation mesh: Recast makes it, and Detour holds it.

#include <recastnavigation/DetourNavMesh.h>

#include <memory>

#include "obstacles.hpp"

namespace vortica::drill {

/// Recast's y is up. Turning the axes keeps them right-handed.
inline Vector3f to_recast(const Vector3d& point) {
  return Vector3d(point.y(), point.z(), point.x()).cast<float>();
}
inline Vector3d from_recast(const float* point) { return {point[2], point[0], point[1]}; }

/// The flags of polygons.
inline constexpr unsigned short unreached_flag = 1;
inline constexpr unsigned short reached_flag = 2;

inline constexpr unsigned char ladder_area = 1;

/// Every floor that a body fits on with the doors open. Each ladder is a link, whose user id is its
/// index. All is flagged as unreached.
std::shared_ptr<dtNavMesh> build_floor_mesh(const Layout& layout, const Obstacles& obstacles);

}  // namespace vortica::drill
