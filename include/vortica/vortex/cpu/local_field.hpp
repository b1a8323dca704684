#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "vortica/vortex/cpu/sources.hpp"

namespace vortica::cpu {

inline constexpr std::size_t most_components = lanes::component_count(lanes::Quantity::gradient);

/// The field as the points of one box see it: a series for the segments that are smooth there, plus
/// the near ones summed directly. With no box, every segment is near and the field is exact.
template <Real T>
struct LocalField {
  const Sources<T>& sources;
  lanes::Quantity quantity;
  std::span<const T> near = sources.all();
  Care care = sources.care();
  const lanes::Interpolation<T>* box = nullptr;
  Rows<T> coefficients = {};
  T cluster_error = 0;  ///< What a cluster of the sources' tree may add.

  /// Evaluates at up to `block_size` points, which may lie anywhere.
  void operator()(Rows<T> points, std::size_t count, Rows<T> values) const {
    T reach = 0;
    if (box != nullptr) {
      reach = sources.loops().evaluate_series(*box, coefficients, points, count, values);
    } else {
      clear(values, lanes::component_count(quantity), count);
    }
    sources.add(near, quantity, care, {points, count}, values);
    if (reach > 1 && reach > box->trusted_reach()) redo_strays(points, count, values);
  }

 private:
  /// Sums directly for the points that a Runge-Kutta stage has carried out of the box.
  void redo_strays(Rows<T> points, std::size_t count, Rows<T> values) const {
    Block<T, 3> strays;
    std::array<std::size_t, block_size> place;
    std::size_t stray_count = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (box->reaches({points[0][i], points[1][i], points[2][i]})) continue;
      for (std::size_t c = 0; c < 3; ++c) strays.rows()[c][stray_count] = points[c][i];
      place[stray_count++] = i;
    }
    if (stray_count == 0) return;
    fill_padding(strays.rows(), stray_count);
    Block<T, most_components> exact;
    clear(exact.rows(), lanes::component_count(quantity), stray_count);
    add_everything(strays.rows(), stray_count, exact.rows());
    for (std::size_t c = 0; c < lanes::component_count(quantity); ++c) {
      for (std::size_t i = 0; i < stray_count; ++i) values[c][place[i]] = exact.rows()[c][i];
    }
  }

  void add_everything(Rows<T> points, std::size_t count, Rows<T> values) const {
    const SourceTree<T>& tree = sources.tree();
    if (tree.top().empty())
      return sources.add(sources.all(), quantity, care, {points, count}, values);
    Bounds<T> bounds;
    for (std::size_t i = 0; i < count; ++i)
      bounds.extend(Vector3<T>(points[0][i], points[1][i], points[2][i]));
    Approach<T> found;
    found.find(tree.top(), {bounds, quantity, cluster_error});
    RowBuffer<T> spare;
    RowBuffer<T> arranged;
    sources.add(sources.arrange({}, found, care, spare, arranged), quantity, care, {points, count},
                values);
  }
};

}  // namespace vortica::cpu
