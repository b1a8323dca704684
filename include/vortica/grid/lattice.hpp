#pragma once

// How a grid's values lie in memory. Inside the solver the axes are numbered from 0 to D - 1, the
// last is up, and lengths are in cells.

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "vortica/core/memory.hpp"
#include "vortica/core/vector.hpp"

namespace vortica::grid {

using Index = std::ptrdiff_t;
using Cell = Eigen::Array3i;   ///< In 2D its third number is 0.
using Place = Eigen::Array3d;  ///< Likewise. Cell i reaches from i to i + 1.

template <class Value>
using Array = std::vector<Value, LineAllocator<Value>>;

/// In place of an axis, for values at the centres of the cells and not on their faces.
inline constexpr int centres = -1;

/// Rows along the first axis, each on a cache line and with a margin all round. A cell shares its
/// index with its low faces, so the last face along an axis lies in the margin.
struct Lattice {
  static constexpr Index line = 16;  ///< The `float`s in a cache line, and in the widest register.

  int dimensions = 2;
  Cell cells = Cell::Ones();
  std::array<Index, 3> stride = {};
  Index origin = 0;
  Index size = 0;  ///< Of an array.

  Lattice() = default;
  Lattice(int axes, Cell counts) : dimensions(axes), cells(std::move(counts)) {
    const Index row = (cells[0] + 2 + line - 1) / line * line;
    stride = {1, row, row * (cells[1] + 3)};
    origin = 2 * row + (dimensions == 3 ? stride[2] : 0);
    size = stride[2] * (dimensions == 3 ? cells[2] + 3 : 1) + 4 * row;
  }

  [[nodiscard]] Index index(const Cell& cell) const {
    return origin + cell[0] + cell[1] * stride[1] + cell[2] * stride[2];
  }

  /// The cell, or the high margin, with this index.
  [[nodiscard]] Cell cell_at(Index at) const {
    at -= origin;
    return Eigen::Array<Index, 3, 1>(at % stride[1], at % stride[2] / stride[1], at / stride[2])
        .cast<int>();
  }

  /// One step along an axis; none for `centres`.
  [[nodiscard]] static Cell unit(int axis) { return (Cell(0, 1, 2) == axis).cast<int>(); }
  /// One step along every axis.
  [[nodiscard]] Cell diagonal() const { return (Cell(0, 1, 2) < dimensions).cast<int>(); }

  /// How many values there are on the faces across an axis, or at the `centres`.
  [[nodiscard]] Cell extent(int axis) const { return cells + unit(axis); }
  [[nodiscard]] Index count(int axis = centres) const { return extent(axis).cast<Index>().prod(); }

  /// Calls `visit(cell, index)` from `low` up to, but without, `high`, in the order of memory.
  template <class Visit>
  void for_each(const Cell& low, const Cell& high, const Visit& visit) const {
    for (int z = low[2]; z < high[2]; ++z) {
      for (int y = low[1]; y < high[1]; ++y) {
        const Index row = index({0, y, z});
        for (int x = low[0]; x < high[0]; ++x) visit(Cell(x, y, z), row + x);
      }
    }
  }

  /// Likewise, on the one layer that is at `layer` along `axis`.
  template <class Visit>
  void for_layer(int axis, int layer, const Cell& high, const Visit& visit) const {
    const Cell low = layer * unit(axis);
    for_each(low, (unit(axis) == 1).select(low + 1, high), visit);
  }

  /// The values without the margin.
  template <class Value>
  [[nodiscard]] std::vector<Value> pack(const Array<Value>& array, int axis = centres) const {
    std::vector<Value> values;
    values.reserve(count(axis));
    for_layer(0, 0, extent(axis), [&](const Cell&, Index row) {
      values.insert(values.end(), &array[row], &array[row] + extent(axis)[0]);
    });
    return values;
  }

  template <class Value>
  void unpack(std::span<const Value> values, Array<Value>& array, int axis = centres) const {
    auto next = values.begin();
    for_each(Cell::Zero(), extent(axis), [&](const Cell&, Index at) { array[at] = *next++; });
  }
};

/// The corners of a square or cube of values are numbered so that bit `a` is the side along axis
/// `a`.
constexpr Index corner_offset(const std::array<Index, 3>& stride, unsigned corner) {
  return (corner & 1U) + (corner >> 1U & 1U) * stride[1] + (corner >> 2U) * stride[2];
}

/// The set of corners that can be reached from one, as bits. `edges[a]` has the bit of each corner
/// that is joined to the next along axis `a`.
constexpr unsigned connected_corners(unsigned from, const std::array<unsigned, 3>& edges) {
  constexpr std::array low_sides{0x55U, 0x33U, 0x0fU};
  unsigned reached = 1U << from;
  for (unsigned before = 0; reached != before;) {
    before = reached;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const unsigned joined = edges[axis] & low_sides[axis];
      reached |= (reached & joined) << (1U << axis) | (reached >> (1U << axis) & joined);
    }
  }
  return reached;
}

/// Two or three numbers along the grid's axes, and `otherwise` if there are none.
template <class Number>
Eigen::Array<Number, 3, 1> along_axes(const std::vector<Number>& numbers,
                                      Eigen::Array<Number, 3, 1> otherwise = {0, 0, 0}) {
  std::ranges::copy(numbers, otherwise.begin());
  return otherwise;
}

}  // namespace vortica::grid
