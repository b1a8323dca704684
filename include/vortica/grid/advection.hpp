#pragma once

// Semi-Lagrangian advection (Stam 1999), and MacCormack's correction of it (Selle et al. 2008).

#include <cmath>
#include <limits>

#include "vortica/grid/air.hpp"
#include "vortica/grid/detour.hpp"
#include "vortica/grid/forces.hpp"
#include "vortica/grid/reach.hpp"

namespace vortica::grid {

/// A field on its way through a step.
template <Real T>
struct Cargo {
  const T* from = nullptr;
  T* guess = nullptr;                           ///< The semi-Lagrangian result.
  T* to = nullptr;                              ///< The corrected one.
  T kept = 1;                                   ///< The share that does not fade.
  std::array<std::array<T, 2>, 3> beyond = {};  ///< Its value past each side.
};

/// The paths that end on the faces across one axis, or at the centres.
template <Real T>
struct Route {
  const Obstacles* obstacles;
  const std::uint8_t* clearance;
  std::array<const T*, 3> velocity;
  int face_axis;
  T cells_per_speed;
  std::array<T, 3> last = {};
  std::array<std::array<bool, 2>, 3> passable = {};
  std::array<Cargo<T>, 3> cargo = {};
  int count = 0;

  /// How far the air goes in a step, in cells.
  template <class P, int D>
  [[nodiscard]] VORTICA_FORMULA std::array<P, D> travel(const Spot<P, D>& spot) const {
    std::array<P, D> cells;
    VORTICA_UNROLL
    for (int axis = 0; axis < D; ++axis) {
      const T* u = velocity[axis];
      const Index ahead = spot.stride[axis];
      if (axis == face_axis) {
        cells[axis] = P(cells_per_speed) * spot(u);
      } else if (face_axis == centres) {
        cells[axis] = P(cells_per_speed / 2) * (spot(u) + spot(u, ahead));
      } else {
        const Index behind = -spot.stride[face_axis];
        cells[axis] = P(cells_per_speed / 4) *
                      ((spot(u) + spot(u, ahead)) + (spot(u, behind) + spot(u, behind + ahead)));
      }
    }
    return cells;
  }

  /// The lanes in which interpolation, either way along the path, might touch a solid.
  template <class P, int D>
  [[nodiscard]] VORTICA_FORMULA auto near_solid(const Spot<P, D>& spot, const P& furthest) const {
    return spot(clearance) < furthest + P(1.001);
  }
};

template <class P, std::size_t D>
VORTICA_FORMULA P longest(const std::array<P, D>& travel) {
  P most = magnitude(travel[0]);
  VORTICA_UNROLL
  for (std::size_t axis = 1; axis < D; ++axis) most = greater(most, magnitude(travel[axis]));
  return most;
}

/// Mixes in the air from beyond a side, for a path that starts `overshoot` cells past the last
/// value.
template <class V>
VORTICA_FORMULA V let_in(const V& value, const V& beyond, const V& overshoot) {
  using namespace lanes;
  return mul_add(lesser(greater(overshoot, V(0)), V(1)), beyond - value, value);
}

/// Zero for what is so small that it would soon be denormal, and slow.
template <class P>
VORTICA_FORMULA P flush(const P& value) {
  return choose(magnitude(value) < P(1e-18), P(0), value);
}

/// Fetches each value from where its air was a step ago. Solids keep theirs. Peak 0 is the longest
/// path, in cells.
template <Real T>
struct Carry {
  Route<T> route;

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    const std::array<P, D> travel = route.travel(spot);
    const P furthest = longest(travel);
    spot.tally.peak[0] = greater(spot.tally.peak[0], spot.only_inside(furthest));
    const Reach<P, D> back(spot, travel, -1, route.last);
    for (int i = 0; i < route.count; ++i) {
      const Cargo<T>& cargo = route.cargo[i];
      P value = back.between(back.corners(spot, cargo.from));
      VORTICA_UNROLL
      for (int axis = 0; axis < D; ++axis) {
        const P start = spot.place(axis) - travel[axis];
        if (route.passable[axis][0]) value = let_in(value, P(cargo.beyond[axis][0]), P(0) - start);
        if (route.passable[axis][1])
          value = let_in(value, P(cargo.beyond[axis][1]), start - P(route.last[axis]));
      }
      value = flush(P(cargo.kept) * value);
      if (route.clearance != nullptr)
        value = choose(P(0) < spot(route.clearance), value, spot(cargo.from));
      spot.put(cargo.guess, value);
    }
    if (route.clearance == nullptr) return;
    auto waiting =
        route.near_solid(spot, furthest) & (P(0) < spot(route.clearance)) & spot.inside();
    if (!any(waiting)) return;

