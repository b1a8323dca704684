#pragma once

#include "desktop/surface.hpp"
#include "intents.hpp"

namespace vortica::drill {

/// The drill's window, and what the keyboard and the mouse do in it.
class Window : public desktop::Surface {
 public:
  Window(int width, int height, desktop::Lettering lettering);

  /// Takes in the events, and starts a frame. While it is minimised, it waits.
  DeskInput begin_frame();

  /// Hides the pointer and keeps it, so that the mouse turns the head.
  void hold_pointer(bool hold);
  /// Whether the keyboard has gone to another window since the last call.
  bool lost_focus() { return std::exchange(lost_focus_, false); }
  /// Frames are then shown as fast as they are drawn.
  static void ignore_refresh();
  [[nodiscard]] std::string device() const;

 private:
  static constexpr int frames_to_settle = 2;

  static Window& behind(GLFWwindow* window);
  void on_switch(int key, int action);

  DeskInput input_;
  Vector2d pointer_ = Vector2d::Zero();
  int settling_ = 0;  ///< Frames.
  bool holds_pointer_ = false;
  bool lost_focus_ = false;
};

/// The letter on the trainee's own keyboard; empty for a key that prints none.
std::string letter_on(int key);

}  // namespace vortica::drill
