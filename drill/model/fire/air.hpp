#pragma once

#include "fuel.hpp"
#include "vortica/vortex/fire.hpp"

namespace vortica::drill {

/// Gases are shares of the volume.
struct Gas {
  double temperature = ambient_temperature;  ///< °C
  double oxygen = 0.209;
  double co2 = 0;  ///< Beyond fresh air's.
  double co = 0;
  double soot = 0;  ///< kg/m³

  /// Replaces this share of it by the other.
  void mix(const Gas& other, double share) {
    for (const auto part : {&Gas::temperature, &Gas::oxygen, &Gas::co2, &Gas::co, &Gas::soot})
      this->*part += share * (other.*part - this->*part);
  }

  /// 1/m; light falls by e in the inverse of this.
  [[nodiscard]] double extinction() const { return soot_extinction * soot; }

  /// The oxygen above that at which flames go out. In the cup burner that is 14.4% when nitrogen
  /// thins the air, and 16.4% with 21.4% of CO2.
  [[nodiscard]] double spare_oxygen() const { return oxygen - 0.144 - 0.02 * co2 / 0.214; }
};

/// A room's air, as a layer of smoke over a clearer one.
struct Compartment {
  Gas upper = {};
  Gas lower = {};
  double depth = 0;                    ///< m, of the upper layer
  double walls = ambient_temperature;  ///< °C
  double foam = 0;                     ///< m deep on the floor
  double co2_left = 0;                 ///< kg in the cylinders
  double co2_wait = 0;                 ///< s since they were opened
  double co2_flow = 0;                 ///< kg/s coming in now
  double mist_used = 0;                ///< s
  double tainted = 0;                  ///< s for which its detectors have sensed a fire
  bool stirred = false;  ///< Until a fire or a gas has reached it, it is not worked out.

  /// `box` is the room's.
  [[nodiscard]] const Gas& at(double height, const Box& box) const {
    return height > box.max().z() - depth ? upper : lower;
  }
};

}  // namespace vortica::drill
