#pragma once

// The character controller. A body is an upright cylinder that floats a step above its feet, so it
// passes over sills and up stairs. A move is made only if it ends clear of every solid and, on
// foot, on a floor. Moves are shorter than the radius, so nobody passes through a wall or falls.

#include "obstacles.hpp"

namespace vortica::drill::body {

// In m.
inline constexpr double radius = 0.24;
inline constexpr double height = 1.8;
inline constexpr double step = 0.4;
inline constexpr double eye_height = 1.68;

/// Where feet near this point would stand, pushed out of what they touch by less than the radius.
std::optional<Vector3d> stand(const Surroundings& around, const Vector3d& feet);

/// Likewise with no need of a floor.
std::optional<Vector3d> hover(const Surroundings& around, const Vector3d& feet);

/// Where the feet are after a level move, which slides along walls and edges.
Vector3d walk(const Surroundings& around, const Vector3d& feet, const Vector3d& move);

Vector3d fly(const Surroundings& around, const Vector3d& feet, const Vector3d& move);

/// The height of the floor that is within a step of the point.
std::optional<double> floor_at(const Surroundings& around, const Vector3d& feet);

}  // namespace vortica::drill::body
