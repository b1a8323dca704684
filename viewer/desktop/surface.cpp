#include "surface.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>

#include <algorithm>
#include <utility>

namespace vortica::desktop {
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

Surface::Surface(int width, int height, Lettering lettering) : window_(open(width, height), close) {
  glfwMakeContextCurrent(handle());
  glfwSwapInterval(1);
  gl_ = render::load_gl(loader());
  overlay_ = std::make_unique<Overlay>(std::move(lettering));
}

Surface::~Surface() { ImGui_ImplGlfw_Shutdown(); }

void Surface::share_events() const { ImGui_ImplGlfw_InitForOpenGL(handle(), true); }

/// ImGui looks once a frame, and would miss a key that went down and up within a slow one.
void Surface::share_key(int key, int scancode, int action, int modifiers) {
  if (action == GLFW_RELEASE) return releases_.push_back({key, scancode, modifiers});
  std::erase_if(releases_, [&](const auto& release) { return release[0] == key; });
  ImGui_ImplGlfw_KeyCallback(handle(), key, scancode, action, modifiers);
}

void Surface::end_frame() {
  glfwSwapBuffers(handle());
  for (const auto& [key, scancode, modifiers] : std::exchange(releases_, {}))
    ImGui_ImplGlfw_KeyCallback(handle(), key, scancode, GLFW_RELEASE, modifiers);
}

void Surface::begin_overlay() {
  float scale = 1;
  glfwGetWindowContentScale(handle(), &scale, nullptr);
  ImGui_ImplGlfw_NewFrame();
  overlay_->begin(std::clamp(scale, 0.5F, 6.0F));
}

bool Surface::should_close() const { return glfwWindowShouldClose(handle()) != 0; }

bool Surface::minimised() const {
  const auto [width, height] = size();
  return width == 0 || height == 0 || glfwGetWindowAttrib(handle(), GLFW_ICONIFIED) != 0;
}

render::Size Surface::size() const {
  render::Size pixels;
  glfwGetFramebufferSize(handle(), &pixels.width, &pixels.height);
  return pixels;
}

void Surface::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle(), title.c_str());
}

render::GlLoader Surface::loader() { return glfwGetProcAddress; }

}  // namespace vortica::desktop
