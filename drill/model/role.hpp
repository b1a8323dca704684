#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace vortica::drill {

/// Each has its wording in the text's `roles`.
// clang-format off
enum class Role : std::uint8_t {
  master, duty_officer, engineer, investigator, firefighter, sailor_1, sailor_2, sailor_3
};

constexpr auto names_of(Role /*any*/) {
  return std::array<std::string_view, 8>{
      "master", "duty_officer", "engineer", "investigator", "firefighter", "sailor_1", "sailor_2", "sailor_3"};
}
// clang-format on

/// What takes people down. Each has its wording in the text's `harms`.
enum class Harm : std::uint8_t { smoke, co2, heat, foam, no_air, shock, hose, injury };

constexpr auto names_of(Harm /*any*/) {
  return std::array<std::string_view, 8>{"smoke",  "co2",   "heat", "foam",
                                         "no_air", "shock", "hose", "injury"};
}

}  // namespace vortica::drill
