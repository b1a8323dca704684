#pragma once

#include <array>

#include "vortica/vortex/cpu/simd.hpp"

namespace vortica::cpu {

/// Polynomials over boxes, held as their values at `order`³ Chebyshev nodes, one row a component.
template <Real T>
class Chebyshev {
 public:
  Chebyshev(std::size_t order, Model model, lanes::Quantity quantity)
      : order_(order),
        model_(model),
        quantity_(quantity),
        grid_(3, plane_size(order)),
        fit_(3 * order, plane_size(order)) {
    // The cosines are slow, so each is taken once.
    std::array<double, highest_order> node_at{};
    std::array<std::array<double, highest_order>, highest_order> weight{};
    for (std::size_t node = 0; node < order; ++node) {
      node_at[node] = lanes::chebyshev_at_node(1, node, order);
      for (std::size_t degree = 0; degree < order; ++degree) {
        weight[degree][node] = lanes::fit_weight(degree, node, order);
      }
    }

    for (std::size_t column = 0; column < plane_size(order); ++column) {
      const std::array place{column % order, column / order % order, column % order};
      for (std::size_t axis = 0; axis < 3; ++axis) {
        grid_.rows()[axis][column] = static_cast<T>(node_at[place[axis]]);
        for (std::size_t node = 0; node < order; ++node) {
          fit_.rows()[axis * order + node][column] = static_cast<T>(weight[place[axis]][node]);
        }
      }
    }
    lagrange_scales_ = lagrange_scales<T>({grid_.rows()[2], order});
  }

  [[nodiscard]] NodeTable<T> table() const {
    return {order_, grid_.rows(), lagrange_scales_.data()};
  }

  /// The length of a row of values or coefficients.
  [[nodiscard]] std::size_t size() const { return order_ * plane_size(order_); }

  [[nodiscard]] lanes::Interpolation<T> box_around(const Bounds<T>& bounds, T margin) const {
    return lanes::box_around(bounds, margin, order_, model_, quantity_);
  }

  /// The box's nodes, written to `storage`.
  [[nodiscard]] Targets<T> nodes(const lanes::Interpolation<T>& box, Rows<T> storage) const {
    simd_->combine(box.half_size, grid_.rows(), box.centre, {}, order_ * order_, storage);
    return {.points = storage, .count = order_ * order_, .planes = order_};
  }

  /// Adds a polynomial to that of a box within its own.
  void inherit(const lanes::Interpolation<T>& outer, Rows<T> outer_values,
               const lanes::Interpolation<T>& inner, Rows<T> inner_values) const {
    simd_->inherit(table(), outer, outer_values, inner, inner_values);
  }

  /// The coefficients that `Simd::evaluate_series` takes.
  void fit(Rows<T> values, Rows<T> coefficients) const {
    simd_->transform(order_, lanes::component_count(quantity_), fit_.rows(), values, coefficients);
  }

 private:
  const Simd<T>* simd_ = &simd<T>();
  std::size_t order_;
  Model model_;
  lanes::Quantity quantity_;
  RowBuffer<T> grid_;
  RowBuffer<T> fit_;
  std::array<T, highest_order> lagrange_scales_{};
};

}  // namespace vortica::cpu
