#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "vortica/render/view.hpp"

namespace vortica::render {

/// The most pixels along a side of a picture.
inline constexpr int largest_picture = 8192;

struct Image {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> pixels;  ///< Red, green and blue in sRGB; rows from the top.
};

/// Reads the viewport of the bound framebuffer.
Image read_image(GlLoader loader);

/// An OpenGL context that needs no display, through EGL: a GPU's if there is one, or else Mesa's
/// software renderer. One thread at a time may use it. A process that is forked after one has been
/// made can use none, since the driver's threads are gone.
class Headless {
 public:
  /// Throws a `RunError` that says what is missing.
  Headless();
  Headless(const Headless&) = delete;
  Headless& operator=(const Headless&) = delete;
  ~Headless();

  /// Calls `work` with the context current, and then gives the thread its own context back.
  /// Renderers are made and destroyed in here too.
  void run(const std::function<void()>& work) const;

  /// Likewise, with a framebuffer of this size bound, which it then reads.
  Image capture(int width, int height, const std::function<void()>& draw);

  [[nodiscard]] GlLoader loader() const;
  /// The name of the GPU, or of the software renderer.
  [[nodiscard]] const std::string& device() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace vortica::render
