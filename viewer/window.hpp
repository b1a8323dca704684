#pragma once

#include <optional>
#include <string>
#include <vector>

#include "desktop/surface.hpp"
#include "hand.hpp"

namespace vortica::viewer {

/// What the user did since the last frame, less what the mouse did on a widget.
struct Input {
  std::string typed;      ///< Letters are in lower case. A text box may have taken them too.
  std::string commands;   ///< Letters that were pressed with Ctrl, or Command.
  std::vector<int> keys;  ///< GLFW's codes.
  /// Drags to the right and up, in heights of the window.
  Eigen::Vector2d turn = Eigen::Vector2d::Zero();
  Eigen::Vector2d shift = Eigen::Vector2d::Zero();
  double scroll = 0;
  std::vector<Touch> touches;  ///< With the left button, from -1 to 1 across the window and up it.
  std::optional<std::string> dropped = {};  ///< A file.
};

/// The viewer's window, and what the user does in it.
class Window : public desktop::Surface {
 public:
  Window(int width, int height);

  /// Takes in events, waiting up to this long for one. Returns whether there were any.
  bool wait(double seconds);
  /// Starts a frame. It must not be minimised.
  Input begin_frame();
  /// Clears to the panel's colour, and leaves this share of the width, on the left, out of the
  /// viewport.
  void set_viewport(double margin) const;

 private:
  void listen();
  void on_key(int key, int scancode, int action, int modifiers);
  void on_left_button(bool down);
  void note_touch(Touch::Kind kind);
  void on_move(const Eigen::Vector2d& cursor);
  /// Notes that something has happened.
  static Window& stirred(GLFWwindow* window);

  Input input_;
  Eigen::Vector2d cursor_ = Eigen::Vector2d::Zero();
  std::optional<Eigen::Vector2d> click_;  ///< Where the left button went down, until it drags.
  bool stirred_ = false;
};

}  // namespace vortica::viewer
