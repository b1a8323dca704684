#pragma once

#include <cstdint>

#include "vortica/grid/footprint.hpp"
#include "vortica/grid/sweep.hpp"

namespace vortica::grid {

/// What fills a cell. The first three are also how hard it grips the air that slides past: a rough
/// surface is half as far away as the next air would be.
enum Matter : std::uint8_t { slippery, air, rough, outside };

constexpr Matter matter_of(Boundary boundary) {
  if (boundary == Boundary::open) return outside;
  return boundary == Boundary::free_slip ? slippery : rough;
}

/// Whether pressure drives air through the face between two cells.
constexpr bool is_open(std::uint8_t low, std::uint8_t high) {
  static_assert(air * air == 1 && air * outside == 3);
  return low * high == 1 || low * high == 3;
}

/// The same for the faces of a spot.
template <class P, int D>
VORTICA_FORMULA auto open_faces(const Spot<P, D>& spot, const std::uint8_t* matter, int axis) {
  return magnitude(mul_sub(spot(matter), spot(matter, -spot.stride[axis]), P(2))) == P(1);
}

/// Where the air is not: the sides, which fill the margin, and the solids.
struct Obstacles {
  explicit Obstacles(const GridScene& scene)
      : lattice(lattice_of(scene)), matter(lattice.size, slippery) {
    lattice.for_each(Cell::Zero(), lattice.cells, [&](const Cell&, Index at) { matter[at] = air; });
    scene.for_each_side([&](int axis, int end, Boundary boundary, const GridSide&) {
      lattice.for_layer(axis, end == 0 ? -1 : lattice.cells[axis], lattice.cells,
                        [&](const Cell&, Index at) { matter[at] = matter_of(boundary); });
    });
  }

  Lattice lattice;
  Array<std::uint8_t> matter;
  /// How many cells the nearest solid is away, up to `far`, with a diagonal step counted as one.
  /// It is empty in a scene without solids.
  Array<std::uint8_t> clearance;

  [[nodiscard]] const std::uint8_t* clearance_or_null() const {
    return clearance.empty() ? nullptr : clearance.data();
  }

  /// Spreads the distance along the rows, then from row to row, and then from layer to layer.
  void measure_clearance() {
    clearance.assign(lattice.size, far);
    const Cell extent = lattice.cells + lattice.diagonal();
    lattice.for_layer(0, 0, lattice.cells, [&](const Cell&, Index row) { clear_along(row); });
    for (int axis = 1; axis < lattice.dimensions; ++axis) {
      for (const int way : {1, -1}) {
        for (int step = 1; step < extent[axis]; ++step) {
          const int layer = way > 0 ? step : extent[axis] - 1 - step;
          lattice.for_layer(
              axis, layer, Cell(1, extent[1], extent[2]), [&](const Cell&, Index row) {
                for (int beside = 1 - axis; beside < axis; ++beside)
                  clear_from(row, row - way * lattice.stride[axis] + beside * lattice.stride[1]);
              });
        }
      }
    }
  }

 private:
  static constexpr std::uint8_t far = 254;

  void clear_along(Index row) {
    const Index length = lattice.cells[0];
    if (std::count(&matter[row], &matter[row + length], air) == length) return;
    const auto after = [&](Index at) { return std::min<int>(clearance[at] + 1, far); };
    for (Index at = row; at <= row + length; ++at)
      clearance[at] = at < row + length && matter[at] != air ? 0 : after(at - 1);
    for (Index at = row + length - 1; at >= row; --at)
      clearance[at] = std::min<int>(clearance[at], after(at + 1));
  }

  void clear_from(Index row, Index other_row) {
    std::uint8_t* to = &clearance[row];
    const std::uint8_t* from = &clearance[other_row];
    for (int x = 0, end = lattice.cells[0]; x <= end; ++x)
      to[x] = std::min<std::uint8_t>(to[x], std::min({from[x - 1], from[x + 1], from[x]}) + 1);
  }
};

}  // namespace vortica::grid
