#pragma once

#include <array>
#include <span>
#include <vector>

#include "vortica/core/quadrature.hpp"
#include "vortica/vortex/cpu/simd.hpp"

namespace vortica::cpu {

/// Particles at `order`³ nodes of a box. Sharing a strength among them by Lagrange's weights is the
/// same as interpolating the kernel over the box. The nodes are Gauss's, which double the order
/// where vorticity is smooth.
template <Real T>
class ParticleGrid {
 public:
  explicit ParticleGrid(std::size_t order) : order_(order), along_(gauss_rule(order / 2)) {
    for (std::size_t i = 0; const GaussPoint point : gauss_rule(order)) {
      grid_.rows()[2][i++] = static_cast<T>(2 * point.along - 1);
    }
    scales_ = lagrange_scales<T>({grid_.rows()[2], order});
  }

  [[nodiscard]] std::size_t size() const { return order_ * order_ * order_; }

  /// The points that stand for a segment, to the same order.
  [[nodiscard]] std::span<const GaussPoint> along_segment() const { return along_; }

  [[nodiscard]] lanes::Interpolation<T> box_around(const Bounds<T>& bounds) const {
    return lanes::box_around(bounds, T{0}, order_, Model::core, lanes::Quantity::velocity);
  }

  /// Puts particles of no strength at the box's nodes.
  void place(const lanes::Interpolation<T>& box, T smoothing,
             std::span<lanes::Particle<T>> particles) const {
    const auto nodes = std::span(grid_.rows()[2], order_);
    auto particle = particles.begin();
    for (const T z : nodes) {
      for (const T y : nodes) {
        for (const T x : nodes) {
          const lanes::Triple<T> offset{x * box.half_size.x, y * box.half_size.y,
                                        z * box.half_size.z};
          *particle++ = {box.centre + offset, {0, 0, 0}, smoothing, 0};
        }
      }
    }
  }

  /// Adds up to `block_size` particles to those at the box's nodes, which have one core or two.
  void share_out(const lanes::Interpolation<T>& box, std::span<const lanes::Particle<T>> from,
                 std::span<lanes::Particle<T>> to) const {
    constexpr std::size_t most_nodes = highest_order * highest_order * highest_order;
    const std::size_t nodes = size();
    const lanes::Triple<T> scale{1 / box.half_size.x, 1 / box.half_size.y, 1 / box.half_size.z};
    Block<T, 7> points;
    std::array<T, 4 * most_nodes> storage;
    const Rows<T> shares{storage.data(), most_nodes};
    for (std::size_t first = 0; first < to.size(); first += nodes) {
      const T other = to[(first + nodes) % to.size()].smoothing;
      const T slope = to.size() == nodes ? 0 : 1 / (to[first].smoothing - other);
      clear(points.rows().from(padded(from.size()) - widest_register), 7, widest_register);
      for (std::size_t i = 0; i < from.size(); ++i) {
        const auto& [position, moment, smoothing, spin] = from[i];
        const T share = to.size() == nodes ? 1 : slope * (smoothing - other);
        const lanes::Triple<T> offset = position - box.centre;
        const std::array column{offset.x * scale.x, offset.y * scale.y, offset.z * scale.z,
                                share * moment.x,   share * moment.y,   share * moment.z,
                                share * spin};
        VORTICA_UNROLL
        for (std::size_t row = 0; row < column.size(); ++row) points.rows()[row][i] = column[row];
      }
      simd<T>().share_out({order_, grid_.rows(), scales_.data()}, points.rows(), from.size(),
                          shares);
      for (std::size_t i = 0; i < nodes; ++i) {
        lanes::Particle<T>& node = to[first + i];
        node.moment = node.moment + lanes::Triple<T>{shares[0][i], shares[1][i], shares[2][i]};
        node.spin += shares[3][i];
      }
    }
  }

 private:
  std::size_t order_;
  std::vector<GaussPoint> along_;
  RowBuffer<T> grid_{3, highest_order};
  std::array<T, highest_order> scales_{};
};

}  // namespace vortica::cpu
