#pragma once

// The fast sum replaces the field of a segment, over a box of points, by a polynomial. This file
// estimates what that costs in accuracy.

#include <cmath>
#include <limits>
#include <numbers>

#include "vortica/vortex/quantities.hpp"

namespace vortica::lanes {

/// What the estimate needs to know of a segment.
template <class V>
struct Candidate {
  Triple<V> left;
  Triple<V> edge;
  V smoothing;
  V strength;  ///< |circulation| / (4 pi)
  V inverse_length;
};

/// A polynomial through `order`³ Chebyshev nodes of a box.
template <Real T>
struct Interpolation {
  Triple<T> centre;
  Triple<T> half_size;
  T mean_half2;       ///< The mean of their squares, weighted as their errors are.
  T node_rounding;    ///< How far rounding can move a node.
  std::size_t order;  ///< Even.
  Model model;
  Quantity quantity;

  /// How many half sizes from the centre the polynomial is trusted: up to where its error is about
  /// six times that inside.
  [[nodiscard]] VORTICA_HOST_DEVICE T trusted_reach() const {
    return 1 + T(3.2) / static_cast<T>(order * order);
  }

  [[nodiscard]] VORTICA_HOST_DEVICE bool reaches(const Triple<T>& point) const {
    const Triple<T> offset = point - centre;
    const Triple<T> limit = trusted_reach() * half_size;
    return std::abs(offset.x) <= limit.x && std::abs(offset.y) <= limit.y &&
           std::abs(offset.z) <= limit.z;
  }
};

/// The box around `bounds`, with `margin` to spare on every side.
template <Real T>
VORTICA_HOST_DEVICE Interpolation<T> box_around(const Bounds<T>& bounds, T margin,
                                                std::size_t order, Model model, Quantity quantity) {
  const Vector3<T> centre = bounds.center();
  const T rounding = std::numeric_limits<T>::epsilon() * centre.cwiseAbs().maxCoeff();
  // A flat box is given a thickness that rounding cannot swallow, and whose square is normal.
  const T thinnest = greater(64 * rounding, std::sqrt(std::numeric_limits<T>::min()));
  const Vector3<T> half = (bounds.sizes().array() / 2 + margin).max(thinnest);
  const T longest = half.maxCoeff();
  const T fullness = (half / longest).array().square().square().mean();
  return {.centre = to_triple<T>(centre),
          .half_size = to_triple<T>(half),
          .mean_half2 = longest * longest * std::sqrt(fullness),
          .node_rounding = rounding,
          .order = order,
          .model = model,
          .quantity = quantity};
}

/// The Chebyshev polynomial of this degree at one of `order` nodes. Degree 1 gives the node itself.
VORTICA_HOST_DEVICE inline double chebyshev_at_node(std::size_t degree, std::size_t node,
                                                    std::size_t order) {
  return std::cos(static_cast<double>(degree * (2 * node + 1)) * std::numbers::pi /
                  static_cast<double>(2 * order));
}

/// The weight of a node's value in the coefficient of this degree.
VORTICA_HOST_DEVICE inline double fit_weight(std::size_t degree, std::size_t node,
                                             std::size_t order) {
  return (degree == 0 ? 1 : 2) / static_cast<double>(order) *
         chebyshev_at_node(degree, node, order);
}

/// A lower bound on the distance from the box to a segment or line, given the `offset` of its
/// nearest point from the box's centre: the plane through that point separates the two.
template <class V, Real T>
VORTICA_FORMULA V gap_to_box(const Triple<V>& offset, const Interpolation<T>& box) {
  const V distance2 = dot_add(offset, offset, V(std::numeric_limits<T>::min()));
  const Triple<V> size{magnitude(offset.x), magnitude(offset.y), magnitude(offset.z)};
  return greater(distance2 - dot(size, broadcast<V>(box.half_size)), V(0)) *
         inverse_root(distance2);
}

/// The relative error for a field with a singularity `sqrt(distance2)` from the box. Far off, that
/// is 2 (order + 1) (half size / 2 distance)^order. Close by it is overstated on purpose, because
/// errors there are spikes that a check at a few points could miss.
template <class V, Real T>
VORTICA_FORMULA V convergence(const V& distance2, const Interpolation<T>& box) {
  const V ratio2 = V(box.mean_half2) * reciprocal(mul_add(V(4), distance2, V(box.mean_half2 / 20)));
  V power = V(static_cast<T>(2 * (box.order + 1))) * ratio2;
  for (std::size_t i = 2; i < box.order; i += 2) power = power * ratio2;
  return power;
}

/// A generous estimate of the error of interpolating the segment's field over the box.
template <class V, Real T>
VORTICA_FORMULA V interpolation_error(const Candidate<V>& segment, const Interpolation<T>& box) {
  const V tiny(std::numeric_limits<T>::min());
  const Triple<V> to_left = segment.left - broadcast<V>(box.centre);
  const V length2 = dot(segment.edge, segment.edge);
  const V inverse_length = segment.inverse_length;
  const V length = length2 * inverse_length;
  const V along = dot(to_left, segment.edge) * (V(0) - inverse_length * inverse_length);
  const Triple<V> nearest = mul_add(lesser(greater(along, V(0)), V(1)), segment.edge, to_left);
  const V gap = gap_to_box(nearest, box);

  // A core keeps the singularity off the segment, and caps the speed. The paper's kernel caps it
  // within a width of sqrt(R) / |l|, but keeps a kink at each end.
  const bool paper = box.model == Model::paper;
  const V width2 = paper ? segment.smoothing * inverse_length * inverse_length : segment.smoothing;
  const V distance2 = mul_add(gap, gap, paper ? V(0) : width2);
  const V nearness = inverse_root(mul_add(gap, gap, width2 + tiny));
  const V speed = segment.strength * nearness * lesser(length * nearness, V(2));

  // Most of the box is further off than its nearest part, but that is no help against a spike.
  const V beyond = lesser(V(0.22) * sub_mul(dot(nearest, nearest), gap, gap), V(0.8) * distance2);
  V error = mul_add(V(box.node_rounding), nearness, convergence(distance2 + beyond, box));
  if (box.quantity == Quantity::gradient) {
    error = error * V(8) * (paper ? nearness + reciprocal(gap + length) : nearness);
  } else if (box.quantity == Quantity::potential) {
    error = error * reciprocal(nearness);
  }
  if (paper) {  // Its kernel also has a ridge along the whole line through the segment.
    const V line_gap = gap_to_box(mul_add(along, segment.edge, to_left), box);
    const V line_distance2 = mul_add(line_gap, line_gap, width2 + tiny);
    const V line_nearness = inverse_root(line_distance2);
    const V height = lesser(width2 * line_nearness * mul_add(V(0.5), length2, nearness), V(1));
    const V steepness = box.quantity == Quantity::gradient ? V(8) * line_nearness : V(1);
    error = mul_add(height * steepness, convergence(line_distance2, box), error);
  }
  return speed * error;
}

/// A cluster's strength is spread through its box, so most of it lies beyond the near side.
template <Real T>
T typical_distance2(T distance2, const Interpolation<T>& box) {
  return distance2 + lesser(box.mean_half2 / 4, distance2);
}

/// The size of a quantity for each unit of a cluster's moment.
template <Real T>
T far_field(T distance2, const Interpolation<T>& box, Quantity quantity) {
  if (quantity == Quantity::potential) return 1 / std::sqrt(distance2);
  const T speed = 1 / typical_distance2(distance2, box);
  return quantity == Quantity::gradient ? 8 * speed / std::sqrt(distance2) : speed;
}

/// An estimate of the error, for each unit of moment, of replacing the segments in a box by
/// particles at its nodes. `distance2` includes the least d², and `spread` is the range of d², over
/// which `two_cores` interpolate.
template <Real T>
T particle_error(T distance2, T spread, bool two_cores, const Interpolation<T>& box,
                 Quantity quantity) {
  const T typical2 = typical_distance2(distance2, box);
  const T cores = spread / typical2;
  const T relative = convergence(typical2, box) + box.node_rounding / std::sqrt(distance2) +
                     (two_cores ? T(0.5) * cores * cores : 3 * cores);
  // Many weak clusters that are all far from their limit could err together.
  if (!(relative < T(0.25))) return std::numeric_limits<T>::infinity();
  return relative * far_field(distance2, box, quantity);
}

/// The same for a particle at the midpoint of each segment, for each unit of moment times l.l.
template <Real T>
T midpoint_error(T distance2, const Interpolation<T>& box, Quantity quantity) {
  return T(0.28) / typical_distance2(distance2, box) * far_field(distance2, box, quantity);
}

}  // namespace vortica::lanes
