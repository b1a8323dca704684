#pragma once

// Poses for props. A prop faces +x, with +y to its left and +z up. Angles are in degrees.

#include "model/ship/geometry.hpp"

namespace vortica::drill {

inline Pose shifted(const Vector3d& by) { return Pose(Eigen::Translation3d(by)); }
inline Pose turned_left(double angle) {
  return Pose(Eigen::AngleAxisd(angle * degree, Vector3d::UnitZ()));
}
inline Pose tipped_forward(double angle) {
  return Pose(Eigen::AngleAxisd(angle * degree, Vector3d::UnitY()));
}

inline Vector3d front_of(const Pose& pose) { return pose.linear().col(0); }

inline Pose pose_facing(const Vector3d& origin, double heading, double pitch = 0) {
  return shifted(origin) * turned_left(heading) * tipped_forward(-pitch);
}
inline Pose pose_along(const Vector3d& origin, const Vector3d& way) {
  return pose_facing(origin, heading_of(way), pitch_of(way));
}

/// The unit vector that is square to the unit `axis`, and as near to `wish` as it can be.
inline Vector3d squared_to(const Vector3d& axis, const Vector3d& wish) {
  const Vector3d rest = wish - wish.dot(axis) * axis;
  return rest.norm() > 1e-6 ? rest.normalized() : axis.unitOrthogonal();
}

/// For a limb, which hangs down its -z from `joint` towards `end`.
inline Pose pose_hanging(const Vector3d& joint, const Vector3d& end, const Vector3d& front) {
  const Vector3d z = (joint - end).normalized();
  const Vector3d x = squared_to(z, front);
  Pose pose = shifted(joint);
  pose.linear() << x, z.cross(x), z;
  return pose;
}

}  // namespace vortica::drill
