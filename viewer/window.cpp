#include "window.hpp"

#include <GLFW/glfw3.h>

#include <utility>

namespace vortica::viewer {

Window::Window(int width, int height) : Surface(width, height) {
  listen();
  share_events();
  glfwSetKeyCallback(handle(),
                     [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
                       stirred(window).on_key(key, scancode, action, modifiers);
                     });
}

Window& Window::stirred(GLFWwindow* window) {
  Window& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
  self.stirred_ = true;
  return self;
}

void Window::listen() {
  GLFWwindow* const ours = handle();
  glfwSetWindowUserPointer(ours, this);
  glfwGetCursorPos(ours, &cursor_.x(), &cursor_.y());
  cursor_.y() *= -1;
  glfwSetCharCallback(ours, [](GLFWwindow* window, unsigned letter) {
    if (Window& self = stirred(window); letter < 128)
      self.input_.typed += std::tolower(static_cast<char>(letter), std::locale::classic());
  });
  glfwSetScrollCallback(
      ours, [](GLFWwindow* window, double /*x*/, double y) { stirred(window).input_.scroll += y; });
  glfwSetDropCallback(ours, [](GLFWwindow* window, int /*count*/, const char** paths) {
    stirred(window).input_.dropped = paths[0];
  });
  glfwSetCursorPosCallback(ours, [](GLFWwindow* window, double x, double y) {
    stirred(window).on_move({x, -y});
  });
  glfwSetMouseButtonCallback(ours, [](GLFWwindow* window, int button, int action, int) {
    if (Window& self = stirred(window); button == GLFW_MOUSE_BUTTON_LEFT)
      self.on_left_button(action == GLFW_PRESS);
  });
  glfwSetFramebufferSizeCallback(ours, [](GLFWwindow* window, int, int) { stirred(window); });
  glfwSetWindowContentScaleCallback(ours,
                                    [](GLFWwindow* window, float, float) { stirred(window); });
  glfwSetWindowRefreshCallback(ours, [](GLFWwindow* window) { stirred(window); });
}

void Window::on_key(int key, int scancode, int action, int modifiers) {
  share_key(key, scancode, action, modifiers);
  if (action == GLFW_RELEASE) return;
  input_.keys.push_back(key);
  const char* name = glfwGetKeyName(key, scancode);
  const bool command = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) != 0;
  if (command && action == GLFW_PRESS && name != nullptr) input_.commands += name;
}

void Window::on_left_button(bool down) {
  if (down || click_) note_touch(down ? Touch::Kind::press : Touch::Kind::click);
  click_ = down ? std::optional(cursor_) : std::nullopt;
}

void Window::note_touch(Touch::Kind kind) {
  Eigen::Vector2i points = Eigen::Vector2i::Zero();
  glfwGetWindowSize(handle(), &points.x(), &points.y());
  const Eigen::Vector2d shares = cursor_.cwiseQuotient(points.cwiseMax(1).cast<double>());
  input_.touches.push_back({kind, 2 * shares + Eigen::Vector2d(-1, 1)});
}

/// Drags are summed here, since a whole one may fit between two slow frames.
void Window::on_move(const Eigen::Vector2d& cursor) {
  GLFWwindow* const ours = handle();
  int height = 0;
  glfwGetWindowSize(ours, nullptr, &height);
  const Eigen::Vector2d drag = (cursor - std::exchange(cursor_, cursor)) / std::max(height, 1);
  const auto held = [&](int button) { return glfwGetMouseButton(ours, button) == GLFW_PRESS; };
  const bool shifted =
      glfwGetKey(ours, GLFW_KEY_LEFT_SHIFT) + glfwGetKey(ours, GLFW_KEY_RIGHT_SHIFT) > 0;
  if (click_ && (cursor - *click_).norm() > 4) click_.reset();
  if (held(GLFW_MOUSE_BUTTON_RIGHT) || held(GLFW_MOUSE_BUTTON_MIDDLE)) {
    input_.shift += drag;
  } else if (held(GLFW_MOUSE_BUTTON_LEFT)) {
    (shifted ? input_.shift : input_.turn) += drag;
    if (!shifted && !click_) note_touch(Touch::Kind::drag);
  }
}

bool Window::wait(double seconds) {
  if (seconds > 0) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwPollEvents();
  }
  return std::exchange(stirred_, false);
}

Input Window::begin_frame() {
  begin_overlay();
  Input input = std::exchange(input_, {});
  if (ImGui::GetIO().WantCaptureMouse) {
    input.scroll = 0;
    input.touches.clear();
    input.turn = input.shift = Eigen::Vector2d::Zero();
  }
  return input;
}

void Window::set_viewport(double margin) const {
  const auto [width, height] = size();
  const auto left = static_cast<int>(std::min(margin, 1.0) * width);
  const ImVec4& colour = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  gl().ClearColor(colour.x, colour.y, colour.z, 1);
  gl().Clear(GL_COLOR_BUFFER_BIT);
  gl().Viewport(left, 0, width - left, height);
}

}  // namespace vortica::viewer
