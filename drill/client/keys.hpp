#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace vortica::drill {

/// What a key can be given to. Each has its wording in the text's `actions`.
// clang-format off
enum class Action : std::uint8_t {
  forward, back, left, right, hurry, turn_left, turn_right, look_up, look_down, up, down,
  select, use, secondary, fly, plan, go_to, cancel, night, help, handle, mask, put_down, radio, wait, ignite
};

constexpr auto names_of(Action /*any*/) {
  return std::array<std::string_view, 26>{
      "forward", "back", "left", "right", "hurry", "turn_left", "turn_right", "look_up", "look_down", "up", "down",
      "select", "use", "secondary", "fly", "plan", "go_to", "cancel", "night", "help", "handle", "mask", "put_down", "radio", "wait", "ignite"};
}
// clang-format on

inline constexpr std::size_t action_count = names_of(Action()).size();

/// GLFW's code for each action's key, which is a position on the keyboard and not a letter.
using Keys = std::array<int, action_count>;

Keys usual_keys();

/// As a settings file has it, from a US keyboard: "w", "space", "f1". Empty if it cannot be given.
std::string name_of_key(int key);
std::optional<int> key_named(std::string_view name);

/// An action that had this key takes the one that is freed.
void rebind(Keys& keys, Action action, int key);

}  // namespace vortica::drill
