#pragma once

// Chebyshev series over boxes. In nodes, probes and coefficients alike, x runs fastest.

#include <array>
#include <cmath>
#include <numbers>
#include <span>

#include "algorithms.hpp"
#include "bundle.hpp"
#include "vortica/vortex/smoothness.hpp"
#include "vortica/vortex/tolerance.hpp"

namespace vortica::device {

/// A box's polynomial is checked on a lattice with this many places along each axis. With the nodes
/// of order 4, that fills a warp.
inline constexpr std::size_t probe_places = 4;
inline constexpr std::size_t probe_count = probe_places * probe_places * probe_places;

/// The angle whose cosine is a place. Along each axis the error goes as T_order, and those of the
/// three axes can cancel, so besides the ends and the middle one place gives it the other sign.
VORTICA_HOST_DEVICE inline double probe_angle(std::size_t place, std::size_t order) {
  if (place == 3) return std::numbers::pi * (0.5 - 1 / static_cast<double>(order));
  return std::numbers::pi / 2 * static_cast<double>(place);
}

/// What is needed of the nodes along one axis of [-1, 1].
template <Real T>
struct NodeTable {
  struct Node {
    T place;
    std::array<T, highest_order> in_coefficient;  ///< The weight of its value, for each degree.
    std::array<T, probe_places> at_probe;         ///< The same, at each of the probes' places.
  };

  std::span<Node> nodes;
  std::span<T> probes;

  [[nodiscard]] VORTICA_HOST_DEVICE std::size_t order() const { return nodes.size(); }
  [[nodiscard]] VORTICA_HOST_DEVICE std::size_t size() const { return order() * order() * order(); }

  /// The nodes of a box come first, and then its probes.
  [[nodiscard]] VORTICA_HOST_DEVICE Vector3<T> point(const lanes::Interpolation<T>& box,
                                                     std::size_t i) const {
    const bool probe = i >= size();
    const auto [x, y, z] = probe ? digits(i - size(), probe_places) : digits(i, order());
    const auto place = [&](Index digit) { return probe ? probes[digit] : nodes[digit].place; };
    return {box.centre.x + place(x) * box.half_size.x, box.centre.y + place(y) * box.half_size.y,
            box.centre.z + place(z) * box.half_size.z};
  }

  /// A coefficient of the polynomial through the `value(i)` at the nodes.
  template <class Value>
  [[nodiscard]] VORTICA_HOST_DEVICE T coefficient(std::size_t which, const Value& value) const {
    return weigh(
        digits(which, order()),
        [](const Node& node, Index degree) { return node.in_coefficient[degree]; }, value);
  }

  /// The same polynomial's value at a probe.
  template <class Value>
  [[nodiscard]] VORTICA_HOST_DEVICE T at_probe(std::size_t probe, const Value& value) const {
    return weigh(
        digits(probe, probe_places),
        [](const Node& node, Index place) { return node.at_probe[place]; }, value);
  }

 private:
  static VORTICA_HOST_DEVICE lanes::Triple<Index> digits(std::size_t number, std::size_t base) {
    const auto [n, b] = std::array{static_cast<Index>(number), static_cast<Index>(base)};
    return {n % b, n / b % b, n / b / b % b};
  }

  template <class Weight, class Value>
  [[nodiscard]] VORTICA_HOST_DEVICE T weigh(lanes::Triple<Index> which, const Weight& weight,
                                            const Value& value) const {
    std::size_t i = 0;
    T volume = 0;
    for (const Node& z : nodes) {
      T plane = 0;
      for (const Node& y : nodes) {
        T line = 0;
        for (const Node& x : nodes) line = std::fma(weight(x, which.x), value(i++), line);
        plane = std::fma(weight(y, which.y), line, plane);
      }
      volume = std::fma(weight(z, which.z), plane, volume);
    }
    return volume;
  }
};

/// In scratch memory.
template <Real T>
NodeTable<T> make_node_table(Gpu& gpu, std::size_t order) {
  const auto nodes = gpu.scratch<typename NodeTable<T>::Node>(order);
  const std::span<T> probes = gpu.scratch<T>(probe_places);
  for_each(gpu, order * probe_places, [=] VORTICA_HOST_DEVICE(std::size_t thread) {
    const std::size_t i = thread / probe_places;
    const std::size_t place = thread % probe_places;
    const double angle = probe_angle(place, order);
    double at_probe = 0;
    for (std::size_t degree = 0; degree < order; ++degree) {
      const double weight = lanes::fit_weight(degree, i, order);
      at_probe += weight * std::cos(static_cast<double>(degree) * angle);
      if (place == 0) nodes[i].in_coefficient[degree] = static_cast<T>(weight);
    }
    nodes[i].at_probe[place] = static_cast<T>(at_probe);
    if (place == 0) nodes[i].place = static_cast<T>(lanes::chebyshev_at_node(1, i, order));
    if (i == 0) probes[place] = static_cast<T>(std::cos(angle));
  });
  return {nodes, probes};
}

/// Clenshaw's sum of `term(k) T_k(x)`.
template <std::size_t order, class V, class Term>
VORTICA_FORMULA V clenshaw(const V& x, const Term& term) {
  V next = term(order - 1);
  V after(0);
  for (std::size_t k = order - 2; k > 0; --k) {
    const V now = mul_add(x + x, next, term(k) - after);
    after = next;
    next = now;
  }
  return mul_add(x, next, term(0) - after);
}

template <std::size_t order, class V, Real T>
VORTICA_FORMULA V series_of_order(std::span<const T> coefficients, const lanes::Triple<V>& unit) {
  return clenshaw<order>(unit.z, [&](std::size_t k) {
    return clenshaw<order>(unit.y, [&](std::size_t j) {
      return clenshaw<order>(
          unit.x, [&](std::size_t i) { return V(coefficients[(k * order + j) * order + i]); });
    });
  });
}

template <class V, Real T>
VORTICA_FORMULA V evaluate_series(const lanes::Interpolation<T>& box,
                                  std::span<const T> coefficients, const lanes::Triple<V>& x) {
  const lanes::Triple<V> offset = x - lanes::broadcast<V>(box.centre);
  const lanes::Triple<V> unit{quotient(offset.x, V(box.half_size.x)),
                              quotient(offset.y, V(box.half_size.y)),
                              quotient(offset.z, V(box.half_size.z))};
  static_assert(orders == std::array<std::size_t, 3>{4, 6, 8});
  if (box.order == 4) return series_of_order<4>(coefficients, unit);
  return box.order == 6 ? series_of_order<6>(coefficients, unit)
                        : series_of_order<8>(coefficients, unit);
}

}  // namespace vortica::device
