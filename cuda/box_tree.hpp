#pragma once

// The tree of the fast sum. Points that are sorted along a curve are cut into leaves of equal
// count, and a fixed number of boxes makes the box above, so the host knows the tree's layout in
// advance.

#include <algorithm>
#include <cmath>
#include <vector>

#include "pair_sum.hpp"
#include "series.hpp"

namespace vortica::device {

template <Real T>
struct Box {
  lanes::Interpolation<T> shape;
  Index parent;
  T error;  ///< The sum of the errors that were measured in this box and those above it.
};

/// Box 0 is the root. It has no polynomial and no bounds, and every source is near it.
template <Real T>
struct BoxTree {
  NodeTable<T> table;
  lanes::Quantity quantity;
  std::size_t words;  ///< In a set of sources.
  std::size_t leaf_size;
  std::size_t first_leaf;
  std::span<Box<T>> boxes;
  std::span<Word> near;       ///< For each box, the set of sources that its polynomial lacks.
  std::span<T> coefficients;  ///< By box and component.

  [[nodiscard]] VORTICA_HOST_DEVICE std::size_t components() const {
    return lanes::component_count(quantity);
  }

  [[nodiscard]] VORTICA_HOST_DEVICE std::span<T> series(std::size_t box,
                                                        std::size_t component) const {
    return coefficients.subspan((box * components() + component) * table.size(), table.size());
  }

  template <class V>
  [[nodiscard]] VORTICA_FORMULA V polynomial(std::size_t box, std::size_t component,
                                             const lanes::Triple<V>& x) const {
    return box == 0 ? V(0) : evaluate_series<V, T>(boxes[box].shape, series(box, component), x);
  }
};

/// How many points a leaf has, and which boxes make up each level, from the top down.
struct TreeLayout {
  static constexpr std::size_t branching = 8;
  /// Leaves are whole multiples of this, so that the threads of a warp share one.
  static constexpr std::size_t grain = 32 * group_size;

  /// The most that the leaves' sets of sources may take, for each point or source.
  static constexpr double set_bits_per_element = 2048;

  std::size_t leaf_size;
  std::vector<Run> levels = {};

