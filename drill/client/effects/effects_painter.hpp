#pragma once

#include "client/scene/frame_target.hpp"
#include "client/scene/weather.hpp"
#include "effects.hpp"

namespace vortica::drill {

/// One eye's view, and what the ship's renderer knows of it.
struct EffectsView {
  const render::View& view;
  const Visibility& visibility;
  const Weather& weather;
};

/// Draws all that is in the air into one veil of linear light, from far to near, and then shows the
/// ship through it.
class EffectsPainter {
 public:
  EffectsPainter(render::GlLoader loader, const render::Gl& gl, const SpaceLights& lights);
  ~EffectsPainter();

  /// Fills the `host` framebuffer, and leaves it bound. `ship` has one sample a pixel.
  void draw(const Effects& effects, const EffectsView& seen, const FrameTarget& ship, GLuint host);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace vortica::drill
