#pragma once

#include "drill_shaders.hpp"
#include "effects.hpp"
#include "sprite_sheet.hpp"

namespace vortica::drill {

/// Draws the foam in rooms, as a solid among the ship's.
class FoamPainter {
 public:
  explicit FoamPainter(const render::Gl& gl) : gl_(gl) {}

  void draw(const Effects& effects, const SpaceLights& lights,
            const Eigen::Matrix4d& world_to_clip) const {
    gl_.BindVertexArray(no_vertices_);
    render::Uniforms uniforms = program_.use();
    sprites_.lend(uniforms);
    uniforms.set("world_to_clip", world_to_clip).set("time", std::fmod(effects.time, 3600));
    for (const auto& [box, space] : effects.foam) {
      effects.firelights.lend(uniforms, space);
      uniforms.set("low", box.min())
          .set("high", box.max())
          .set("light", (1.2 * effects.fog.light_left(space) * lights.mean(space)).eval());
      gl_.DrawArrays(GL_TRIANGLE_STRIP, 0, 14);
    }
  }

 private:
  const render::Gl& gl_;
  SpriteSheet sprites_{gl_};
  render::Name no_vertices_{gl_.GenVertexArrays, gl_.DeleteVertexArrays};
  render::Program program_{
      gl_, {shaders::foam_vertex}, {shaders::weather, shaders::firelight, shaders::foam_fragment}};
};

}  // namespace vortica::drill
