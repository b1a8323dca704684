#pragma once

#include <bit>
#include <tuple>

#include "vortica/grid/network.hpp"

namespace vortica::grid {

/// Builds the network of a lattice with half the cells along each axis. The fine nodes of a coarse
/// cell become one node wherever edges inside that cell connect them.
///
/// The edges between two such groups work in parallel, and in series with half of the edges that
/// run the same way inside each. That is exact for plain air, even at odd sizes and open sides, and
/// it keeps a narrow door from closing as the cells grow.
template <Real T>
class Coarsening {
 public:
  /// Sets the strays of `fine` too.
  Coarsening(const Threads& threads, Network<T>& fine, Network<T>& coarse)
      : fine_(fine), coarse_(coarse) {
    const Lattice& lattice = coarse.lattice =
        Lattice(fine.lattice.dimensions, (fine.lattice.cells + 1) / 2);
    loose_.resize(fine.lattice.size);
    for_cells(threads, lattice.cells, [&](const Cell& cell, Index) { find_loose(cell); });
    const std::vector<Link> edges = loose_edges();
    find_parents(edges);

    for (int axis = 0; axis < lattice.dimensions; ++axis) sum_edges(threads, axis);
    add_loose(edges);

    for (int axis = 0; axis < lattice.dimensions; ++axis) {
      for_cells(threads, lattice.extent(axis), [&](const Cell&, Index at) {
        T& weight = coarse.weight[axis][at];
        weight = in_series({at - lattice.stride[axis], at, axis, weight});
      });
    }
    for (Link& link : coarse.links) link.weight = in_series(link);
    coarse.finish(threads);
  }

 private:
  using Link = typename Network<T>::Link;
  using Stray = typename Network<T>::Stray;
  static constexpr Index ground = Network<T>::ground;

  template <class Visit>
  void for_cells(const Threads& threads, const Cell& extent, const Visit& visit) const {
    for_rows(threads, coarse_.lattice, extent, [&](const Cell& first, Index row) {
      for (int x = 0; x < extent[0]; ++x) visit(Cell(x, first[1], first[2]), row + x);
    });
  }

  /// The cell's node takes its first live child and all that the lattice's edges join to that one.
  /// The other live children are loose, as are the extra nodes.
  void find_loose(const Cell& cell) {
    const Lattice& lattice = fine_.lattice;
    const Index first = lattice.index(2 * cell);
    const unsigned corners = 1U << lattice.dimensions;
    bool whole = true;  // As in plain air: each child is joined to an earlier one.
    for (unsigned i = 1; i < corners; ++i)
      whole =
          whole && fine_.weight[std::countr_zero(i)][first + corner_offset(lattice.stride, i)] > 0;
    if (whole) return;

    unsigned live = 0;
    std::array<unsigned, 3> edges{};
    for (unsigned i = 0; i < corners; ++i) {
      const Index at = first + corner_offset(lattice.stride, i);
      live |= (fine_.inverse[at] > 0 ? 1U : 0U) << i;
      for (int axis = 0; axis < lattice.dimensions; ++axis) {
        if ((i >> axis & 1U) != 0 && fine_.weight[axis][at] > 0)
          edges[axis] |= 1U << (i - (1U << axis));
      }
    }
    if (live == 0) return;
    const unsigned apart = live & ~connected_corners(std::countr_zero(live), edges);
    for (unsigned i = 0; apart >> i != 0; ++i)
      loose_[first + corner_offset(lattice.stride, i)] = apart >> i & 1U;
  }

  /// Lists the loose nodes as the strays, in order, and returns the links and every edge of theirs.
  std::vector<Link> loose_edges() {
    const Lattice& lattice = fine_.lattice;
    std::vector<Link> edges = fine_.links;
    fine_.strays.clear();
    const auto or_ground = [&](Index at) { return fine_.inverse[at] > 0 ? at : ground; };
    for (auto next = loose_.begin(); (next = std::find(next, loose_.end(), 1)) != loose_.end();
         ++next) {
      const Index at = next - loose_.begin();
      fine_.strays.push_back({at, 0});
      for (int axis = 0; axis < lattice.dimensions; ++axis) {
        const Index below = at - lattice.stride[axis];
        const Index above = at + lattice.stride[axis];
        const Array<T>& weight = fine_.weight[axis];
        if (weight[at] > 0) edges.push_back({or_ground(below), at, axis, weight[at]});
        if (weight[above] > 0 && loose_[above] == 0)
          edges.push_back({at, or_ground(above), axis, weight[above]});
      }
    }
    for (Index at = lattice.size; at < fine_.size(); ++at) {
      if (fine_.inverse[at] > 0) fine_.strays.push_back({at, 0});
    }
    return edges;
  }

  [[nodiscard]] Cell cell_above(Index node) const {
    const Index extra = node - fine_.lattice.size;
    return (extra < 0 ? fine_.lattice.cell_at(node) : fine_.extra_cells[extra]) / 2;
  }

