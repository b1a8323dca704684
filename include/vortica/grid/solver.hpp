#pragma once

// Stable fluids (Stam 1999). `GridSimulation` is the way in.

#include "vortica/core/stopwatch.hpp"
#include "vortica/grid/advection.hpp"
#include "vortica/grid/combustion.hpp"
#include "vortica/grid/forces.hpp"
#include "vortica/grid/projection.hpp"
#include "vortica/grid/sides.hpp"
#include "vortica/grid/solids.hpp"
#include "vortica/grid/sources.hpp"
#include "vortica/grid/viscosity.hpp"

namespace vortica::grid {

template <Real T>
class Solver {
 public:
  /// The state is valid, but its arrays and its solids may be empty, for a fresh start.
  Solver(const GridState<T>& state, int thread_limit)
      : scene(state.scene),
        moment{state.run, state.step_count},
        carried_steps(state.carried_steps),
        threads(thread_limit),
        obstacles(scene),
        fields(obstacles.lattice),
        solids(scene, state.solids, obstacles) {
    for (const GridSource& source : state.sources) springs.emplace_back(source, scene);
    multigrid_.rebuild(threads, obstacles);
    line_sides(scene, fields);
    scene.for_each_side([&](int, int, Boundary, const GridSide& side) {
      fields.present[density] |= side.density != 0;
      fields.present[temperature] |= side.temperature != 0;
      fields.present[fuel] |= side.fuel != 0;
    });
    if (state.impulse.empty()) return;
    for (int i = 0; i < 3; ++i) set_scalar(i, state.scalars[i]);
    for (int axis = 0; axis < scene.dimensions(); ++axis)
      fields.lattice.template unpack<T>(state.velocity[axis], fields.velocity[axis], axis);
    fields.lattice.template unpack<T>(state.impulse, fields.impulse);
  }

  GridReport step() {
    GridReport report;
    Stopwatch watch;
    report.cells_per_step = Advector(scene, threads, obstacles, fields).advect();
    report.advection_time = watch.lap();
    if (solids.move(scene, time(), obstacles, fields)) multigrid_.rebuild(threads, obstacles);
    report.solid_time = watch.lap();
    burn(scene, threads, fields);
    feed_sources();
    report.source_time = watch.lap();
    apply_forces(scene, threads, obstacles, fields);
    const bool pushed = drive_boundaries();
    diffuse(scene, threads, obstacles, fields);
    report.force_time = watch.lap();
    static_cast<ProjectionReport&>(report) =
        Projection(scene, threads, multigrid_, fields, pushed || fields.expanding).project();
    report.projection_time = watch.lap();
    ++moment.step;
    return report;
  }

  /// A projection between steps, with the solids at rest and nothing expanding.
  ProjectionReport project() {
    for (int axis = 0; axis < scene.dimensions(); ++axis) {
      sweep(threads, fields.lattice, axis, Accelerate<T>(fields.velocity[axis], obstacles, axis));
    }
    std::ranges::fill(fields.expansion, 0);
    fields.outflow = 0;
    const ProjectionReport report =
        Projection(scene, threads, multigrid_, fields, blow_in(scene, obstacles, fields)).project();
    std::ranges::fill(fields.impulse, 0);  // It was a jolt, which the next step must not prolong.
    return report;
  }

  /// Solids take none of it.
  void set_scalar(int which, std::span<const T> values) {
    auto next = values.begin();
    fields.lattice.for_each(Cell::Zero(), fields.lattice.cells, [&](const Cell&, Index at) {
      fields.scalars[which][at] = obstacles.matter[at] == air ? *next : 0;
      fields.present[which] |= *next++ != 0;
    });
  }

  [[nodiscard]] double time() const { return static_cast<double>(moment.step) * scene.dt; }

  GridScene scene;
  Moment moment;
  double carried_steps;
  Threads threads;
  Obstacles obstacles;
  Air<T> fields;
  Solids<T> solids;
  std::vector<Spring> springs;
  std::optional<std::string> failure;

 private:
  void feed_sources() {
    for (const Spring& spring : springs) spring.feed(scene, time(), obstacles, fields);
    std::erase_if(springs, [&](const Spring& spring) { return spring.end() <= time() + scene.dt; });
  }

  /// Returns whether any inflow or solid pushes the air.
  bool drive_boundaries() {
    solids.push(fields);
    return blow_in(scene, obstacles, fields) || solids.any_moving();
  }

  Multigrid<T> multigrid_;
};

}  // namespace vortica::grid
