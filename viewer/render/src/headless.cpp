#include "vortica/render/headless.hpp"

#include <glad/egl.h>

#include <algorithm>
#include <atomic>
#include <optional>

#include "host_state.hpp"
#include "vortica/core/range.hpp"

#ifdef __unix__
#include <dlfcn.h>
#include <unistd.h>
#endif

namespace vortica::render {
namespace {

[[noreturn]] void give_up(const std::string& cause) {
  throw RunError("no usable OpenGL without a display: " + cause +
                 ". It takes EGL and a driver for OpenGL 3.3; on Debian and Ubuntu, Mesa's is in "
                 "libegl1, libegl-mesa0 and libgl1-mesa-dri");
}

#ifdef __unix__
std::atomic<pid_t> first_process = 0;

/// Loaded on demand, so that a program runs without EGL until it asks for a picture.
GlLoader open_egl() {
  first_process = getpid();
  void* library = dlopen("libEGL.so.1", RTLD_NOW);
  if (library == nullptr) give_up(dlerror());
  return reinterpret_cast<GlLoader>(dlsym(library, "eglGetProcAddress"));
}

bool was_forked() { return first_process != 0 && first_process != getpid(); }
#else
GlLoader open_egl() { give_up("this system has no EGL"); }
bool was_forked() { return false; }
#endif

void require_usable() {
  if (!was_forked()) return;
  throw RunError(
      "OpenGL cannot be used in a process that was forked after its parent began to render; spawn "
      "the process instead");
}

}  // namespace

struct Egl {
  GlLoader find = open_egl();

  template <class Function>
  Function get(const char* name) const {
    return reinterpret_cast<Function>(find(name));
  }

  /// The devices, of which GPUs come first, and then Mesa's own choice.
  [[nodiscard]] std::vector<EGLDisplay> displays() const {
    const auto display_of = get<PFNEGLGETPLATFORMDISPLAYPROC>("eglGetPlatformDisplay");
    const auto list = get<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
    if (display_of == nullptr) give_up("EGL is older than 1.5");
    std::array<EGLDeviceEXT, 16> devices{};
    EGLint count = 0;
    if (list != nullptr) list(devices.size(), devices.data(), &count);
    std::vector<EGLDisplay> all;
    for (EGLDeviceEXT device : std::span(devices).first(static_cast<std::size_t>(count)))
      all.push_back(display_of(EGL_PLATFORM_DEVICE_EXT, device, nullptr));
    all.push_back(display_of(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr));
    return all;
  }

  /// Null if the display has none to give. A display is shared by the process, and stays open.
  EGLContext create_context(EGLDisplay display) const {
    if (get<PFNEGLINITIALIZEPROC>("eglInitialize")(display, nullptr, nullptr) == 0) return nullptr;
    constexpr std::array<EGLint, 7> wanted{EGL_CONTEXT_MAJOR_VERSION,
                                           3,
                                           EGL_CONTEXT_MINOR_VERSION,
                                           3,
                                           EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                           EGL_NONE};
    return get<PFNEGLCREATECONTEXTPROC>("eglCreateContext")(display, nullptr, nullptr,
                                                            wanted.data());
  }
};

/// Selects OpenGL on this thread, and afterwards puts back the API and the context that it had.
class ThreadState {
 public:
  explicit ThreadState(const Egl& egl) : egl_(egl) { bind_api_(EGL_OPENGL_API); }
  ThreadState(const ThreadState&) = delete;
  ThreadState& operator=(const ThreadState&) = delete;

  ~ThreadState() {
    if (ours_ != nullptr) make_current_(ours_, nullptr, nullptr, nullptr);
    bind_api_(api_);
    if (context_ != nullptr) make_current_(display_, draw_, read_, context_);
  }

  void make_current(EGLDisplay display, EGLContext context) {
    if (make_current_(display, nullptr, nullptr, context) == 0) {
      throw RunError(
          "the headless OpenGL context cannot be made current: another thread is using it, or this "
          "thread holds a window's context");
    }
    ours_ = display;
  }

