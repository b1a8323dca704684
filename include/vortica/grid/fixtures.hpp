#pragma once

// What a grid scene is furnished with. Temperatures are in K above the air's, density is the light
// that smoke stops in 1/m, and fuel is 1 where the air holds all that it can burn.

#include <cmath>
#include <numbers>

#include "vortica/grid/region.hpp"

namespace vortica {

/// The low and the high end of x, y and z.
enum class Side : std::uint8_t { left, right, front, back, bottom, top };

constexpr auto names_of(Side /*any*/) {
  return std::array<std::string_view, 6>{"left", "right", "front", "back", "bottom", "top"};
}

/// The two sorts of wall differ only through viscosity.
enum class Boundary : std::uint8_t { no_slip, free_slip, open, inflow };

constexpr auto names_of(Boundary /*any*/) {
  return std::array<std::string_view, 4>{"no-slip", "free-slip", "open", "inflow"};
}

constexpr bool is_wall(Boundary boundary) { return boundary <= Boundary::free_slip; }

inline constexpr Range temperature_range{.low = -1e4, .high = 1e6};
inline constexpr Range fuel_range{.low = 0, .high = 1e3};

/// One side of the grid, and the air that comes in through it.
struct GridSide {
  std::optional<Side> side = {};
  std::optional<Boundary> boundary = {};  ///< By default the scene's.
  Coordinates velocity = {};  ///< m/s, of an inflow, of the air outside, or of a wall along itself
  double density = 0;
  double temperature = 0;
  double fuel = 0;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("side", self.side);
    visit("boundary", self.boundary);
    visit("velocity", self.velocity, any_value);
    visit("density", self.density, not_negative);
    visit("temperature", self.temperature, temperature_range);
    visit("fuel", self.fuel, fuel_range);
  }
};

/// Holds the air in a region at the values that are set, and leaves the others alone.
struct GridSource {
  Region region = {};
  std::optional<double> density = {};
  std::optional<double> temperature = {};
  std::optional<double> fuel = {};
  Coordinates velocity = {};  ///< m/s, before the projection
  double outflow = 0;         ///< m³/s of new gas, or m²/s in 2D; negative for a drain
  double noise = 0;           ///< The share by which the first three may dip, in drifting patches.
  double start = 0;           ///< s
  std::optional<double> duration = {};  ///< s; by default for ever

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    Region::for_each_setting(self.region, visit);
    visit("density", self.density, not_negative);
    visit("temperature", self.temperature, temperature_range);
    visit("fuel", self.fuel, fuel_range);
    visit("velocity", self.velocity, any_value);
    visit("outflow", self.outflow, any_value);
    visit("noise", self.noise, Range{.low = 0, .high = 1});
    visit("start", self.start, not_negative);
    visit("duration", self.duration, positive);
  }
};

/// A ball of prescribed divergence, after Feldman, O'Brien and Arikan (2003).
struct Explosion {
  Coordinates position = {};          ///< m; by default the middle of the grid
  std::optional<double> radius = {};  ///< m; by default a thirtieth of the grid's width
  double expansion = 8;               ///< The gas that it makes, in volumes of the ball.
  double density = 3;
  double temperature = 1500;
  double fuel = 0.5;
  double noise = 0.7;
  double start = 0;       ///< s
  double duration = 0.1;  ///< s

  /// In a grid of this width.
  [[nodiscard]] GridSource as_source(int dimensions, double width) const {
    const double r = radius.value_or(width / 30);
    const double volume = std::numbers::pi * r * r * (dimensions == 2 ? 1 : 4 * r / 3);
    return {{.position = position, .radius = r}, density, temperature, fuel,    {},
            expansion * volume / duration,       noise,   start,       duration};
  }

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("position", self.position, any_value);
    visit("radius", self.radius, positive);
    visit("expansion", self.expansion, any_value);
    visit("density", self.density, not_negative);
    visit("temperature", self.temperature, temperature_range);
    visit("fuel", self.fuel, fuel_range);
    visit("noise", self.noise, Range{.low = 0, .high = 1});
    visit("start", self.start, not_negative);
    visit("duration", self.duration, positive);
  }
};

struct GridSolid {
  Region region = {};
  Boundary boundary = Boundary::no_slip;
  Coordinates velocity = {};          ///< m/s
  std::optional<double> period = {};  ///< s; with one it swings, and `velocity` is its fastest

  /// The share of `velocity` that it has, on average, over a step.
  [[nodiscard]] double pace(double time, double dt) const {
    if (!period) return 1;
    const double rate = 2 * std::numbers::pi / *period;
    return (std::sin(rate * (time + dt)) - std::sin(rate * time)) / (rate * dt);
  }

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    Region::for_each_setting(self.region, visit);
    visit("boundary", self.boundary);
    visit("velocity", self.velocity, any_value);
    visit("period", self.period, Range{.low = 1e-12});
  }
};

}  // namespace vortica
