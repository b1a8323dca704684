#pragma once

// What a ship's files say of its air and of what can burn in it.

#include "shape.hpp"

namespace vortica::drill {

/// What the rooms of one name have.
struct Services {
  std::string origin = {};
  /// Fans, dampers, fuel and power are also switched by the controls that serve this name.
  std::string part_of = {};
  std::string zone = {};  ///< On the fire panel; by default its own name.
  bool detectors = true;
  double fans = 0;          ///< m³/s
  double vents = 0;         ///< m², shared among its dampers
  double leakage = 0.3;     ///< Changes of air in an hour, when all is shut.
  double co2 = 0;           ///< kg in its one charge
  double foam = 0;          ///< m/min at which it fills
  bool generators = false;  ///< Whether the main supply fails with its fuel.

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("part_of", self.part_of);
    visit("zone", self.zone);
    visit("detectors", self.detectors);
    visit("fans", self.fans, Range{.low = 0, .high = 1000});
    visit("vents", self.vents, Range{.low = 0, .high = 1000});
    visit("leakage", self.leakage, Range{.low = 0, .high = 100});
    visit("co2", self.co2, Range{.low = 0, .high = 1e6});
    visit("foam", self.foam, Range{.low = 0, .high = 20});
    visit("generators", self.generators);
  }
};

/// Something that can burn.
struct FuelLoad {
  std::string origin = {};
  std::string material = {};       ///< A name in the figures' `materials`.
  Vector3d at = Vector3d::Zero();  ///< m; the middle of the flame's base
  double diameter = 1;             ///< m
  double mass = 20;                ///< kg
  bool fed = false;                ///< A leak on to hot metal, until its space's fuel is shut off.
  bool live = false;               ///< Electrically, until its space is isolated.

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("material", self.material);
    visit("at", self.at, on_board);
    visit("diameter", self.diameter, Range{.low = 0.2, .high = 10});
    visit("mass", self.mass, Range{.low = 0.1, .high = 1e6});
    visit("fed", self.fed);
    visit("live", self.live);
  }
};

}  // namespace vortica::drill
