#pragma once

#include "model/figures.hpp"

namespace vortica::drill {

inline constexpr double ambient_temperature = 25;  ///< °C

/// m; Heskestad's, for a power in kW.
inline double flame_height(double power, double diameter) {
  return 0.235 * std::pow(power, 0.4) - 1.02 * diameter;
}

/// Something that burns, or that a fire nearby could light.
struct Fuel {
  std::string name;
  FuelLoad load;  ///< Its mass is what is left.
  Material material;
  Quenching quenching;
  std::optional<std::size_t> room = {};       ///< Of the layout's; none in the open air.
  std::optional<std::size_t> container = {};  ///< The one whose cargo it is.

  double power = 0;                          ///< kW
  double temperature = ambient_temperature;  ///< °C, of the fuel and the metal around it
  double cover = 0;       ///< From 0 to 1: foam, water or gas that keeps it from relighting.
  double drenching = 0;   ///< kg/s of water on its container lately
  double spill = 1;       ///< Its area, in units of the load's own. The wrong agent widens it.
  double smouldered = 0;  ///< s for which it has been ready to light
  int ignitions = 0;
  bool has_neighbours = false;  ///< Whether the containers around its own are among the fuels yet.

  [[nodiscard]] bool burns() const { return power > 0; }

  /// kW, when all of it is alight.
  [[nodiscard]] double full_power() const {
    return spill * material.flux * std::numbers::pi / 4 * load.diameter * load.diameter;
  }

  /// m, of the part that is alight.
  [[nodiscard]] double flame_width() const {
    return load.diameter * std::sqrt(spill * std::clamp(power / full_power(), 0.1, 1.0));
  }

  /// Where to look and aim. Water for a container goes on the top of its doors, and those above.
  [[nodiscard]] Vector3d seat() const { return load.at + upwards(container ? 1.8 : 0.15); }

  /// What an agent must reach.
  [[nodiscard]] Box flame() const {
    const double width = flame_width();
    const double half = std::max(width / 2, 0.3);
    return {load.at - Vector3d(half, half, 0.1),
            load.at + Vector3d(half, half, std::max(flame_height(power, width), 0.5))};
  }
};

}  // namespace vortica::drill
