#pragma once

#include <vector>

#include "vortica/core/settings.hpp"

namespace vortica {

/// Evenly spaced points to sample a field at. They start at `low`, and reach or just pass `high`.
struct SampleGrid {
  Vector3d low = Vector3d::Zero();   ///< m
  Vector3d high = Vector3d::Zero();  ///< m
  double spacing = 0.05;             ///< m

  static constexpr double most_points = 50'000'000;

  /// How many points there are along each axis.
  [[nodiscard]] Vector3d counts() const {
    constexpr double slack = 1e-6;  // So that rounding adds no layer.
    return ((high - low).array() / spacing - slack).ceil() + 1;
  }

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("low", self.low, any_value);
    visit("high", self.high, any_value);
    visit("spacing", self.spacing, positive);
  }
};

inline void validate(const SampleGrid& grid) {
  check_ranges(grid);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    require(indexed("high", axis), grid.high.data()[axis], {.low = grid.low.data()[axis]});
  }
  if (grid.counts().prod() <= SampleGrid::most_points) return;
  throw SettingError("spacing", "is " + to_text(grid.spacing) + ", which makes " +
                                    to_text(grid.counts().prod()) + " points where " +
                                    to_text(SampleGrid::most_points) + " are allowed");
}

/// The points, with x changing fastest and z slowest.
template <Real T>
std::vector<Vector3<T>> points_of(const SampleGrid& grid) {
  validate(grid);
  const Vector3<int> counts = grid.counts().cast<int>();
  std::vector<Vector3<T>> points;
  points.reserve(static_cast<std::size_t>(counts.prod()));
  for (int z = 0; z < counts.z(); ++z) {
    for (int y = 0; y < counts.y(); ++y) {
      for (int x = 0; x < counts.x(); ++x) {
        points.emplace_back((grid.low + grid.spacing * Vector3d(x, y, z)).cast<T>());
      }
    }
  }
  return points;
}

}  // namespace vortica