    std::array<std::array<T, P::width>, D> of_lane;
    for (int axis = 0; axis < D; ++axis) travel[axis].store(of_lane[axis].data());
    while (any(waiting)) {
      const int lane = first_of(waiting);
      std::array<T, D> path;
      for (int axis = 0; axis < D; ++axis) path[axis] = -of_lane[axis][lane];
      go_round<D>(route, {spot.cell[0] + lane, spot.cell[1], spot.cell[2]}, spot.at + lane, path);
      waiting = waiting & (P(static_cast<T>(lane)) < P::iota());
    }
  }

  template <int D>
  VORTICA_APART static void go_round(const Route<T>& route, std::array<int, 3> cell, Index at,
                                     const std::array<T, D>& path) {
    const Obstacles& obstacles = *route.obstacles;
    const std::uint8_t* matter = &obstacles.matter[at];
    const Index behind = route.face_axis == centres ? 0 : obstacles.lattice.stride[route.face_axis];
    if (!is_open(matter[0], matter[-behind])) {  // A closed face keeps the solid's velocity.
      for (int i = 0; i < route.count; ++i) route.cargo[i].guess[at] = route.cargo[i].from[at];
      return;
    }
    const Detour<T, D> detour(obstacles, route.face_axis, cell, path);
    for (int i = 0; i < route.count; ++i) {
      const Cargo<T>& cargo = route.cargo[i];
      T value = detour(obstacles.lattice, cargo.from);
      for (int side = 0; side < 2 * D; ++side) {
        if (!route.passable[side / 2][side % 2]) continue;
        value =
            let_in(value, cargo.beyond[side / 2][side % 2], detour.overshoot[side / 2][side % 2]);
      }
      cargo.guess[at] = cargo.kept * value;
    }
  }
};

/// Carries the guess back, and takes off half of what the round trip lost. The result stays within
/// the values that the guess came from. Paths near a solid or through a side keep the guess.
/// A velocity gives back its lead (see `Advector::lead`).
template <Real T>
struct Correct {
  Route<T> route;

  template <class P, int D>
  VORTICA_FORMULA void operator()(Spot<P, D>& spot) const {
    const std::array<P, D> travel = route.travel(spot);
    auto plain = route.clearance == nullptr ? P(1) < P(0) : route.near_solid(spot, longest(travel));
    VORTICA_UNROLL
    for (int axis = 0; axis < D; ++axis) {
      const P length = magnitude(travel[axis]);
      if (route.passable[axis][0]) plain = plain | (spot.place(axis) < length);
      if (route.passable[axis][1])
        plain = plain | (P(route.last[axis]) - spot.place(axis) < length);
    }
    const Reach<P, D> back(spot, travel, -1, route.last);
    const Reach<P, D> ahead(spot, travel, 1, route.last);
    for (int i = 0; i < route.count; ++i) {
      const Cargo<T>& cargo = route.cargo[i];
      const auto origins = back.corners(spot, cargo.from);
      P low = origins[0];
      P high = origins[0];
      VORTICA_UNROLL
      for (std::size_t corner = 1; corner < origins.size(); ++corner) {
        low = lesser(low, origins[corner]);
        high = greater(high, origins[corner]);
      }
      const P returned = ahead.between(ahead.corners(spot, cargo.guess));
      const P better = mul_add(P(0.5), spot(cargo.from) - returned, spot(cargo.guess));
      const P limited = choose(plain, spot(cargo.guess), lesser(greater(better, low), high));
      const P lead = route.face_axis == centres
                         ? P(0)
                         : spot(cargo.from) - spot(route.velocity[route.face_axis]);
      spot.put(cargo.to, flush(mul_sub(P(cargo.kept), limited, lead)));
    }
  }
};

