#pragma once

// Runs a kernel over a lattice, on threads and in SIMD registers.
//
// A kernel is a struct of arrays and numbers with the formula `operator()(Spot<P, D>&)`. `P` is the
// lane type (core/lanes.hpp), and `D` the number of dimensions. src/simd/grid_dispatch.cpp compiles
// each for every instruction set. None writes outside the extent that it is run on, and none reads
// its neighbours from an array that it writes.

#include <tuple>

#include "vortica/core/lanes.hpp"
#include "vortica/core/threads.hpp"
#include "vortica/grid/lattice.hpp"

namespace vortica::grid {

/// Sums and maxima, whose meaning each kernel gives.
template <class V>
struct Tally {
  std::array<V, 3> sum{V(0), V(0), V(0)};
  std::array<V, 2> peak{V(0), V(0)};
};

/// A register's worth of neighbours along a row.
template <class P, int D>
struct Spot {
  using T = typename P::Scalar;
  static constexpr int width = P::width;

  std::array<Index, 3> stride;
  std::array<int, 3> cell = {};  ///< Of the first lane.
  Index at = 0;
  Index row = 0;      ///< `at / stride[1]`
  int remaining = 0;  ///< Lanes past this many lie beyond the extent.
  Tally<P> tally = {};

  VORTICA_FORMULA P operator()(const T* array, Index offset = 0) const {
    return P::load(array + at + offset);
  }

  VORTICA_FORMULA P operator()(const std::uint8_t* array, Index offset = 0) const {
    return P::load_bytes(array + at + offset);
  }

  [[nodiscard]] VORTICA_FORMULA auto inside() const {
    return P::iota() < P(static_cast<T>(remaining));
  }

  /// The value, with zero in the lanes beyond the extent.
  [[nodiscard]] VORTICA_FORMULA P only_inside(const P& value) const {
    return remaining >= width ? value : choose(inside(), value, P(0));
  }

  VORTICA_FORMULA void put(T* array, const P& value) const {
    (remaining >= width ? value : choose(inside(), value, (*this)(array))).store(array + at);
  }

  /// Each lane's number along an axis.
  [[nodiscard]] VORTICA_FORMULA P place(int axis) const {
    const P first(static_cast<T>(cell[axis]));
    return axis == 0 ? first + P::iota() : first;
  }

  /// Adds to the sum of squares and the largest magnitude with this number.
  VORTICA_FORMULA void measure(int number, const P& value) {
    tally.sum[number] = mul_add(value, value, tally.sum[number]);
    tally.peak[number] = greater(tally.peak[number], magnitude(value));
  }
};

/// The rows of one task.
struct Band {
  const Lattice& lattice;
  Cell extent;
  Index first_row;
  Index end_row;
};

template <class P, int D, class Kernel>
VORTICA_FORMULA Tally<double> sweep_band(const Kernel& shared, const Band& band) {
  const Kernel kernel = shared;  // The compiler then knows that no store changes it.
  const int length = band.extent[0];
  const int rows = band.extent[1];
  const Index origin = band.lattice.origin;
  Spot<P, D> spot{band.lattice.stride};
  spot.cell = {0, static_cast<int>(band.first_row % rows), static_cast<int>(band.first_row / rows)};
  for (Index left = band.end_row - band.first_row; left > 0; --left) {
    spot.at = origin + spot.cell[1] * spot.stride[1] + spot.cell[2] * spot.stride[2];
    spot.row = spot.at / spot.stride[1];
    for (spot.cell[0] = 0; spot.cell[0] < length;
         spot.cell[0] += spot.width, spot.at += spot.width) {
      spot.remaining = length - spot.cell[0];
      kernel(spot);
    }
    if (++spot.cell[1] == rows) spot.cell = {0, 0, spot.cell[2] + 1};
  }
  const Tally<P>& tally = spot.tally;
  return {{tally.sum[0].sum(), tally.sum[1].sum(), tally.sum[2].sum()},
          {tally.peak[0].highest(), tally.peak[1].highest()}};
}

// clang-format off
template <Real T> struct Carry;       // advection.hpp
template <Real T> struct Correct;
template <Real T> struct Burn;        // combustion.hpp
template <Real T> struct Curl;        // forces.hpp
template <Real T> struct Confine;
template <Real T> struct Accelerate;
template <Real T> struct Diffuse;     // viscosity.hpp
template <Real T> struct Combine;     // network.hpp
template <Real T> struct Relax;
template <Real T> struct Drain;
template <Real T> struct Gather;
template <Real T> struct Spread;
template <Real T> struct Descend;     // projection.hpp
template <Real T> struct Diverge;
template <Real T> struct Deflect;
// clang-format on

template <class Kernel>
using Loop = Tally<double> (*)(const Kernel&, const Band&);

template <Real T, template <class> class... Kernel>
using LoopsOf = std::tuple<Loop<Kernel<T>>...>;

template <Real T>
using Loops = LoopsOf<T, Carry, Correct, Burn, Curl, Confine, Accelerate, Diffuse, Combine, Relax,
                      Drain, Gather, Spread, Descend, Diverge, Deflect>;

/// For the best instruction set of this processor.
template <Real T>
const Loops<T>& loops(int dimensions);
template <>
const Loops<float>& loops<float>(int dimensions);
template <>
const Loops<double>& loops<double>(int dimensions);

/// Calls `task(band)` on bands of rows, and returns what each call did, in their order. They depend
/// on the extent alone, so sums have the same bits on any number of threads.
template <class Task>
auto for_bands(const Threads& threads, const Lattice& lattice, const Cell& extent,
               const Task& task) {
  constexpr Index cells_in_band = 16384;
  const Index rows = Index{extent[1]} * extent[2];
  const Index most = std::max<Index>(cells_in_band / std::max<Index>(extent[0], Lattice::line), 1);
  std::vector<decltype(task(std::declval<Band>()))> results((rows + most - 1) / most);
  const Index bands = std::ssize(results);
  threads.for_each(results.size(), [&](std::size_t number) {
    const auto i = static_cast<Index>(number);
    results[i] = task(Band{lattice, extent, rows * i / bands, rows * (i + 1) / bands});
  });
  return results;
}

/// Calls `visit(first cell, its index)` for each row, on the threads.
template <class Visit>
void for_rows(const Threads& threads, const Lattice& lattice, const Cell& extent,
              const Visit& visit) {
  for_bands(threads, lattice, extent, [&](const Band& band) {
    for (Index row = band.first_row; row < band.end_row; ++row) {
      const Cell first(0, static_cast<int>(row % extent[1]), static_cast<int>(row / extent[1]));
      visit(first, lattice.index(first));
    }
    return 0;
  });
}

/// Runs the kernel on the faces across `axis`, or at the `centres`.
template <template <class> class Kernel, Real T>
Tally<double> sweep(const Threads& threads, const Lattice& lattice, int axis,
                    const Kernel<T>& kernel) {
  const Loop<Kernel<T>> loop = std::get<Loop<Kernel<T>>>(loops<T>(lattice.dimensions));
  const auto task = [&](const Band& band) { return loop(kernel, band); };
  Tally<double> total;
  for (const Tally<double>& part : for_bands(threads, lattice, lattice.extent(axis), task)) {
    for (int i = 0; i < 3; ++i) total.sum[i] += part.sum[i];
    for (int i = 0; i < 2; ++i) total.peak[i] = std::max(total.peak[i], part.peak[i]);
  }
  return total;
}

}  // namespace vortica::grid
