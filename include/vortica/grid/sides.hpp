#pragma once

// What the sides of a grid do to its velocity.

#include "vortica/grid/air.hpp"
#include "vortica/grid/obstacles.hpp"

namespace vortica::grid {

/// Puts each side's velocity along itself in the margin, where no kernel changes it.
template <Real T>
void line_sides(const GridScene& scene, Air<T>& fields) {
  const Lattice& lattice = fields.lattice;
  scene.for_each_side([&](int axis, int end, Boundary, const GridSide& side) {
    for (int along = 0; along < std::ssize(side.velocity); ++along) {
      if (along == axis) continue;
      lattice.for_layer(axis, end == 0 ? -1 : lattice.cells[axis], lattice.extent(along),
                        [&](const Cell&, Index at) {
                          fields.velocity[along][at] = fields.spare_velocity[along][at] =
                              static_cast<T>(side.velocity[along]);
                        });
    }
  });
}

/// Sets the flow through the inflows, where no solid blocks them. Returns whether there are any.
template <Real T>
bool blow_in(const GridScene& scene, const Obstacles& obstacles, Air<T>& fields) {
  const Lattice& lattice = fields.lattice;
  bool any = false;
  scene.for_each_side([&](int axis, int end, Boundary boundary, const GridSide& side) {
    if (boundary != Boundary::inflow) return;
    any = true;
    lattice.for_layer(axis, end * (lattice.cells[axis] - 1), lattice.cells,
                      [&](const Cell&, Index at) {
                        if (obstacles.matter[at] != air) return;
                        fields.velocity[axis][at + end * lattice.stride[axis]] =
                            static_cast<T>(side.velocity[axis]);
                      });
  });
  return any;
}

}  // namespace vortica::grid
