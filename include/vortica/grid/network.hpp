#pragma once

// The pressure equation on one level of a multigrid, as a network of conductances. The net flow out
// of node i is (A x)_i = sum over its edges of weight (x_i - x_j). Beyond an open side x is zero.

#include <cstring>
#include <numeric>

#include "vortica/grid/obstacles.hpp"
#include "vortica/grid/sweep.hpp"

namespace vortica::grid {

/// What the kernels read of a network. Rows with equal numbers share one copy, which stays in
/// cache.
template <Real T>
struct Conductances {
  std::array<const T*, 3> weight;
  const T* inverse;
  const Index* row_start;

  template <class P, int D>
  VORTICA_FORMULA P operator()(const Spot<P, D>& spot, const T* array, Index offset = 0) const {
    return P::load(array + row_start[spot.row] + spot.cell[0] + offset);
  }

  template <class P, int D>
  VORTICA_FORMULA P outflow(const Spot<P, D>& spot, const T* x) const {
    const P here = spot(x);
    P flow(0);
    VORTICA_UNROLL
    for (int axis = 0; axis < D; ++axis) {
      const Index step = spot.stride[axis];
      flow = flow + mul_add((*this)(spot, weight[axis]), here - spot(x, -step),
                            (*this)(spot, weight[axis], step) * (here - spot(x, step)));
    }
    return flow;
  }

  /// The lanes whose nodes have any edge.
  template <class P, int D>
  [[nodiscard]] VORTICA_FORMULA auto live(const Spot<P, D>& spot) const {
    return P(0) < (*this)(spot, inverse);
  }
};

/// result = a x + b y
template <Real T>
struct Combine {
  T* result;
  T a;
  const T* x;
  T b;
  const T* y;

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    spot.put(result, mul_add(P(a), spot(x), P(b) * spot(y)));
  }
};

/// A weighted Jacobi sweep towards A x = b, from zero if `x` is null. Sum 0 is b times the result.
template <Real T>
struct Relax {
  Conductances<T> net;
  T* result;
  const T* x;
  const T* b;
  T weight;

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    const P step = P(weight) * net(spot, net.inverse);
    if (x == nullptr) return spot.put(result, step * spot(b));
    const P next = mul_add(step, spot(b) - net.outflow(spot, x), spot(x));
    spot.put(result, next);
    spot.tally.sum[0] = mul_add(next, spot(b), spot.tally.sum[0]);
  }
};

/// result = b - A x. If `b` is null, result = A x, and sum 0 is x times that.
template <Real T>
struct Drain {
  Conductances<T> net;
  T* result;
  const T* x;
  const T* b;

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    const P flow = net.outflow(spot, x);
    if (b != nullptr) return spot.put(result, spot(b) - flow);
    spot.put(result, flow);
    spot.tally.sum[0] = mul_add(flow, spot(x), spot.tally.sum[0]);
  }
};

/// Runs on a coarse lattice, and adds up the live nodes that each of its cells covers.
template <Real T>
struct Gather {
  Conductances<T> net;  ///< Of the fine lattice, as are the next three.
  std::array<Index, 3> stride;
  Index origin;
  const T* values;
  T* sums;

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    std::array halves{P(0), P(0)};
    const Index first = origin + 2 * (spot.cell[1] * stride[1] + spot.cell[2] * stride[2]);
    const Index x = 2 * Index{spot.cell[0]};
    VORTICA_UNROLL
    for (unsigned corner = 0; corner < 1U << D; ++corner) {
      const Index row = first + corner_offset(stride, corner & ~1U);
      const Index along = x + (corner & 1U) * Index{P::width};
      const P inverse = P::load(net.inverse + net.row_start[row / stride[1]] + along);
      halves[corner & 1U] =
          halves[corner & 1U] + choose(P(0) < inverse, P::load(values + row + along), P(0));
    }
    spot.put(sums, pair_sums(halves[0], halves[1]));
  }
};

/// Runs on a fine lattice, and adds to each live node the value of the coarse cell that covers it.
template <Real T>
struct Spread {
  Conductances<T> net;
  T* values;
  std::array<Index, 3> stride;  ///< Of the coarse lattice.
  const T* coarse;              ///< From its origin.

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    const T* above =
        coarse + spot.cell[0] / 2 + spot.cell[1] / 2 * stride[1] + spot.cell[2] / 2 * stride[2];
    spot.put(values, spot(values) + choose(net.live(spot), each_twice(P::load(above)), P(0)));
  }
};

/// Each cell has a node, with an edge across each open face. Where a wall cuts a coarse cell in
/// parts, the other parts are extra nodes, whose indices follow the lattice's. That keeps the two
/// sides of a thin wall apart on every level (Dick, Rogowsky and Westermann 2016).
template <Real T>
struct Network {
  /// The node beyond the open sides, in a corner of the margin.
  static constexpr Index ground = 0;

  /// An edge that the lattice cannot hold.
  struct Link {
    Index low;
    Index high;
    int axis;
    T weight;
  };

  /// A node whose parent is not the node of the coarse cell that covers it.
  struct Stray {
    Index node;
    Index parent;
  };

  Lattice lattice;
  std::array<Array<T>, 3> weight;  ///< Across each cell's low faces.
  std::vector<Cell> extra_cells;
  std::vector<Link> links;
  std::vector<Stray> strays;
  Array<T> inverse;  ///< Of the sum of a node's weights; 0 for a node with no edges, which is dead.
  std::vector<Index> row_start;

  [[nodiscard]] Index size() const { return lattice.size + std::ssize(extra_cells); }

  [[nodiscard]] Conductances<T> conductances() const {
    return {
        {weight[0].data(), weight[1].data(), weight[2].data()}, inverse.data(), row_start.data()};
  }

