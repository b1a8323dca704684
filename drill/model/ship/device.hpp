#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace vortica::drill {

/// What a `control` shape is. Each has its wording in the text's `devices`, and docs/ship-files.md
/// says what it does. It is "on" when it is out of its everyday position.
// clang-format off
enum class Device : std::uint8_t {
  // Switches. Those of a kind that serve the same name are one switch.
  general_alarm, helm, fan_stop, damper_trip, fuel_stop, fuel_valves, isolator, emergency_generator,
  fire_pump, emergency_pump, co2_cabinet, co2_valve, co2_cylinders, foam_vent, foam_release, mist_release,
  section_valve,
  // Switches that each stand alone.
  call_point, damper, hydrant,
  // Buttons, which spring back.
  acknowledge, reset, entry_board, spare_heads,
  // What is read.
  zones, manifest, co2_gauge, thermometer, gas_meter, section_gauge,
  // What is taken.
  extinguisher, hose, lance, monitor, outfit, breathing_set,
  // What nobody works.
  alarm_lamp, zone_lamp, sprinkler, mist_head, co2_nozzle, foam_generator
};

constexpr auto names_of(Device /*any*/) {
  return std::array<std::string_view, 42>{
      "general_alarm", "helm", "fan_stop", "damper_trip", "fuel_stop", "fuel_valves", "isolator", "emergency_generator",
      "fire_pump", "emergency_pump", "co2_cabinet", "co2_valve", "co2_cylinders", "foam_vent", "foam_release", "mist_release",
      "section_valve",
      "call_point", "damper", "hydrant",
      "acknowledge", "reset", "entry_board", "spare_heads",
      "zones", "manifest", "co2_gauge", "thermometer", "gas_meter", "section_gauge",
      "extinguisher", "hose", "lance", "monitor", "outfit", "breathing_set",
      "alarm_lamp", "zone_lamp", "sprinkler", "mist_head", "co2_nozzle", "foam_generator"};
}
// clang-format on

constexpr bool is_switch(Device device) { return device <= Device::hydrant; }
constexpr bool is_shared(Device device) { return device <= Device::section_valve; }
constexpr bool is_read(Device device) {
  return device >= Device::zones && device <= Device::section_gauge;
}
constexpr bool is_taken(Device device) {
  return device >= Device::extinguisher && device <= Device::breathing_set;
}
constexpr bool is_worked(Device device) { return device < Device::alarm_lamp; }

}  // namespace vortica::drill
