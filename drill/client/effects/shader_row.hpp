#pragma once

#include "vortica/core/vector.hpp"

namespace vortica::drill {

/// A `vec4`.
inline Eigen::Vector4f shader_row(const Vector3d& three, double fourth) {
  return Eigen::Vector4d(three.x(), three.y(), three.z(), fourth).cast<float>();
}

}  // namespace vortica::drill
