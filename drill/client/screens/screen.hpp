#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace vortica::drill {

/// Those before `ship` stop the clock.
enum class Screen : std::uint8_t {
  menu,
  settings,
  help,
  drills,
  debrief,
  ship,
  plan,
  destinations,
  results,
  radio
};

/// Each has its wording in the text's `screens`.
constexpr auto names_of(Screen /*any*/) {
  return std::array<std::string_view, 10>{"menu", "settings", "help",         "drills",  "debrief",
                                          "ship", "plan",     "destinations", "results", "radio"};
}

}  // namespace vortica::drill