  /// Makes this the finest level, where every open face has a weight of 1.
  void connect(const Threads& threads, const Obstacles& obstacles) {
    lattice = obstacles.lattice;
    for (int axis = 0; axis < lattice.dimensions; ++axis) {
      weight[axis].resize(lattice.size);
      for_rows(threads, lattice, lattice.extent(axis), [&](const Cell&, Index row) {
        const std::uint8_t* high = &obstacles.matter[row];
        const std::uint8_t* low = high - lattice.stride[axis];
        std::transform(
            high, high + lattice.extent(axis)[0], low, &weight[axis][row],
            [](std::uint8_t a, std::uint8_t b) { return static_cast<T>(is_open(a, b)); });
      });
    }
    finish(threads);
  }

  /// Works out the rest from the weights and the links.
  void finish(const Threads& threads) {
    inverse.resize(size());
    std::fill(inverse.begin() + lattice.size, inverse.end(), 0);
    const Index length = lattice.cells[0];
    for_rows(threads, lattice, lattice.cells, [&](const Cell&, Index row) {
      T* total = &inverse[row];
      std::fill_n(total, length, 0);
      for (int axis = 0; axis < lattice.dimensions; ++axis) {
        const T* low = &weight[axis][row];
        const T* high = low + lattice.stride[axis];
        for (Index x = 0; x < length; ++x) total[x] += low[x] + high[x];
      }
    });
    for (const Link& link : links) {
      for (const Index end : {link.low, link.high}) inverse[end] += end == ground ? 0 : link.weight;
    }
    const auto invert = [](T* totals, Index count) {
      for (Index i = 0; i < count; ++i)
        totals[i] = static_cast<T>(totals[i] > 0) / std::max<T>(totals[i], 1e-30);
    };
    for_rows(threads, lattice, lattice.cells,
             [&](const Cell&, Index row) { invert(&inverse[row], length); });
    invert(inverse.data() + lattice.size, std::ssize(extra_cells));
    share_rows(threads);
  }

  /// See `Relax`. Returns b times the result, if there are no links.
  double relax(const Threads& threads, Array<T>& result, const T* x, const Array<T>& b,
               T factor) const {
    const Tally<double> tally = sweep(threads, lattice, centres,
                                      Relax<T>{conductances(), result.data(), x, b.data(), factor});
    for (Index i = lattice.size; i < size(); ++i)
      result[i] = (x == nullptr ? 0 : x[i]) + factor * inverse[i] * b[i];
    if (x != nullptr)
      for_link_ends(x, [&](Index i, T flow) { result[i] -= factor * inverse[i] * flow; });
    return tally.sum[0];
  }

  /// result = b - A x
  void residual(const Threads& threads, Array<T>& result, const Array<T>& x,
                const Array<T>& b) const {
    sweep(threads, lattice, centres, Drain<T>{conductances(), result.data(), x.data(), b.data()});
    std::copy(b.begin() + lattice.size, b.end(), result.begin() + lattice.size);
    for_link_ends(x.data(), [&](Index i, T flow) { result[i] -= flow; });
  }

  /// Sums the values of each coarse node's children.
  void gather(const Threads& threads, Array<T>& values, const Network& coarse,
              Array<T>& sums) const {
    const std::vector<T> held = set_strays_aside(values);
    sweep(threads, coarse.lattice, centres,
          Gather<T>{conductances(), lattice.stride, lattice.origin, values.data(), sums.data()});
    std::fill(sums.begin() + coarse.lattice.size, sums.end(), 0);
    for (std::size_t i = 0; i < strays.size(); ++i)
      sums[strays[i].parent] += values[strays[i].node] = held[i];
  }

  /// Adds its parent's value to each live node's.
  void spread(const Threads& threads, Array<T>& values, const Network& coarse,
              const Array<T>& parents) const {
    const std::vector<T> held = set_strays_aside(values);
    sweep(threads, lattice, centres,
          Spread<T>{conductances(), values.data(), coarse.lattice.stride,
                    &parents[coarse.lattice.origin]});
    for (std::size_t i = 0; i < strays.size(); ++i)
      values[strays[i].node] = held[i] + parents[strays[i].parent];
  }

 private:
  template <class Visit>
  void for_link_ends(const T* x, const Visit& visit) const {
    for (const Link& link : links) {
      const T flow = link.weight * (x[link.low] - x[link.high]);
      if (link.low != ground) visit(link.low, flow);
      if (link.high != ground) visit(link.high, -flow);
    }
  }

  [[nodiscard]] std::vector<T> set_strays_aside(Array<T>& values) const {
    std::vector<T> held(strays.size());
    std::ranges::transform(strays, held.begin(), [&](const Stray& stray) {
      return std::exchange(values[stray.node], 0);
    });
    return held;
  }

  void share_rows(const Threads& threads) {
    const Index step = lattice.stride[1];
    const auto repeats = [&](const Array<T>& array, Index row) {
      return std::memcmp(&array[row], &array[row - step], (lattice.cells[0] + 1) * sizeof(T)) == 0;
    };
    row_start.resize(lattice.size / step);
    for (Index i = 0; i < std::ssize(row_start); ++i) row_start[i] = i * step;
    for_rows(threads, lattice, lattice.cells, [&](const Cell&, Index row) {
      bool same = repeats(inverse, row) && repeats(weight[0], row);
      for (int axis = 1; same && axis < lattice.dimensions; ++axis)
        same = repeats(weight[axis], row) && repeats(weight[axis], row + lattice.stride[axis]);
      if (same) row_start[row / step] = 0;
    });
    std::inclusive_scan(row_start.begin(), row_start.end(), row_start.begin(),
                        [](Index a, Index b) { return std::max(a, b); });
  }
};

}  // namespace vortica::grid