/// Moves the air's velocity, and all that it carries, through a step.
template <Real T>
class Advector {
 public:
  Advector(const GridScene& scene, const Threads& threads, const Obstacles& obstacles,
           Air<T>& fields)
      : scene_(scene), threads_(threads), obstacles_(obstacles), fields_(fields) {}

  /// Returns the longest path along any axis, in cells.
  double advect() {
    for (int axis = 0; axis < scene_.dimensions(); ++axis) {
      Route<T> route = route_to(axis);
      add(route, {lead(axis), fields_.guess.data(), fields_.spare_velocity[axis].data()},
          [&](const GridSide& side) { return along_axes(side.velocity)[axis]; });
      follow(route);
    }
    move_scalars();
    std::swap(fields_.velocity, fields_.spare_velocity);
    return longest_;
  }

 private:
  /// Air feels pressure and buoyancy all along its path. Were they added only at its end, every
  /// vortex would lose speed in proportion to dt. So it sets out with half of the last step's push.
  const T* lead(int axis) {
    if (scene_.advection != Advection::maccormack) return fields_.velocity[axis].data();
    Accelerate<T> kernel(fields_.velocity[axis], obstacles_, axis);
    kernel.to = fields_.midway.data();
    kernel.add(fields_.impulse, 0.5, -0.5);
    kernel.add_buoyancy(scene_, fields_, scene_.dt / 2);
    sweep(threads_, fields_.lattice, axis, kernel);
    return kernel.to;
  }

  void move_scalars() {
    Route<T> route = route_to(centres);
    const std::array guesses{&fields_.guess, &fields_.midway, &fields_.spare[3]};
    const std::array fading{scene_.dissipation, scene_.cooling, 0.0};
    for (std::size_t i = 0; i < fields_.scalars.size(); ++i) {
      if (!fields_.present[i]) continue;
      std::swap(fields_.scalars[i], fields_.spare[i]);
      add(route,
          {fields_.spare[i].data(), guesses[i]->data(), fields_.scalars[i].data(),
           static_cast<T>(std::exp(-fading[i] * scene_.dt))},
          [&](const GridSide& side) {
            return std::array{side.density, side.temperature, side.fuel}[i];
          });
    }
    if (route.count > 0) follow(route);
  }

  [[nodiscard]] Route<T> route_to(int face_axis) const {
    Route<T> route{&obstacles_, obstacles_.clearance_or_null(), fields_.velocities(), face_axis,
                   static_cast<T>(scene_.dt / scene_.cell_size())};
    for (int axis = 0; axis < scene_.dimensions(); ++axis)
      route.last[axis] = static_cast<T>(fields_.lattice.extent(face_axis)[axis] - 1);
    scene_.for_each_side([&](int axis, int end, Boundary boundary, const GridSide&) {
      route.passable[axis][end] = !is_wall(boundary);
    });
    return route;
  }

  template <class Beyond>
  void add(Route<T>& route, Cargo<T> cargo, const Beyond& beyond) const {
    scene_.for_each_side([&](int axis, int end, Boundary, const GridSide& side) {
      cargo.beyond[axis][end] = static_cast<T>(beyond(side));
    });
    route.cargo[route.count++] = cargo;
  }

  void follow(const Route<T>& route) {
    const bool corrected = scene_.advection == Advection::maccormack;
    Route<T> first = route;
    for (Cargo<T>& cargo : first.cargo) {
      if (corrected) {
        cargo.kept = 1;
      } else {
        cargo.guess = cargo.to;
      }
    }
    const Lattice& lattice = fields_.lattice;
    longest_ =
        std::max(longest_, sweep(threads_, lattice, route.face_axis, Carry<T>{first}).peak[0]);
    if (corrected) sweep(threads_, lattice, route.face_axis, Correct<T>{route});
  }

  const GridScene& scene_;
  const Threads& threads_;
  const Obstacles& obstacles_;
  Air<T>& fields_;
  double longest_ = 0;
};

}  // namespace vortica::grid
