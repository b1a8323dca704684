#pragma once

// Weight, buoyancy and vorticity confinement (Fedkiw, Stam and Jensen 2001).

#include "vortica/grid/air.hpp"
#include "vortica/grid/obstacles.hpp"
#include "vortica/grid/sweep.hpp"

namespace vortica::grid {

/// Vorticity times the cell's size, at the centres. Part `i` turns axis `i` towards the next one,
/// so there is one part in 2D and three in 3D.
template <Real T>
struct Curl {
  std::array<const T*, 3> velocity;
  std::array<T*, 3> spin;
  T* strength;

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    P squares(0);
    VORTICA_UNROLL
    for (int a = 0; a < (D == 2 ? 1 : 3); ++a) {
      const int b = (a + 1) % D;
      const P part = P(0.25) * (slope(spot, b, a) - slope(spot, a, b));
      spot.put(spin[a], part);
      squares = mul_add(part, part, squares);
    }
    spot.put(strength, root(squares));
  }

  /// Four times the change of one component from cell to cell along another axis.
  template <class P, int D>
  [[nodiscard]] VORTICA_FORMULA P slope(const Spot<P, D>& spot, int component, int axis) const {
    const T* u = velocity[component];
    const Index face = spot.stride[component];
    const Index step = spot.stride[axis];
    return (spot(u, step) + spot(u, step + face)) - (spot(u, -step) + spot(u, face - step));
  }
};

/// Replaces the vorticity by the push around its peaks. There is none within two cells of a solid
/// or a side, whose own shear would count as a peak.
template <Real T>
struct Confine {
  std::array<T*, 3> spin;
  const T* strength;
  const std::uint8_t* clearance;
  std::array<T, 3> cells;
  T gain;

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    std::array<P, D> uphill;
    std::array<P, D> push;
    P squares(0);
    P room = clearance == nullptr ? P(3) : spot(clearance);
    VORTICA_UNROLL
    for (int axis = 0; axis < D; ++axis) {
      uphill[axis] = spot(strength, spot.stride[axis]) - spot(strength, -spot.stride[axis]);
      squares = mul_add(uphill[axis], uphill[axis], squares);
      room = lesser(room, lesser(spot.place(axis) + P(1), P(cells[axis]) - spot.place(axis)));
      push[axis] = P(0);
    }
    VORTICA_UNROLL
    for (int a = 0; a < (D == 2 ? 1 : 3); ++a) {
      const int b = (a + 1) % D;
      push[a] = mul_add(uphill[b], spot(spin[a]), push[a]);
      push[b] = sub_mul(push[b], uphill[a], spot(spin[a]));
    }
    // Where vorticity is even, the way uphill is only rounding.
    const P level = mul_add(P(1e-3), spot(strength), P(1e-18));
    const P scale = choose(P(2) < room, quotient(P(gain), root(squares) + level), P(0));
    VORTICA_UNROLL
    for (int axis = 0; axis < D; ++axis) spot.put(spin[axis], scale * push[axis]);
  }
};

/// Adds to each open face a weighted sum of the cells on its two sides. Closed faces stop.
template <Real T>
struct Accelerate {
  struct Term {
    const T* values;
    T below;
    T above;
  };

  Accelerate(Array<T>& velocity, const Obstacles& obstacles, int face_axis)
      : from(velocity.data()),
        to(velocity.data()),
        matter(obstacles.matter.data()),
        axis(face_axis) {}

  void add(const Array<T>& values, double below, double above) {
    if (above != 0)
      terms.at(count++) = {values.data(), static_cast<T>(below), static_cast<T>(above)};
  }

  /// The weight of plain air is borne by a pressure that moves nothing, so both are left out.
  void add_buoyancy(const GridScene& scene, const Air<T>& fields, double seconds) {
    if (axis != scene.dimensions() - 1) return;
    const double heavy = -scene.gravity * seconds * scene.smoke_weight / 2;
    const double hot = scene.gravity * seconds / scene.air_temperature / 2;
    if (fields.present[density]) add(fields.scalars[density], heavy, heavy);
    if (fields.present[temperature]) add(fields.scalars[temperature], hot, hot);
  }

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    P u = spot(from);
    for (int i = 0; i < count; ++i) {
      const Term& term = terms[i];
      u = u + mul_add(P(term.below), spot(term.values, -spot.stride[axis]),
                      P(term.above) * spot(term.values));
    }
    spot.put(to, choose(open_faces(spot, matter, axis), u, from == to ? P(0) : spot(from)));
  }

  const T* from;
  T* to;  ///< If it is another array, closed faces are copied.
  const std::uint8_t* matter;
  int axis;
  std::array<Term, 3> terms = {};
  int count = 0;
};

/// Past this share of the vorticity in one step, confinement could outgrow what advection loses.
inline constexpr double most_confinement = 0.25;

template <Real T>
void apply_forces(const GridScene& scene, const Threads& threads, const Obstacles& obstacles,
                  Air<T>& fields) {
  const Lattice& lattice = fields.lattice;
  const std::array push{fields.spare[0].data(), fields.spare[1].data(), fields.spare[2].data()};
  if (scene.confinement > 0) {
    T* strength = fields.spare[3].data();
    const Eigen::Array<T, 3, 1> cells = lattice.cells.cast<T>();
    sweep(threads, lattice, centres, Curl<T>{fields.velocities(), push, strength});
    sweep(threads, lattice, centres,
          Confine<T>{push,
                     strength,
                     obstacles.clearance_or_null(),
                     {cells[0], cells[1], cells[2]},
                     static_cast<T>(std::min(scene.confinement * scene.dt, most_confinement))});
  }
  for (int axis = 0; axis < lattice.dimensions; ++axis) {
    Accelerate<T> kernel(fields.velocity[axis], obstacles, axis);
    if (scene.confinement > 0) kernel.add(fields.spare[axis], 0.5, 0.5);
    kernel.add_buoyancy(scene, fields, scene.dt);
    sweep(threads, lattice, axis, kernel);
  }
}

}  // namespace vortica::grid
