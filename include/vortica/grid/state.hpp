#pragma once

#include "vortica/core/clock.hpp"
#include "vortica/grid/lattice.hpp"
#include "vortica/grid/scene.hpp"

namespace vortica {

/// Where a solid has got to, in m from where its scene put it.
struct SolidPlace {
  Coordinates shift = {};
  Coordinates goal = {};  ///< The shift that the next step must reach, if one is asked for.

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("shift", self.shift, Range{-1e30, 1e30});
    visit("goal", self.goal, Range{-1e30, 1e30});
  }
};

/// Everything that a grid's next step depends on. Its arrays are as `GridSimulation::field` gives.
template <Real T>
struct GridState {
  GridScene scene;
  std::uint64_t run = 0;  ///< From the first scene and the precision; it marks the run's frames.
  std::int64_t step_count = 0;
  double carried_steps = 0;              ///< What `advance` has left over.
  std::vector<GridSource> sources = {};  ///< Those that have not ended, explosions among them.
  std::vector<SolidPlace> solids = {};
  std::array<std::vector<T>, 3> scalars = {};   ///< Density, temperature and fuel.
  std::array<std::vector<T>, 3> velocity = {};  ///< On the faces. The third is empty in 2D.
  std::vector<T> impulse = {};                  ///< The pressure, times dt over the cell's size.

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("scene", self.scene);
    visit("run", self.run);
    visit("step_count", self.step_count);
    visit("carried_steps", self.carried_steps);
    visit("sources", self.sources);
    visit("solids", self.solids);
    for (std::size_t i = 0; i < 3; ++i) {
      visit(std::array{"density", "temperature", "fuel"}[i], self.scalars[i]);
      visit(indexed("velocity", i), self.velocity[i]);
    }
    visit("impulse", self.impulse);
  }
};

namespace grid {

template <Real T>
void require_values(const std::string& key, std::span<const T> values, double count, Range range) {
  if (static_cast<double>(values.size()) != count) {
    throw SettingError(
        key, "has " + std::to_string(values.size()) + " values; it must have " + to_text(count));
  }
  require_each(key, values, range);
}

}  // namespace grid

template <Real T>
void validate(const GridState<T>& state) {
  const GridScene& scene = state.scene;
  validate(scene);
  require_clock(state.step_count, state.carried_steps);
  for (std::size_t i = 0; i < state.sources.size(); ++i)
    validate(state.sources[i], scene, indexed("sources", i) + ".");
  if (state.solids.size() != scene.solids.size())
    throw SettingError("solids", "are not the scene's");
  for (const SolidPlace& place : state.solids) {
    check_ranges(place, "solids.");
    grid::require_axes("solids.shift", place.shift, scene.dimensions());
    grid::require_axes("solids.goal", place.goal, scene.dimensions());
  }
  const grid::Cell cells = grid::along_axes(scene.cells, {1, 1, 1});
  const auto require_field = [&](const std::string& key, const std::vector<T>& values, int axis) {
    const double count = (cells + grid::Lattice::unit(axis)).cast<double>().prod();
    grid::require_values<T>(key, values, axis < scene.dimensions() ? count : 0, {-1e38, 1e38});
  };
  for (int i = 0; i < 3; ++i) {
    require_field(indexed("scalars", i), state.scalars[i], grid::centres);
    require_field(indexed("velocity", i), state.velocity[i], i);
  }
  require_field("impulse", state.impulse, grid::centres);
}

/// A copy of the fields at the cells' centres, for one thread to draw or export while another
/// steps. x runs fastest in each.
template <Real T>
struct GridSnapshot {
  double time = 0;  ///< s
  Moment moment = {0, 0};
  Eigen::Array3i cells = Eigen::Array3i::Zero();  ///< Along x, y and z. A 2D grid has one along y.
  double cell_size = 1;                           ///< m
  std::vector<T> density = {};                    ///< 1/m
  std::vector<T> temperature = {};                ///< K above the air
  std::vector<T> fuel = {};
  std::vector<T> pressure = {};           ///< m²/s²: over the air's density, and less its weight
  std::vector<Vector3<T>> velocity = {};  ///< m/s
  std::vector<std::uint8_t> solid = {};   ///< 1 or 0

  [[nodiscard]] bool is_flat() const { return cells.y() == 1; }
};

template <Real T>
void validate(const GridSnapshot<T>& snapshot) {
  require("cells", Vector3<int>(snapshot.cells), {.low = 1});
  require("cell_size", snapshot.cell_size, positive);
  for (const std::size_t size :
       {snapshot.density.size(), snapshot.temperature.size(), snapshot.fuel.size(),
        snapshot.pressure.size(), snapshot.velocity.size(), snapshot.solid.size()}) {
    if (static_cast<double>(size) != snapshot.cells.template cast<double>().prod())
      throw InputError("each of a snapshot's arrays must have one value a cell");
  }
}

}  // namespace vortica
