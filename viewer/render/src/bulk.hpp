#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "vortica/core/vector.hpp"

namespace vortica::render {

/// The box of some finite points, less those that lie far from the bulk along any axis. One tracer
/// that has strayed a mile must not set the camera or the size of a cell.
template <Real T>
Bounds<T> bulk_of(std::span<const Vector3<T>> points) {
  Bounds<T> reach;
  std::vector<T> along(points.size());
  for (int axis = 0; axis < 3 && !points.empty(); ++axis) {
    std::ranges::transform(points, along.begin(), [&](const Vector3<T>& at) { return at[axis]; });
    const auto strays = static_cast<std::ptrdiff_t>(points.size() / 100);
    std::ranges::nth_element(along, along.begin() + strays);
    reach.min()[axis] = along.begin()[strays];
    std::ranges::nth_element(along, along.end() - 1 - strays);
    reach.max()[axis] = along.end()[-1 - strays];
  }
  Bounds<T> bulk;
  const T margin = reach.sizes().maxCoeff() / 12;
  for (const Vector3<T>& point : points) {
    if (reach.squaredExteriorDistance(point) <= margin * margin) bulk.extend(point);
  }
  return bulk;
}

}  // namespace vortica::render
