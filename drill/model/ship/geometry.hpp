#pragma once

// The ship's axes: x runs forward from the stern, y to port and z up from the keel, in metres.

#include <array>
#include <cmath>
#include <limits>
#include <numbers>
#include <optional>
#include <vector>

#include "vortica/core/vector.hpp"

namespace vortica::drill {

using Eigen::Vector2d;
using Box = Bounds<double>;
using Pose = Eigen::Affine3d;

inline constexpr double degree = std::numbers::pi / 180;

/// `heading` is in degrees from the bow towards port, and `pitch` in degrees above the horizon.
inline Vector3d direction_of(double heading, double pitch = 0) {
  const double level = std::cos(pitch * degree);
  return {level * std::cos(heading * degree), level * std::sin(heading * degree),
          std::sin(pitch * degree)};
}

inline double heading_of(const Vector3d& way) { return std::atan2(way.y(), way.x()) / degree; }
inline double pitch_of(const Vector3d& way) {
  return std::atan2(way.z(), way.head<2>().norm()) / degree;
}

inline Vector3d upwards(double height) { return {0, 0, height}; }
inline Vector3d levelled(const Vector3d& way) { return {way.x(), way.y(), 0}; }

inline Box box_between(const Vector3d& a, const Vector3d& b) { return Box(a).extend(b); }

inline Box grown(const Box& box, double margin) {
  return {(box.min().array() - margin).matrix(), (box.max().array() + margin).matrix()};
}

/// Whether it keeps the sides of a box parallel to the axes.
inline bool is_square(const Pose& pose) {
  return (pose.linear().array().abs() > 1e-9).count() == 3;
}

inline bool is_mirrored(const Pose& pose) { return pose.linear().determinant() < 0; }

/// Whether they share more than rounding would give them.
inline bool overlap(const Box& a, const Box& b) {
  return (a.intersection(b).sizes().array() > 1e-5).all();
}

/// Replaces the boxes by what is left of them outside the hole.
inline void carve(std::vector<Box>& boxes, const Box& hole) {
  std::vector<Box> left;
  for (Box box : boxes) {
    if (!overlap(box, hole)) {
      left.push_back(box);
      continue;
    }
    for (const int axis : {0, 1, 2}) {
      if (hole.min()[axis] > box.min()[axis] + 1e-5)
        left.emplace_back(box).max()[axis] = hole.min()[axis];
      if (hole.max()[axis] < box.max()[axis] - 1e-5)
        left.emplace_back(box).min()[axis] = hole.max()[axis];
      box.min()[axis] = std::max(box.min()[axis], hole.min()[axis]);
      box.max()[axis] = std::min(box.max()[axis], hole.max()[axis]);
    }
  }
  boxes = std::move(left);
}

/// The share of the way from `from` to `to` at which it enters the box; 0 if it starts inside.
inline std::optional<double> entry_into(const Box& box, const Vector3d& from, const Vector3d& to) {
  double enters = 0;
  double leaves = 1;
  for (const int axis : {0, 1, 2}) {
    const double run = to[axis] - from[axis];
    const double low = box.min()[axis] - from[axis];
    const double high = box.max()[axis] - from[axis];
    if (run == 0) {
      if (low > 0 || high < 0) return {};
      continue;
    }
    enters = std::max(enters, std::min(low / run, high / run));
    leaves = std::min(leaves, std::max(low / run, high / run));
  }
  return enters <= leaves ? std::optional(enters) : std::nullopt;
}

/// A triangle, anticlockwise from outside.
struct Facet {
  std::array<Vector3d, 3> corners;

  /// As long as twice its area.
  [[nodiscard]] Vector3d normal() const {
    return (corners[1] - corners[0]).cross(corners[2] - corners[0]);
  }

  /// The share of the way from `from` to `to` at which it is crossed, from either side.
  [[nodiscard]] std::optional<double> crossing(const Vector3d& from, const Vector3d& to) const {
    const Vector3d across = normal();
    const double share = across.dot(corners[0] - from) / across.dot(to - from);
    if (std::isnan(share) || share < 0 || share > 1) return {};
    const Vector3d point = from + share * (to - from);
    for (std::size_t i = 0; i < 3; ++i) {
      const Vector3d edge = corners.at((i + 1) % 3) - corners.at(i);
      if (edge.cross(point - corners.at(i)).dot(across) < -1e-9 * across.squaredNorm()) return {};
    }
    return share;
  }
};

}  // namespace vortica::drill
