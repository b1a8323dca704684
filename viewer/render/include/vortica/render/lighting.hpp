#pragma once

#include "vortica/vortex/emitters.hpp"

namespace vortica::render {

/// The light that falls on the smoke. Colours are linear, and a value of 1 makes a white surface
/// that faces the light as bright as the screen's white before tone mapping.
struct Lighting {
  Vector3d to_sun{-0.55, -0.62, 0.56};  ///< Of any length.
  Vector3d sun{2.6, 2.4, 2.1};
  Vector3d sky{0.26, 0.32, 0.42};  ///< From all around, and most from above.
  double fire = 1;                 ///< Multiplies the flames' brightness.

  bool operator==(const Lighting&) const = default;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("to_sun", self.to_sun, any_value);
    visit("sun", self.sun, not_negative);
    visit("sky", self.sky, not_negative);
    visit("fire", self.fire, not_negative);
  }
};

inline void validate(const Lighting& lighting) {
  check_ranges(lighting);
  require_direction("to_sun", lighting.to_sun);
}

}  // namespace vortica::render
