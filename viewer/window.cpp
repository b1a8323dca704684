#include "window.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include <utility>

#include "options.hpp"

namespace vortica::viewer {
namespace {

[[noreturn]] void give_up(const std::string& problem, const std::string& remedy = {}) {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message =
      problem + " (" + (cause == nullptr ? "no cause given" : cause) + ")" + remedy;
  glfwTerminate();
  throw NoWindow(message);
}

GLFWwindow* open(int width, int height) {
  glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
  if (glfwInit() == GLFW_FALSE) give_up("there is no display for a window");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  GLFWwindow* window = glfwCreateWindow(width, height, "Vortica", nullptr, nullptr);
  if (window == nullptr) {
    give_up("the display has no usable OpenGL for a window",
            ". It takes a driver for OpenGL 3.3; on Debian and Ubuntu, Mesa's is in libglx-mesa0 "
            "and libgl1-mesa-dri");
  }
  return window;
}

void close(GLFWwindow* /*the only one*/) { glfwTerminate(); }

}  // namespace

Window::Window(int width, int height) : window_(open(width, height), close) {
  glfwMakeContextCurrent(window_.get());
  glfwSwapInterval(1);
  gladLoadGLContext(&gl_, loader());
  overlay_ = std::make_unique<Overlay>();
  listen();
  ImGui_ImplGlfw_InitForOpenGL(window_.get(), true);  // Its callbacks call ours.
  glfwSetKeyCallback(window_.get(),
                     [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
                       stirred(window).on_key(key, scancode, action, modifiers);
                     });
}

Window::~Window() { ImGui_ImplGlfw_Shutdown(); }

Window& Window::stirred(GLFWwindow* window) {
  Window& self = *static_cast<Window*>(glfwGetWindowUserPointer(window));
  self.stirred_ = true;
  return self;
}

void Window::listen() {
  GLFWwindow* const ours = window_.get();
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
  // ImGui looks once a frame, and would miss a key that went down and up within a slow one.
  if (action == GLFW_RELEASE) return releases_.push_back({key, scancode, modifiers});
  std::erase_if(releases_, [&](const auto& release) { return release[0] == key; });
  ImGui_ImplGlfw_KeyCallback(window_.get(), key, scancode, action, modifiers);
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
  Eigen::Vector2i size = Eigen::Vector2i::Zero();
  glfwGetWindowSize(window_.get(), &size.x(), &size.y());
  const Eigen::Vector2d shares = cursor_.cwiseQuotient(size.cwiseMax(1).cast<double>());
  input_.touches.push_back({kind, 2 * shares + Eigen::Vector2d(-1, 1)});
}

/// Drags are summed here, since a whole one may fit between two slow frames.
void Window::on_move(const Eigen::Vector2d& cursor) {
  GLFWwindow* const ours = window_.get();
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
  float scale = 1;
  glfwGetWindowContentScale(window_.get(), &scale, nullptr);
  ImGui_ImplGlfw_NewFrame();
  overlay_->begin(std::clamp(scale, 0.5F, 6.0F));

  Input input = std::exchange(input_, {});
  if (ImGui::GetIO().WantCaptureMouse) {
    input.scroll = 0;
    input.touches.clear();
    input.turn = input.shift = Eigen::Vector2d::Zero();
  }
  return input;
}

void Window::set_viewport(double margin) const {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window_.get(), &width, &height);
  const auto left = static_cast<int>(std::min(margin, 1.0) * width);
  const ImVec4& colour = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  gl_.ClearColor(colour.x, colour.y, colour.z, 1);
  gl_.Clear(GL_COLOR_BUFFER_BIT);
  gl_.Viewport(left, 0, width - left, height);
}

void Window::end_frame() {
  glfwSwapBuffers(window_.get());
  for (const auto& [key, scancode, modifiers] : std::exchange(releases_, {}))
    ImGui_ImplGlfw_KeyCallback(window_.get(), key, scancode, GLFW_RELEASE, modifiers);
}

bool Window::should_close() const { return glfwWindowShouldClose(window_.get()) != 0; }

bool Window::minimised() const {
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(window_.get(), &width, &height);
  return width == 0 || height == 0 || glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) != 0;
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(window_.get(), title.c_str());
}

render::GlLoader Window::loader() { return glfwGetProcAddress; }

}  // namespace vortica::viewer
