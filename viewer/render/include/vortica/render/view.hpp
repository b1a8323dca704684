#pragma once

#include <optional>

#include "vortica/core/vector.hpp"

namespace vortica::render {

/// Finds an OpenGL function by name, as `glfwGetProcAddress` and `eglGetProcAddress` do.
using GlLoader = void (*(*)(const char* name))();

/// One eye's look at the world, in OpenGL's conventions: it looks down -z, with y up.
struct View {
  Eigen::Matrix4d world_to_eye = Eigen::Matrix4d::Identity();  ///< A turn and a shift.
  Eigen::Matrix4d projection = Eigen::Matrix4d::Identity();    ///< A perspective one.

  /// The name of the host's `GL_TEXTURE_2D` of depths, which covers the viewport; 0 for no solids.
  unsigned depth_texture = 0;
  bool depth_is_zero_to_one = false;  ///< For hosts that have set `glClipControl` so.
  /// m; the height of a level floor that hides smoke under it. It costs less than depths.
  std::optional<double> floor = {};

  /// Whether the target takes linear light that the host tone-maps later. If not, the smoke is
  /// tone-mapped and encoded as sRGB.
  bool linear = false;

  /// Discs are ordered by their distance from here; by default from the eye. Views that give the
  /// same point, such as the two of a headset, share one ordering.
  std::optional<Vector3d> order_from = {};

  [[nodiscard]] Vector3d eye() const {
    return -world_to_eye.topLeftCorner<3, 3>().transpose() * world_to_eye.topRightCorner<3, 1>();
  }
};

}  // namespace vortica::render
