#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "geometry.hpp"

namespace vortica::drill {

/// Twice the area of the triangle; negative if it runs clockwise.
inline double turning(const Vector2d& a, const Vector2d& b, const Vector2d& c) {
  return (b - a).x() * (c - a).y() - (b - a).y() * (c - a).x();
}

inline std::vector<Vector2d> anticlockwise(std::vector<Vector2d> polygon) {
  double area = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i)
    area += turning(polygon[0], polygon[i - 1], polygon[i]);
  if (area < 0) std::ranges::reverse(polygon);
  return polygon;
}

/// Triangles that fill an anticlockwise polygon, as indices of its points, by cutting off ears. One
/// that crosses itself runs out of them, and is left unfinished.
inline std::vector<std::uint32_t> triangulate(const std::vector<Vector2d>& polygon) {
  std::vector<std::uint32_t> left(polygon.size());
  std::iota(left.begin(), left.end(), 0U);
  std::vector<std::uint32_t> triangles;
  for (std::size_t i = 0, misses = 0; left.size() >= 3 && misses <= left.size(); ++misses) {
    i = (i + 1) % left.size();
    const std::array ear{left[(i + left.size() - 1) % left.size()], left[i],
                         left[(i + 1) % left.size()]};
    const auto inside = [&](std::uint32_t other) {
      const auto to_left = [&](std::size_t k) {
        return turning(polygon[ear.at(k)], polygon[ear.at((k + 1) % 3)], polygon[other]) >= 0;
      };
      return std::ranges::count(ear, other) == 0 && to_left(0) && to_left(1) && to_left(2);
    };
    if (turning(polygon[ear[0]], polygon[ear[1]], polygon[ear[2]]) < 0 ||
        std::ranges::any_of(left, inside))
      continue;
    triangles.insert(triangles.end(), ear.begin(), ear.end());
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
    misses = 0;
  }
  return triangles;
}

}  // namespace vortica::drill
