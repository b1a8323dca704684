#pragma once

// What a trainee means, whatever the device. A touch screen or a headset needs only another way to
// make `Intents`.

#include <bitset>
#include <set>

#include "model/commands.hpp"
#include "settings.hpp"

namespace vortica::drill {

struct Intents {
  Move move = {};
  Look look = {};
  bool select = false;
  bool use = false;
  bool squeeze = false;  ///< Select is held.
  bool wait = false;
  bool secondary = false;       ///< It is held,
  bool secondary_ends = false;  ///< or has just been let go.
  bool menu = false;
  std::bitset<action_count> pressed = {};  ///< For the actions that switch something.

  [[nodiscard]] bool has(Action action) const {
    return pressed.test(static_cast<std::size_t>(action));
  }
};

/// What the keyboard and the mouse did since the last frame.
struct DeskInput {
  std::set<int> held =
      {};  ///< GLFW's keys, and its mouse buttons, whose codes are lower than any key's.
  /// What went down, with its time in seconds. A whole press may fit between two slow frames.
  std::vector<std::pair<int, double>> presses = {};
  Vector2d motion = Vector2d::Zero();  ///< Pixels to the right and down.
};

/// A left click selects, a double click uses, and the right button is secondary.
class DeskIntents {
 public:
  Intents read(const DeskInput& input, const Settings& settings, double seconds);

 private:
  double last_click_ = -1;
  bool secondary_ = false;
};

}  // namespace vortica::drill
