#include "intents.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace vortica::drill {

Intents DeskIntents::read(const DeskInput& input, const Settings& settings, double seconds) {
  constexpr double double_click_time = 0.35;  // s
  constexpr double degrees_per_pixel = 0.12;
  constexpr double degrees_per_second = 100;
  const auto went_down = [&](int key) {
    return std::ranges::count(input.presses, key, &std::pair<int, double>::first) > 0;
  };
  const auto key_of = [&](Action action) {
    return settings.keys.at(static_cast<std::size_t>(action));
  };
  const auto active = [&](Action action) {
    return input.held.contains(key_of(action)) || went_down(key_of(action));
  };
  const auto axis = [&](Action more, Action less) {
    return (active(more) ? 1.0 : 0.0) - (active(less) ? 1.0 : 0.0);
  };

  Intents intents;
  for (std::size_t i = 0; i < action_count; ++i)
    intents.pressed[i] = went_down(settings.keys.at(i));
  intents.move = {axis(Action::forward, Action::back), axis(Action::left, Action::right),
                  axis(Action::up, Action::down), active(Action::hurry)};
  const Vector2d turn = -degrees_per_pixel * settings.sensitivity * input.motion;
  intents.look = {
      turn.x() + degrees_per_second * seconds * axis(Action::turn_left, Action::turn_right),
      (settings.invert_mouse ? -turn.y() : turn.y()) +
          degrees_per_second * seconds * axis(Action::look_up, Action::look_down)};
  intents.menu = went_down(GLFW_KEY_ESCAPE);
  intents.select = intents.has(Action::select);
  intents.use = intents.has(Action::use);
  for (const auto& [key, time] : input.presses) {
    if (key != GLFW_MOUSE_BUTTON_LEFT) continue;
    const bool second = time - last_click_ < double_click_time;
    (second ? intents.use : intents.select) = true;
    last_click_ = second ? -1 : time;
  }
  intents.squeeze =
      intents.select || active(Action::select) || input.held.contains(GLFW_MOUSE_BUTTON_LEFT);
  intents.wait = active(Action::wait);
  intents.secondary = input.held.contains(GLFW_MOUSE_BUTTON_RIGHT) ||
                      input.held.contains(key_of(Action::secondary));
  const bool was_down = std::exchange(secondary_, intents.secondary) ||
                        went_down(GLFW_MOUSE_BUTTON_RIGHT) || intents.has(Action::secondary);
  intents.secondary_ends = was_down && !intents.secondary;
  return intents;
}

}  // namespace vortica::drill
