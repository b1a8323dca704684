#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "vortica/vortex/cpu/simd.hpp"

namespace vortica::cpu {

/// The points of a box at which its polynomial is compared with the sum that it stands for.
///
/// A polynomial of even order errs most along the box's longest axis, at its ends and its middle,
/// and on the side that faces the segments. So the probes are the centres of the faces, the middles
/// of the four long edges, and as many corners as fill a register.
template <Real T>
class Probes {
 public:
  explicit Probes(const NodeTable<T>& table)
      : order_(table.order), weights_(3, order_ * order_ * order_ * probe_count) {
    constexpr std::array<std::array<T, probe_count>, 3> pattern{
        {{-1, 1, 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, 1, 1, 1},  // Along the longest axis.
         {0, 0, -1, 1, 0, 0, -1, 1, -1, 1, -1, 1, -1, 1, -1, 1},
         {0, 0, 0, 0, -1, 1, -1, -1, 1, 1, -1, -1, 1, 1, 1, -1}}};
    using Weights = Eigen::Array<T, probe_count, 1>;
    std::array<std::array<Weights, highest_order>, 3> lagrange;
    for (std::size_t row = 0; row < 3; ++row) {
      for (std::size_t i = 0; i < order_; ++i) {
        lagrange[row][i].setConstant(table.scales[i]);
        for (std::size_t k = 0; k < order_; ++k) {
          if (k != i) lagrange[row][i] *= Weights::Map(pattern[row].data()) - table.grid[2][k];
        }
      }
    }
    for (std::size_t longest = 0; longest < 3; ++longest) {
      const std::array row{(3 - longest) % 3, (4 - longest) % 3, (5 - longest) % 3};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        std::ranges::copy(pattern[row[axis]], places_.rows()[3 * longest + axis]);
      }
      T* weights = weights_.rows()[longest];
      for (std::size_t k = 0; k < order_; ++k) {
        for (std::size_t j = 0; j < order_; ++j) {
          for (std::size_t i = 0; i < order_; ++i, weights += probe_count) {
            Weights::Map(weights) = lagrange[row[0]][i] * lagrange[row[1]][j] * lagrange[row[2]][k];
          }
        }
      }
    }
  }

  /// The box's probes, written to `storage`.
  [[nodiscard]] Targets<T> place(const lanes::Interpolation<T>& box, Rows<T> storage) const {
    const Rows<T> places{places_.rows()[3 * longest_axis(box)], places_.rows().stride};
    simd_->combine(box.half_size, places, box.centre, {}, probe_count, storage);
    return {.points = storage, .count = probe_count};
  }

  /// The worst error of the polynomial through `values`, given the `exact` values at the probes.
  [[nodiscard]] T error(const lanes::Interpolation<T>& box, Rows<T> values, Rows<T> exact) const {
    return std::sqrt(simd_->probe_error2(order_, lanes::checked_count(box.quantity),
                                         weights_.rows()[longest_axis(box)], values, exact));
  }

 private:
  static std::size_t longest_axis(const lanes::Interpolation<T>& box) {
    const auto [x, y, z] = box.half_size;
    return z > std::max(x, y) ? 2 : static_cast<std::size_t>(y > x);
  }

  const Simd<T>* simd_ = &simd<T>();
  std::size_t order_;
  RowBuffer<T> places_{9, probe_count};  ///< Three rows for each choice of longest axis.
  RowBuffer<T> weights_;
};

}  // namespace vortica::cpu
