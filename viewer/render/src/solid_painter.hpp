#pragma once

#include "vortica/render/gl.hpp"
#include "vortica/render/smoke_renderer.hpp"

namespace vortica::render {

/// Draws the solids of a vortex scene, with their shadows.
class SolidPainter {
 public:
  explicit SolidPainter(const Gl& gl);

  /// It does nothing unless they or the sun have changed. A level floor is left to the stage.
  /// `outline` is what is being looked at.
  void prepare(const Scene& scene, std::span<const Vector3d> outline, const Vector3d& to_sun);

  [[nodiscard]] bool empty() const { return facet_count_ == 0; }

  /// Sets the uniforms of body.glsl.
  void bind_shadow(GLuint program, const Vector3d& eye) const;

  /// The framebuffer must have depths.
  void draw(const View& view, SmokeRenderer& smoke) const;

 private:
  void draw_facets() const;

  const Gl& gl_;
  std::uint64_t fingerprint_ = 0;
  GLsizei facet_count_ = 0;
  Vector3d origin_ = Vector3d::Zero();
  Vector3d subject_ = Vector3d::Zero();
  Eigen::Matrix4d to_sun_view_ = Eigen::Matrix4d::Identity();  ///< From `origin_`.
  double sun_texel_ = 0;                                       ///< m

  ShaderArray facets_{gl_, GL_RGBA32F};
  TextureFilter nearest_{gl_, GL_NEAREST};
  Canvas sun_view_{gl_, GL_R8};
  Program program_;
  Program sun_program_;
};

}  // namespace vortica::render