  TreeLayout(const Gpu& gpu, std::size_t points, std::size_t sources, std::size_t order,
             std::size_t evaluations) {
    // A leaf balances the sums at its nodes against those at its points, and can be larger where
    // many points crowd each source. The numbers give the fewest pairs on plumes and on columns of
    // rings.
    const auto nodes = static_cast<double>(order * order * order + probe_count);
    const double crowding = static_cast<double>(points) / static_cast<double>(sources);
    const double balanced =
        1.1 * nodes / static_cast<double>(evaluations) * std::cbrt(std::max(crowding, 40.0));
    const double affordable =
        crowding / (crowding + 1) * static_cast<double>(sources) / set_bits_per_element;
    leaf_size = grain * divide_up(static_cast<std::size_t>(std::max(balanced, affordable)), grain);

    std::vector<std::size_t> counts{divide_up(points, leaf_size)};
    // A level above takes most of the top level's pairs away, at the price of its launches.
    const double worth_a_level = 300'000 * static_cast<double>(gpu.multiprocessors()) /
                                 (nodes * static_cast<double>(sources));
    while (static_cast<double>(counts.back()) > std::max(worth_a_level, 2.0 * branching))
      counts.push_back(divide_up(counts.back(), branching));
    for (std::size_t end = 1; !counts.empty(); counts.pop_back()) {
      levels.push_back({end, end + counts.back()});
      end = levels.back().end;
    }
  }
};

/// The bounds of part `whole` of `parts`, which are points or bounds, when each has `count`.
template <Real T, class Part>
VORTICA_HOST_DEVICE Bounds<T> enclose(std::span<Part> parts, std::size_t whole, std::size_t count) {
  Bounds<T> bounds(parts[whole * count]);
  for (std::size_t i = whole * count; i < (whole + 1) * count && i < parts.size(); ++i)
    bounds.extend(parts[i]);
  return bounds;
}

/// A tree in scratch memory whose boxes are placed, with `margin` to spare, but have no polynomials
/// yet.
template <Real T>
BoxTree<T> place_boxes(Gpu& gpu, const TreeLayout& layout, const Sources<T>& sources,
                       lanes::Quantity quantity, std::size_t order,
                       std::span<const Vector3<T>> points, T margin) {
  const std::size_t count = layout.levels.back().end;
  const std::size_t words = divide_up(sources.all.size(), word_size);
  const BoxTree<T> tree{.table = make_node_table<T>(gpu, order),
                        .quantity = quantity,
                        .words = words,
                        .leaf_size = layout.leaf_size,
                        .first_leaf = layout.levels.back().begin,
                        .boxes = gpu.scratch<Box<T>>(count),
                        .near = gpu.scratch<Word>(count * words),
                        .coefficients = gpu.scratch<T>(count * lanes::component_count(quantity) *
                                                       order * order * order)};

  const auto frame = gpu.frame();
  constexpr std::size_t piece = 16;
  std::span<Bounds<T>> below = gpu.scratch<Bounds<T>>(divide_up(points.size(), piece));
  for_each(
      gpu, below.size(),
      [=] VORTICA_HOST_DEVICE(std::size_t i) { below[i] = enclose<T>(points, i, piece); }, words,
      [=] VORTICA_HOST_DEVICE(std::size_t word) {
        tree.near[word] = word_of_all(word, sources.all.size());
        if (word == 0) tree.boxes[0] = {};
      });
  for (std::size_t depth = layout.levels.size(); depth-- > 0;) {
    const Run level = layout.levels[depth];
    const std::size_t first_parent = depth == 0 ? 0 : layout.levels[depth - 1].begin;
    const std::size_t parts = level.end == count ? layout.leaf_size / piece : TreeLayout::branching;
    const std::span<Bounds<T>> bounds = gpu.scratch<Bounds<T>>(level.size());
    for_each(gpu, level.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
      bounds[i] = enclose<T>(below, i, parts);
      tree.boxes[level.begin + i] = {
          .shape = lanes::box_around(bounds[i], margin, order, sources.model, quantity),
          .parent = static_cast<Index>(depth == 0 ? 0 : first_parent + i / TreeLayout::branching),
          .error = 0};
    });
    below = bounds;
  }
  return tree;
}

template <Real T>
VORTICA_FORMULA bool reaches_all(const lanes::Interpolation<T>& box,
                                 const lanes::Triple<Bundle<T, group_size>>& x) {
  bool all = true;
  for (std::size_t i = 0; i < group_size; ++i) all = all && box.reaches({x.x[i], x.y[i], x.z[i]});
  return all;
}

/// Sets `values` to the field at the tree's points, which may have moved since it was built. A
/// group that has left its leaf takes the smallest box above that holds it.
template <Real T>
void evaluate(Gpu& gpu, const BoxTree<T>& tree, const Sources<T>& sources,
              std::span<const Vector3<T>> points, std::span<T> values, Progress* progress) {
  const auto frame = gpu.frame();
  const std::span<Index> box_of_group = gpu.scratch<Index>(divide_up(points.size(), group_size));
  for_each(gpu, box_of_group.size(), [=] VORTICA_HOST_DEVICE(std::size_t group) {
    const std::size_t first = group * group_size;
    const auto x = load_points<group_size>(points, first);
    auto box = static_cast<Index>(tree.first_leaf + first / tree.leaf_size);
    while (box != 0 && !reaches_all(tree.boxes[box].shape, x)) box = tree.boxes[box].parent;
    box_of_group[group] = box;
    for (std::size_t c = 0; c < tree.components(); ++c) {
      const Bundle<T, group_size> smooth = tree.polynomial(box, c, x);
      for (std::size_t i = 0; i < group_size; ++i) {
        if (first + i < points.size()) values[(first + i) * tree.components() + c] = smooth[i];
      }
    }
  });
  sum_pairs<T>(gpu, sources, tree.quantity,
               {.sets = tree.near, .set_of_group = box_of_group, .adds = true}, points, values,
               progress);
}

}  // namespace vortica::device
