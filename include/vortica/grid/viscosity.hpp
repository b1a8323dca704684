#pragma once

// Viscosity by Runge-Kutta-Legendre stages (Meyer, Balsara and Aslam 2014). One stage is a plain
// explicit step, and s stages are stable for a step s (s + 1) / 2 times as long.

#include <cmath>

#include "vortica/grid/air.hpp"
#include "vortica/grid/obstacles.hpp"
#include "vortica/grid/sweep.hpp"

namespace vortica::grid {

/// One stage, written over the stage before last. Closed faces keep their velocity.
template <Real T>
struct Diffuse {
  const T* last;
  T* before;
  const std::uint8_t* matter;
  int face_axis;
  T momentum;  ///< The share of the last stage's change that goes on.
  T gain;

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    const Index behind = -spot.stride[face_axis];
    const P u = spot(last);
    P pull(0);
    VORTICA_UNROLL
    for (int side = 0; side < 2 * D; ++side) {
      const Index step = (side % 2 == 0 ? -1 : 1) * spot.stride[side / 2];
      const P hold = side / 2 == face_axis ? grip(spot, side % 2 == 0 ? behind : 0)
                                           : lesser(grip(spot, step), grip(spot, step + behind));
      pull = mul_add(hold, spot(last, step) - u, pull);
    }
    const P change = mul_add(P(momentum), u - spot(before), P(gain) * pull);
    spot.put(before, choose(open_faces(spot, matter, face_axis), u + change, u));
  }

  template <class P, int D>
  [[nodiscard]] VORTICA_FORMULA P grip(const Spot<P, D>& spot, Index offset) const {
    return choose(spot(matter, offset) < P(outside), spot(matter, offset), P(0));
  }
};

template <Real T>
void diffuse(const GridScene& scene, const Threads& threads, const Obstacles& obstacles,
             Air<T>& fields) {
  if (scene.viscosity == 0) return;
  const double spread = scene.viscosity * scene.dt / (scene.cell_size() * scene.cell_size());
  // No mode decays faster than 4 D spread. The margin keeps the fastest from only changing sign.
  const double stiffness = 1.25 * 4 * scene.dimensions() * spread;
  const int stages = std::max(static_cast<int>(std::ceil(std::sqrt(stiffness + 0.25) - 0.5)), 1);
  for (int axis = 0; axis < scene.dimensions(); ++axis) {
    for (int stage = 1; stage <= stages; ++stage) {
      const double momentum = (stage - 1.0) / stage;
      const double gain = (1 + momentum) * spread * 2 / (stages * (stages + 1.0));
      sweep(threads, fields.lattice, axis,
            Diffuse<T>{fields.velocity[axis].data(), fields.spare_velocity[axis].data(),
                       obstacles.matter.data(), axis, static_cast<T>(momentum),
                       static_cast<T>(gain)});
      std::swap(fields.velocity[axis], fields.spare_velocity[axis]);
    }
  }
}

}  // namespace vortica::grid
