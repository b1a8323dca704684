#include "window.hpp"

#include <GLFW/glfw3.h>

namespace vortica::drill {

Window::Window(int width, int height, desktop::Lettering lettering)
    : Surface(width, height, std::move(lettering)) {
  glfwSetWindowUserPointer(handle(), this);
  glfwSetWindowSizeLimits(handle(), 640, 360, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwSetMouseButtonCallback(handle(), [](GLFWwindow* window, int button, int action, int) {
    behind(window).on_switch(button, action);
  });
  glfwSetWindowFocusCallback(handle(), [](GLFWwindow* window, int focused) {
    behind(window).lost_focus_ = focused == GLFW_FALSE;
    behind(window).settling_ = frames_to_settle;
  });
  glfwSetCursorPosCallback(handle(), [](GLFWwindow* window, double x, double y) {
    Window& self = behind(window);
    const Vector2d now(x, y);
    self.input_.motion += now - std::exchange(self.pointer_, now);
  });
  share_events();
  glfwSetKeyCallback(handle(),
                     [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
                       if (key == GLFW_KEY_UNKNOWN) return;
                       behind(window).share_key(key, scancode, action, modifiers);
                       behind(window).on_switch(key, action);
                     });
  ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
}

Window& Window::behind(GLFWwindow* window) {
  return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

void Window::on_switch(int key, int action) {
  if (action == GLFW_RELEASE) input_.held.erase(key);
  if (action != GLFW_PRESS) return;
  input_.held.insert(key);
  input_.presses.emplace_back(key, glfwGetTime());
}

DeskInput Window::begin_frame() {
  glfwPollEvents();
  while (minimised() && !should_close()) glfwWaitEvents();
  begin_overlay();
  const auto [width, height] = size();
  gl().Viewport(0, 0, std::max(width, 1), std::max(height, 1));
  // The system moves the pointer as it is caught, and that is no turn of the head.
  if (settling_ > 0) input_.motion.setZero();
  settling_ = std::max(settling_ - 1, 0);
  return std::exchange(input_, {input_.held});
}

void Window::hold_pointer(bool hold) {
  if (std::exchange(holds_pointer_, hold) == hold) return;
  glfwSetInputMode(handle(), GLFW_CURSOR, hold ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
  glfwGetCursorPos(handle(), &pointer_.x(), &pointer_.y());
  settling_ = frames_to_settle;
}

void Window::ignore_refresh() { glfwSwapInterval(0); }

std::string Window::device() const {
  return reinterpret_cast<const char*>(gl().GetString(GL_RENDERER));
}

std::string letter_on(int key) {
  const char* name = key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, 0) : nullptr;
  std::string letter = name == nullptr ? "" : name;
  if (letter.size() == 1) letter[0] = std::toupper(letter[0], std::locale::classic());
  return letter;
}

}  // namespace vortica::drill
