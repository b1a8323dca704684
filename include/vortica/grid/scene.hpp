#pragma once

#include "vortica/grid/fixtures.hpp"

namespace vortica {

enum class Advection : std::uint8_t { maccormack, semi_lagrangian };

constexpr auto names_of(Advection /*any*/) {
  return std::array<std::string_view, 2>{"maccormack", "semi-lagrangian"};
}

enum class PressureSolver : std::uint8_t { multigrid, jacobi };

constexpr auto names_of(PressureSolver /*any*/) {
  return std::array<std::string_view, 2>{"multigrid", "jacobi"};
}

/// Everything that defines a run on a grid. docs/grid-scenes.md describes each setting at more
/// length. The grid starts at the origin, and its last axis is z, which is up.
struct GridScene {
  std::string description = {};
  double dt = 1.0 / 60;  ///< s
  double duration = 10;  ///< s; how long `vortica run` goes on
  std::uint64_t seed = 1;

  std::vector<int> cells = {128, 128};    ///< Along x and z, or x, y and z. They are cubes.
  double width = 1;                       ///< m, along x
  Boundary boundary = Boundary::no_slip;  ///< Of the sides that `sides` leaves out.

  double gravity = 9.81;         ///< m/s²
  double air_temperature = 293;  ///< K
  double smoke_weight = 0;  ///< What a density of 1 adds to the air's weight, as a share of it.
  double viscosity = 0;     ///< m²/s
  double confinement = 0;   ///< 1/s; how fast small vortices are spun up
  double cooling = 0;       ///< 1/s
  double dissipation = 0;   ///< 1/s, of density

  double ignition_temperature = 300;  ///< K above the air
  double flame_temperature = 2200;    ///< Likewise; burning heats nothing past it.
  double burn_rate = 10;              ///< 1/s
  double heat_yield = 1800;           ///< K, from a fuel of 1
  double soot_yield = 3;              ///< 1/m, likewise
  double gas_yield = 1;               ///< Volumes of new gas, likewise.

  Advection advection = Advection::maccormack;
  PressureSolver pressure_solver = PressureSolver::multigrid;
  double tolerance = 1e-3;  ///< The share of the divergence that multigrid may leave.
  int sweeps = 8;           ///< Of Jacobi.

  Vector3d smoke_colour{0.85, 0.85, 0.85};  ///< The share of red, green and blue light scattered.

  std::vector<GridSide> sides = {};
  std::vector<GridSource> sources = {};
  std::vector<Explosion> explosions = {};
  std::vector<GridSolid> solids = {};

  [[nodiscard]] int dimensions() const { return static_cast<int>(cells.size()); }
  [[nodiscard]] double cell_size() const { return width / cells.at(0); }  ///< m

  /// Calls `visit(axis, end, boundary, side)` for the low end, 0, and the high end, 1, of each of
  /// the grid's axes.
  template <class Visit>
  void for_each_side(const Visit& visit) const {
    const GridSide unlisted;
    for (int i = 0; i < 2 * dimensions(); ++i) {
      const auto name = static_cast<Side>(dimensions() == 2 && i >= 2 ? i + 2 : i);
      const auto listed = std::ranges::find(sides, name, &GridSide::side);
      const GridSide& side = listed == sides.end() ? unlisted : *listed;
      visit(i / 2, i % 2, side.boundary.value_or(boundary), side);
    }
  }

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("description", self.description);
    visit("dt", self.dt, Range{.low = 1e-12});
    visit("duration", self.duration, not_negative);
    visit("seed", self.seed);
    visit("cells", self.cells, Range{.low = 2, .high = 1.6e7});  // A `float` counts no further.
    visit("width", self.width, Range{.low = 1e-9});
    visit("boundary", self.boundary);
    visit("gravity", self.gravity, any_value);
    visit("air_temperature", self.air_temperature, Range{.low = 1e-3});
    visit("smoke_weight", self.smoke_weight, any_value);
    visit("viscosity", self.viscosity, not_negative);
    visit("confinement", self.confinement, not_negative);
    visit("cooling", self.cooling, not_negative);
    visit("dissipation", self.dissipation, not_negative);
    visit("ignition_temperature", self.ignition_temperature, temperature_range);
    visit("flame_temperature", self.flame_temperature, temperature_range);
    visit("burn_rate", self.burn_rate, not_negative);
    visit("heat_yield", self.heat_yield, temperature_range);
    visit("soot_yield", self.soot_yield, not_negative);
    visit("gas_yield", self.gas_yield, Range{.low = 0, .high = 1e3});
    visit("advection", self.advection);
    visit("pressure_solver", self.pressure_solver);
    visit("tolerance", self.tolerance, Range{.low = 0, .high = 0.5});
    visit("sweeps", self.sweeps, Range{.low = 0, .high = 1e6});
    visit("smoke_colour", self.smoke_colour, Range{.low = 0, .high = 1});
    visit("sides", self.sides);
    visit("sources", self.sources);
    visit("explosions", self.explosions);
    visit("solids", self.solids);
  }
};

