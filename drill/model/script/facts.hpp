#pragma once

// What a drill file may ask about the model. docs/drill-files.md defines each.

#include "model/status.hpp"

namespace vortica::drill {

/// Each has its wording in the text's `facts`, and its opposite's in `not_facts`.
// clang-format off
enum class Fact : std::uint8_t {
  // Of the ship and the drill's space.
  alarm, cleared, fire_out, fire_cold, spread, lost, evacuated, sealed, gas_released, flooded, foam_full,
  foam_gone, air_safe, sprinkling, cooling, main_charged, blackout,
  // Of whoever takes the step.
  sees_fire, inside, on_air, paired, agent_spent, alone_on_hose, driven_back, low_air
};

constexpr auto names_of(Fact /*any*/) {
  return std::array<std::string_view, 25>{
      "alarm", "cleared", "fire_out", "fire_cold", "spread", "lost", "evacuated", "sealed", "gas_released", "flooded", "foam_full",
      "foam_gone", "air_safe", "sprinkling", "cooling", "main_charged", "blackout",
      "sees_fire", "inside", "on_air", "paired", "agent_spent", "alone_on_hose", "driven_back", "low_air"};
}
// clang-format on

constexpr bool is_personal(Fact fact) { return fact >= Fact::sees_fire; }

constexpr bool needs_space(Fact fact) {
  return (fact >= Fact::evacuated && fact <= Fact::air_safe) || fact == Fact::inside;
}

inline constexpr double sighting_distance = 12;  ///< m from which a fire can be confirmed
inline constexpr double pairing_distance = 15;   ///< m

/// A drill at one moment, with the space that it is about.
struct Situation : Status {
  std::string_view space;

  [[nodiscard]] bool holds(Fact fact, const Person& person) const;

  /// The doors that lead out of the space and are not shut.
  [[nodiscard]] std::vector<std::size_t> open_doors() const;
  /// The nearest fuel that burns, or else the hottest that has burnt.
  [[nodiscard]] const Fuel* fire_near(const Vector3d& point) const;
  /// The nearest other person who is on air.
  [[nodiscard]] const Person* partner_of(const Person& person) const;
};

}  // namespace vortica::drill
