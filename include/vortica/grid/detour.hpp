#pragma once

// Interpolation at the end of one path that may meet a solid.

#include <cmath>

#include "vortica/grid/obstacles.hpp"

namespace vortica::grid {

/// Follows a path from cell to cell, sliding along what it cannot enter. At the end it uses only
/// the values that air connects with that cell, so nothing passes a wall, even a diagonal one.
template <Real T, int D>
class Detour {
 public:
  /// The path starts at a cell of air, or on its low face across `face_axis`, and is `path` cells
  /// long.
  Detour(const Obstacles& obstacles, int face_axis, std::array<int, 3> cell,
         const std::array<T, D>& path) {
    const Lattice& lattice = obstacles.lattice;
    std::array<T, D> end{};  // From the low corner of `cell`.
    for (int axis = 0; axis < D; ++axis) end[axis] = axis == face_axis ? 0 : 0.5;
    if (face_axis != centres && cell[face_axis] == lattice.cells[face_axis]) {
      --cell[face_axis];
      end[face_axis] = 1;
    }
    walk(obstacles, path, cell, end);

    unsigned home = 0;
    weight_[0] = 1;
    for (int axis = 0; axis < D; ++axis) {
      const T half = axis == face_axis ? 0 : 0.5;
      const T within = std::clamp<T>(end[axis], 0, 1) - half;
      const bool first = cell[axis] == 0;
      const bool last = cell[axis] == lattice.cells[axis] - 1;
      const bool below = axis != face_axis && (last || (within < 0 && !first));
      const T share = std::clamp<T>(within + (below ? 1 : 0), 0, 1);
      overshoot[axis] = {first ? half - end[axis] : 0, last ? end[axis] + half - 1 : 0};
      cell[axis] -= below ? 1 : 0;
      home |= (below ? 1U : 0U) << axis;
      for (int i = 0; i < 1 << axis; ++i) {
        weight_[i + (1 << axis)] = weight_[i] * share;
        weight_[i] *= 1 - share;
      }
    }
    start_ = lattice.index({cell[0], cell[1], cell[2]});
    keep_connected(obstacles, face_axis, home);
  }

  T operator()(const Lattice& lattice, const T* values) const {
    T total = 0;
    for (unsigned i = 0; i < corners; ++i)
      total += weight_[i] * values[start_ + corner_offset(lattice.stride, i)];
    return total / total_weight_;
  }

  /// Cells by which the path would pass the first and the last value on each axis, if positive.
  std::array<std::array<T, 2>, D> overshoot;

 private:
  static constexpr unsigned corners = 1U << D;

  static void walk(const Obstacles& obstacles, const std::array<T, D>& path,
                   std::array<int, 3>& cell, std::array<T, D>& end) {
    const Lattice& lattice = obstacles.lattice;
    Index at = lattice.index({cell[0], cell[1], cell[2]});
    std::array<T, D> crossing{};  // The share of the path at which it next changes cells.
    for (int axis = 0; axis < D; ++axis) {
      const T ahead = path[axis] > 0 ? 1 - end[axis] : end[axis];
      crossing[axis] = ahead < std::abs(path[axis]) ? ahead / std::abs(path[axis]) : 1;
      end[axis] += path[axis];
    }
    for (;;) {
      const auto axis = std::ranges::min_element(crossing) - crossing.begin();
      if (crossing[axis] >= 1) return;
      const int way = path[axis] > 0 ? 1 : -1;
      if (obstacles.matter[at + way * lattice.stride[axis]] != air) {
        crossing[axis] = 1;
        continue;
      }
      at += way * lattice.stride[axis];
      cell[axis] += way;
      end[axis] -= static_cast<T>(way);
      crossing[axis] += 1 / std::abs(path[axis]);
    }
  }

  void keep_connected(const Obstacles& obstacles, int face_axis, unsigned home) {
    const Lattice& lattice = obstacles.lattice;
    const Index behind = face_axis == centres ? 0 : lattice.stride[face_axis];
    unsigned wet = 0;
    for (unsigned i = 0; i < corners; ++i) {
      const std::uint8_t* matter = &obstacles.matter[start_ + corner_offset(lattice.stride, i)];
      wet |= (matter[0] == air || matter[-behind] == air ? 1U : 0U) << i;
    }
    const unsigned reached =
        connected_corners(home, {wet & wet >> 1U, wet & wet >> 2U, wet & wet >> 4U});
    for (unsigned i = 0; i < corners; ++i) {
      weight_[i] *= static_cast<T>(reached >> i & 1U);
      total_weight_ += weight_[i];
    }
  }

  Index start_ = 0;
  std::array<T, corners> weight_ = {};
  T total_weight_ = 0;
};

}  // namespace vortica::grid
