#pragma once

// Where a straight move meets one plane, box, sphere or triangle.

#include <cmath>
#include <cstdint>

#include "vortica/core/lanes.hpp"
#include "vortica/vortex/solids/solid.hpp"

namespace vortica {

struct Contact {
  static constexpr double never = 2;

  double time = never;  ///< The share of the move that comes before it.
  Vector3d normal = Vector3d::Zero();
  double height = 0;  ///< m; of the move's end, above the plane that touches the surface there

  [[nodiscard]] VORTICA_HOST_DEVICE bool found() const { return time < never; }
};

struct Obstacle {
  SolidShape shape;     ///< `mesh` is one triangle.
  std::uint32_t solid;  ///< An index into the scene's.
  Vector3d origin;
  /// To its own axes, of which z is the normal. A triangle's x and y run from 0 to 1 along two
  /// sides.
  Eigen::Matrix3d to_local;
  Vector3d half;  ///< m; a box's half edges, or a sphere's radius

  [[nodiscard]] VORTICA_HOST_DEVICE Vector3d local(const Vector3d& point) const {
    return to_local * (point - origin);
  }

  /// How far a point is inside, in m; negative outside.
  [[nodiscard]] VORTICA_HOST_DEVICE double depth(const Vector3d& point) const {
    if (shape == SolidShape::mesh) return 0;
    const Vector3d at = local(point);
    if (shape == SolidShape::plane) return -at.z();
    return shape == SolidShape::box ? (half - at.cwiseAbs()).minCoeff() : half.x() - at.norm();
  }

  /// Where a move first comes within `level` of the surface, if it goes on to end nearer than that
  /// or beyond. A move that starts within `blur` of a triangle starts in front of it.
  [[nodiscard]] VORTICA_HOST_DEVICE Contact contact(const Vector3d& from, const Vector3d& to,
                                                    double level, double blur = 0) const {
    const Vector3d a = local(from);
    const Vector3d b = local(to);
    if (shape == SolidShape::box) return box_contact(a, b, level);
    if (shape == SolidShape::sphere) return sphere_contact(a, b, level);
    if (shape == SolidShape::mesh) return triangle_contact(a, b, level, blur);
    if (b.z() >= level) return {};
    return {descent(a.z(), b.z(), level), to_local.row(2), b.z()};
  }

 private:
  /// When a height that falls from `start` to `end` passes `level`.
  VORTICA_HOST_DEVICE static double descent(double start, double end, double level) {
    return start > level ? (start - level) / (start - end) : 0;
  }

  [[nodiscard]] VORTICA_HOST_DEVICE Contact box_contact(const Vector3d& a, const Vector3d& b,
                                                        double level) const {
    // The move enters through the last face whose plane it passes.
    const Vector3d side = a.unaryExpr([](double x) { return x < 0 ? -1.0 : 1.0; });
    const Vector3d start = side.cwiseProduct(a) - half;
    const Vector3d end = side.cwiseProduct(b) - half;
    int face = 0;
    double time = -1;
    for (int axis = 0; axis < 3; ++axis) {
      if (start[axis] >= level && end[axis] >= level) return {};
      const double passing = descent(start[axis], end[axis], level);
      if (passing > time || (passing == time && start[axis] > start[face])) {
        face = axis;
        time = passing;
      }
    }
    if (end[face] >= level) return {};
    const Vector3d beyond = -side.cwiseProduct(a + time * (b - a)) - half;
    for (int axis = 0; axis < 3; ++axis) {
      if (axis != face && beyond[axis] > level) return {};  // It has already left.
    }
    return {time, side[face] * to_local.row(face), end[face]};
  }

  [[nodiscard]] VORTICA_HOST_DEVICE Contact sphere_contact(const Vector3d& a, const Vector3d& b,
                                                           double level) const {
    const Vector3d move = b - a;
    const double outside = a.squaredNorm() - (half.x() + level) * (half.x() + level);
    double time = 0;
    if (outside > 0) {
      const double closing = -a.dot(move);
      const double root2 = closing * closing - outside * move.squaredNorm();
      if (closing <= 0 || root2 < 0) return {};
      time = outside / (closing + std::sqrt(root2));
    }
    const Vector3d normal = (a + time * move).normalized();
    const double height = normal.dot(b) - half.x();
    return time <= 1 && height < level ? Contact{time, normal, height} : Contact();
  }

  [[nodiscard]] VORTICA_HOST_DEVICE Contact triangle_contact(const Vector3d& a, const Vector3d& b,
                                                             double level, double blur) const {
    const auto covers = [](const Vector3d& at) {
      constexpr double overlap = 1e-7;  // So that rounding leaves no crack between neighbours.
      return at.x() >= -overlap && at.y() >= -overlap && at.x() + at.y() <= 1 + overlap;
    };
    const bool on_it = std::abs(a.z()) <= blur && covers(a);
    const double side = a.z() >= 0 || on_it ? 1 : -1;
    const double start = side * a.z();
    const double end = side * b.z();
    if (end >= level) return {};
    const double time = end < 0 ? descent(start, end, 0) : 1;
    const bool ends_on_it = end > -level && covers(b);
    if (!ends_on_it && !covers(a + time * (b - a))) return {};
    return {time, side * to_local.row(2), end};
  }
};

}  // namespace vortica
