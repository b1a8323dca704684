#pragma once

#include <Eigen/Core>
#include <Eigen/Geometry>
#include <concepts>

namespace vortica {

/// The two precisions: `float` for real time, `double` for research.
template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;

template <class T>
using Vector3 = Eigen::Matrix<T, 3, 1>;
using Vector3f = Vector3<float>;
using Vector3d = Vector3<double>;

/// Row-major, so that an array of them is an (M, 3, 3) array in C order.
template <class T>
using Matrix3 = Eigen::Matrix<T, 3, 3, Eigen::RowMajor>;

template <Real T>
using Bounds = Eigen::AlignedBox<T, 3>;

}  // namespace vortica