  [[nodiscard]] Index parent_of(Index node) const {
    if (node == ground) return ground;
    if (node < fine_.lattice.size && loose_[node] == 0)
      return coarse_.lattice.index(cell_above(node));
    return std::ranges::lower_bound(fine_.strays, node, {}, &Stray::node)->parent;
  }

  /// Gives each stray an extra node of its own, and merges those that an edge inside a cell joins.
  void find_parents(const std::vector<Link>& edges) {
    const Index first = coarse_.lattice.size;
    std::vector<Index> merged(fine_.strays.size());  // Into a node with a lower index, or itself.
    for (Index i = 0; i < std::ssize(merged); ++i) merged[i] = fine_.strays[i].parent = first + i;
    const auto root = [&](Index node) {
      while (node >= first && merged[node - first] != node) node = merged[node - first];
      return node;
    };
    for (const Link& edge : edges) {
      if (edge.low == ground || edge.high == ground ||
          (cell_above(edge.low) != cell_above(edge.high)).any())
        continue;
      const auto [lower, higher] =
          std::minmax({root(parent_of(edge.low)), root(parent_of(edge.high))});
      if (lower != higher) merged[higher - first] = lower;
    }
    coarse_.extra_cells.clear();
    for (Index i = 0; Stray & stray : fine_.strays) {
      const Index into = merged[i];
      if (into == first + i++) {
        stray.parent = coarse_.size();
        coarse_.extra_cells.push_back(cell_above(stray.node));
      } else {
        stray.parent = into < first ? into : fine_.strays[into - first].parent;
      }
    }
  }

  /// Adds up the edges along an axis that are not loose: those across each cell's low face, and
  /// those across its middle.
  void sum_edges(const Threads& threads, int axis) {
    const Lattice& lattice = coarse_.lattice;
    Array<T>& weight = coarse_.weight[axis];
    weight.assign(lattice.size, 0);
    inner_[axis].assign(coarse_.size(), 0);
    for_rows(threads, lattice, lattice.extent(axis), [&](const Cell& first, Index row) {
      for (unsigned i = 0; i < 1U << lattice.dimensions; ++i) {
        const bool middle = (i >> axis & 1U) != 0;
        if (middle && first[axis] == lattice.cells[axis]) continue;
        add_every_other(axis,
                        fine_.lattice.index(2 * first) + corner_offset(fine_.lattice.stride, i),
                        {middle ? &inner_[axis][row] : &weight[row],
                         static_cast<std::size_t>(lattice.extent(middle ? centres : axis)[0])});
      }
    });
    if (fine_.lattice.cells[axis] % 2 == 0) return;
    // The last cells have one layer of children, so what looked like their middle is the side.
    lattice.for_layer(axis, lattice.cells[axis] - 1, lattice.cells, [&](const Cell&, Index at) {
      weight[at + lattice.stride[axis]] = std::exchange(inner_[axis][at], 0);
    });
  }

  void add_every_other(int axis, Index first_face, std::span<T> sums) const {
    const T* weight = &fine_.weight[axis][first_face];
    const std::uint8_t* above = &loose_[first_face];
    const std::uint8_t* below = above - fine_.lattice.stride[axis];
    for (std::size_t x = 0; x < sums.size(); ++x)
      sums[x] += weight[2 * x] * static_cast<T>(1 - (above[2 * x] | below[2 * x]));
  }

  void add_loose(const std::vector<Link>& edges) {
    std::vector<Link> links;
    for (const Link& edge : edges) {
      const Link link{parent_of(edge.low), parent_of(edge.high), edge.axis, edge.weight};
      const auto [lower, higher] = std::minmax(link.low, link.high);
      if (lower == higher) {
        inner_[link.axis][lower] += link.weight;
      } else if (lower != ground && higher < coarse_.lattice.size) {
        coarse_.weight[link.axis][link.high] += link.weight;
      } else {
        links.push_back(link);
      }
    }
    const auto ends = [](const Link& link) { return std::tuple(link.low, link.high, link.axis); };
    std::ranges::stable_sort(links, {}, ends);
    coarse_.links.clear();
    for (const Link& link : links) {
      if (!coarse_.links.empty() && ends(coarse_.links.back()) == ends(link)) {
        coarse_.links.back().weight += link.weight;
      } else {
        coarse_.links.push_back(link);
      }
    }
  }

  /// Never less than plain air would lose, since a weak edge inside may lie off the way.
  [[nodiscard]] T in_series(const Link& link) const {
    const auto half_inside = [&](Index node) {
      const T inner = inner_[link.axis][node];
      return inner > 0 ? link.weight / (2 * inner) : 0;
    };
    return link.weight / std::min<T>(1 + half_inside(link.low) + half_inside(link.high), 2);
  }

  Network<T>& fine_;
  Network<T>& coarse_;
  std::vector<std::uint8_t> loose_;      ///< For each cell of the fine lattice.
  std::array<std::vector<T>, 3> inner_;  ///< The weights inside each coarse node, along each axis.
};

}  // namespace vortica::grid