namespace grid {

/// The most cells² that viscosity may spread over in a step. It takes some 1,000 passes.
inline constexpr double most_viscous_spread = 1e5;

inline void validate_side(const GridScene& scene, std::size_t i) {
  const GridSide& given = scene.sides[i];
  const std::string prefix = indexed("sides", i) + ".";
  check_ranges(given, prefix);
  require_axes(prefix + "velocity", given.velocity, scene.dimensions());
  if (!given.side) throw SettingError(prefix + "side", R"(is missing; say which, as in "top")");
  const std::string is_named = "is \"" + std::string(name_of(*given.side)) + "\"";
  const int world_axis = static_cast<int>(*given.side) / 2;
  if (world_axis == 1 && scene.dimensions() == 2)
    throw SettingError(prefix + "side", is_named + ", which a 2D grid does not have");
  if (&*std::ranges::find(scene.sides, given.side, &GridSide::side) != &given)
    throw SettingError(prefix + "side", is_named + " again; list each side once");

  const Boundary boundary = given.boundary.value_or(scene.boundary);
  if (boundary == Boundary::inflow && given.velocity.empty())
    throw SettingError(prefix + "velocity", "is missing; an inflow needs it");
  if (!is_wall(boundary)) return;
  const auto refuse_if = [&](bool wrong, const char* key, const std::string& problem) {
    if (wrong) throw SettingError(prefix + key, problem);
  };
  const std::string shut = R"(, but nothing passes a wall; set boundary to "inflow" or "open")";
  refuse_if(given.density != 0, "density", "is set" + shut);
  refuse_if(given.temperature != 0, "temperature", "is set" + shut);
  refuse_if(given.fuel != 0, "fuel", "is set" + shut);
  if (given.velocity.empty()) return;
  refuse_if(given.velocity[std::min(world_axis, scene.dimensions() - 1)] != 0, "velocity",
            "crosses the side" + shut);
  refuse_if(boundary == Boundary::free_slip, "velocity",
            R"(is set, but a free-slip wall drags nothing along; set boundary to "no-slip")");
}

}  // namespace grid

/// Checks a source for this scene, which is itself valid.
inline void validate(const GridSource& source, const GridScene& scene,
                     const std::string& prefix = {}) {
  check_ranges(source, prefix);
  grid::validate(source.region, scene.dimensions(), prefix);
  grid::require_axes(prefix + "velocity", source.velocity, scene.dimensions());
  const Region& region = source.region;
  for (std::size_t axis = 0; axis < region.position.size(); ++axis) {
    const double length = scene.cells[axis] * scene.cell_size();
    const double reach =
        region.radius.value_or((region.size.empty() ? length : region.size[axis]) / 2);
    if (Range{-reach, length + reach}.holds(region.position[axis])) continue;
    throw SettingError(indexed(prefix + "position", axis),
                       "is " + to_text(region.position[axis]) +
                           ", outside the grid, which goes from 0 to " + to_text(length) +
                           " m there");
  }
}

inline void validate(const Explosion& explosion, const GridScene& scene,
                     const std::string& prefix = {}) {
  check_ranges(explosion, prefix);
  const GridSource source = explosion.as_source(scene.dimensions(), scene.width);
  if (!any_value.holds(source.outflow)) {
    throw SettingError(prefix + "expansion",
                       "would make " + to_text(source.outflow) +
                           " m^3/s of gas; lower it, or lengthen the duration");
  }
  validate(source, scene, prefix);
}

/// Throws a `SettingError` for the first bad setting. Memory is checked when a run starts.
inline void validate(const GridScene& scene) {
  if (scene.dimensions() != 2 && scene.dimensions() != 3) {
    throw SettingError("cells",
                       "must be two numbers for a 2D grid, or three for a 3D one, but has " +
                           std::to_string(scene.cells.size()));
  }
  check_ranges(scene);
  require("viscosity", scene.viscosity,
          {0, grid::most_viscous_spread * scene.cell_size() * scene.cell_size() / scene.dt});
  if (scene.boundary == Boundary::inflow)
    throw SettingError("boundary", R"(is "inflow", which only one of the sides can be)");
  for (std::size_t i = 0; i < scene.sides.size(); ++i) grid::validate_side(scene, i);
  for (std::size_t i = 0; i < scene.sources.size(); ++i)
    validate(scene.sources[i], scene, indexed("sources", i) + ".");
  for (std::size_t i = 0; i < scene.explosions.size(); ++i)
    validate(scene.explosions[i], scene, indexed("explosions", i) + ".");
  for (std::size_t i = 0; i < scene.solids.size(); ++i) {
    const GridSolid& solid = scene.solids[i];
    const std::string prefix = indexed("solids", i) + ".";
    check_ranges(solid, prefix);
    grid::validate(solid.region, scene.dimensions(), prefix);
    grid::require_axes(prefix + "velocity", solid.velocity, scene.dimensions());
    if (!is_wall(solid.boundary))
      throw SettingError(prefix + "boundary", R"(of a solid must be "no-slip" or "free-slip")");
    if (solid.period && solid.velocity.empty())
      throw SettingError(prefix + "period", "is set, but there is no velocity to swing with");
  }
}

}  // namespace vortica
