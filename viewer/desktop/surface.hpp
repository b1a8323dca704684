#pragma once

#include <memory>
#include <string>

#include "overlay.hpp"
#include "vortica/core/error.hpp"
#include "vortica/render/gl.hpp"

struct GLFWwindow;

namespace vortica::desktop {

/// There is no display, or it has no OpenGL.
class NoWindow : public RunError {
 public:
  using RunError::RunError;
};

/// A GLFW window with an OpenGL context and an overlay, which leaves the input to its heir. There
/// can be one at a time.
class Surface {
 public:
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;

  /// Shows the frame, after which it cannot be read.
  void end_frame();

  [[nodiscard]] bool should_close() const;
  [[nodiscard]] bool minimised() const;
  /// In pixels.
  [[nodiscard]] render::Size size() const;
  void set_title(const std::string& title);
  [[nodiscard]] static render::GlLoader loader();

 protected:
  /// The size is in pixels of an ordinary screen. Throws `NoWindow`.
  Surface(int width, int height, Lettering lettering = {});
  ~Surface();

  [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }
  [[nodiscard]] const render::Gl& gl() const { return gl_; }
  /// Gives ImGui the events. Its callbacks call those that were set before. Call it once.
  void share_events() const;
  /// For a key callback that is set after that, in place of ImGui's.
  void share_key(int key, int scancode, int action, int modifiers);
  void begin_overlay();

 private:
  std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
  render::Gl gl_{};
  std::unique_ptr<Overlay> overlay_;
  std::string title_;
  std::vector<std::array<int, 3>> releases_;
};

}  // namespace vortica::desktop
