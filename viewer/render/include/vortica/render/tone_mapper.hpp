#pragma once

#include <memory>

#include "vortica/render/view.hpp"

namespace vortica::render {

/// Turns linear light into a picture: flames glow, and highlights roll off in place of clipping.
/// It needs its context as `SmokeRenderer` does.
class ToneMapper {
 public:
  explicit ToneMapper(GlLoader loader);
  ToneMapper(ToneMapper&& other) noexcept;
  ToneMapper& operator=(ToneMapper&& other) noexcept;
  ~ToneMapper();

  /// Fills the viewport of the bound framebuffer, in sRGB, from the `GL_TEXTURE_2D` with this name.
  /// `exposure` multiplies its light, and `glow` the halo around what is brighter than white.
  void draw(unsigned texture, double exposure = 1, double glow = 1);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace vortica::render