 private:
  const Egl& egl_;
  PFNEGLBINDAPIPROC bind_api_ = egl_.get<PFNEGLBINDAPIPROC>("eglBindAPI");
  PFNEGLMAKECURRENTPROC make_current_ = egl_.get<PFNEGLMAKECURRENTPROC>("eglMakeCurrent");
  EGLenum api_ = egl_.get<PFNEGLQUERYAPIPROC>("eglQueryAPI")();
  EGLDisplay display_ = egl_.get<PFNEGLGETCURRENTDISPLAYPROC>("eglGetCurrentDisplay")();
  EGLContext context_ = egl_.get<PFNEGLGETCURRENTCONTEXTPROC>("eglGetCurrentContext")();
  EGLSurface draw_ = egl_.get<PFNEGLGETCURRENTSURFACEPROC>("eglGetCurrentSurface")(EGL_DRAW);
  EGLSurface read_ = egl_.get<PFNEGLGETCURRENTSURFACEPROC>("eglGetCurrentSurface")(EGL_READ);
  EGLDisplay ours_ = nullptr;
};

Image read_image(GlLoader loader) {
  const Gl gl = load_gl(loader);
  const HostState host(gl, 0);
  const auto [width, height] = host.size();
  const std::size_t row = 3 * static_cast<std::size_t>(width);
  Image image{width, height, std::vector<std::uint8_t>(row * static_cast<std::size_t>(height))};
  gl.BindFramebuffer(GL_READ_FRAMEBUFFER, host.framebuffer());
  gl.ReadPixels(host.corner().x(), host.corner().y(), width, height, GL_RGB, GL_UNSIGNED_BYTE,
                image.pixels.data());
  std::uint8_t* top = image.pixels.data();
  std::uint8_t* end = top + image.pixels.size();
  for (; top + row < end; top += row, end -= row) std::swap_ranges(top, top + row, end - row);
  return image;
}

struct Headless::Parts {
  Egl egl;
  EGLDisplay display = nullptr;
  EGLContext context = nullptr;
  Gl gl{};
  std::string device;
  std::unique_ptr<Canvas> canvas;
};

Headless::Headless() {
  require_usable();
  parts_ = std::make_unique<Parts>();
  Parts& parts = *parts_;
  ThreadState thread(parts.egl);
  for (EGLDisplay display : parts.egl.displays()) {
    parts.display = display;
    parts.context = parts.egl.create_context(display);
    if (parts.context != nullptr) break;
  }
  if (parts.context == nullptr) give_up("no driver gave a context");
  thread.make_current(parts.display, parts.context);
  parts.gl = load_gl(loader());
  parts.device = reinterpret_cast<const char*>(parts.gl.GetString(GL_RENDERER));
  parts.canvas = std::make_unique<Canvas>(parts.gl, GL_RGBA8);
}

Headless::~Headless() {
  try {
    run([&] { parts_->canvas.reset(); });
    parts_->egl.get<PFNEGLDESTROYCONTEXTPROC>("eglDestroyContext")(parts_->display,
                                                                   parts_->context);
  } catch (const RunError&) {  // With no context, its names must not be deleted.
    std::ignore = parts_->canvas.release();
  }
}

void Headless::run(const std::function<void()>& work) const {
  require_usable();
  ThreadState thread(parts_->egl);
  thread.make_current(parts_->display, parts_->context);
  work();
}

Image Headless::capture(int width, int height, const std::function<void()>& draw) {
  require("width", width, {.low = 1, .high = largest_picture});
  require("height", height, {.low = 1, .high = largest_picture});
  Image image;
  run([&] {
    parts_->canvas->bind({width, height});
    parts_->gl.Clear(GL_COLOR_BUFFER_BIT);
    draw();
    parts_->canvas->bind({width, height});
    image = read_image(loader());
  });
  return image;
}

GlLoader Headless::loader() const { return parts_->egl.find; }
const std::string& Headless::device() const { return parts_->device; }

}  // namespace vortica::render
