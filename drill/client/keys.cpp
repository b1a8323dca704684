#include "keys.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace vortica::drill {
namespace {

/// Each has its wording in the text's `keys`.
constexpr std::array<std::pair<int, std::string_view>, 19> worded_keys{{
    {GLFW_KEY_SPACE, "space"},
    {GLFW_KEY_ENTER, "enter"},
    {GLFW_KEY_TAB, "tab"},
    {GLFW_KEY_BACKSPACE, "backspace"},
    {GLFW_KEY_INSERT, "insert"},
    {GLFW_KEY_DELETE, "delete"},
    {GLFW_KEY_RIGHT, "right"},
    {GLFW_KEY_LEFT, "left"},
    {GLFW_KEY_DOWN, "down"},
    {GLFW_KEY_UP, "up"},
    {GLFW_KEY_PAGE_UP, "page_up"},
    {GLFW_KEY_PAGE_DOWN, "page_down"},
    {GLFW_KEY_HOME, "home"},
    {GLFW_KEY_END, "end"},
    {GLFW_KEY_LEFT_SHIFT, "shift"},
    {GLFW_KEY_LEFT_CONTROL, "control"},
    {GLFW_KEY_LEFT_ALT, "alt"},
    {GLFW_KEY_RIGHT_SHIFT, "right_shift"},
    {GLFW_KEY_RIGHT_CONTROL, "right_control"},
}};

}  // namespace

Keys usual_keys() {
  return {GLFW_KEY_W,    GLFW_KEY_S,     GLFW_KEY_A,  GLFW_KEY_D,    GLFW_KEY_LEFT_SHIFT,
          GLFW_KEY_LEFT, GLFW_KEY_RIGHT, GLFW_KEY_UP, GLFW_KEY_DOWN, GLFW_KEY_SPACE,
          GLFW_KEY_C,    GLFW_KEY_Q,     GLFW_KEY_E,  GLFW_KEY_T,    GLFW_KEY_F,
          GLFW_KEY_M,    GLFW_KEY_G,     GLFW_KEY_X,  GLFW_KEY_N,    GLFW_KEY_H,
          GLFW_KEY_R,    GLFW_KEY_B,     GLFW_KEY_Z,  GLFW_KEY_TAB,  GLFW_KEY_V,
          GLFW_KEY_I};
}

std::string name_of_key(int key) {
  if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z) return {static_cast<char>('a' + key - GLFW_KEY_A)};
  if (key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT) return {static_cast<char>(key)};
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12)
    return std::string("f").append(std::to_string(key - GLFW_KEY_F1 + 1));
  if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9)
    return std::string("pad_").append(std::to_string(key - GLFW_KEY_KP_0));
  const auto* const worded =
      std::ranges::find(worded_keys, key, &decltype(worded_keys)::value_type::first);
  return std::string(worded == worded_keys.end() ? "" : worded->second);
}

std::optional<int> key_named(std::string_view name) {
  const auto same = [](unsigned char typed, char known) { return std::tolower(typed) == known; };
  for (int key = 0; key <= GLFW_KEY_LAST && !name.empty(); ++key) {
    if (std::ranges::equal(name, name_of_key(key), same)) return key;
  }
  return {};
}

void rebind(Keys& keys, Action action, int key) {
  const int freed = keys.at(static_cast<std::size_t>(action));
  std::ranges::replace(keys, key, freed);
  keys.at(static_cast<std::size_t>(action)) = key;
}

}  // namespace vortica::drill
