#pragma once

#include "drill_shaders.hpp"
#include "gpu_scenery.hpp"

namespace vortica::drill {

/// The depths of the static scenery as the sun sees it. It is drawn again only if it must move.
class ShadowMap {
 public:
  /// `level` is the level of detail of what casts the shadows.
  ShadowMap(const render::Gl& gl, render::Size size, std::size_t level)
      : gl_(gl), size_(size), level_(level) {
    gl.SamplerParameteri(comparing_, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  }

  /// Makes it hold the shadows that fall in the box.
  void cover(const Boxf& box, const Vector3d& to_sun, const Scenery& scenery,
             const GpuScenery& gpu) {
    if (box.isApprox(box_, 1e-6F) && to_sun == to_sun_) return;
    box_ = box;
    to_sun_ = to_sun;
    aim(scenery.box);

    const Eigen::Affine3f to_map = to_map_.cast<float>();
    const auto casts = [&](const Boxf& caster) {
      return caster.transformed(to_map).intersects(Boxf(Vector3f::Zero(), Vector3f::Ones()));
    };
    Batcher batcher;
    for (const Cluster& cluster : scenery.clusters) {
      if (!casts(cluster.box)) continue;
      for (const Instance& instance : cluster.instances) {
        if (casts(instance.box))
          batcher.add(instance, level_, (to_map * instance.box.center()).z());
      }
    }
    batcher.sort(scenery);

    bind();
    gl_.Clear(GL_DEPTH_BUFFER_BIT);
    gl_.PolygonOffset(1.5F, 2);
    program_.use().set(
        "world_to_clip",
        Pose(Eigen::Translation3d(-1, -1, -1) * Eigen::Scaling(2.0) * to_map_).matrix());
    gpu.bind(batcher);
    for (const Batch& batch : batcher.batches)
      std::ignore = gpu.draw(batch, Pass::broad) + gpu.draw(batch, Pass::slight);
    gl_.PolygonOffset(0, 0);
  }

  /// Sets the uniforms NAME_depths, NAME_from_world and NAME_texel.
  void lend(render::Uniforms& uniforms, const std::string& name) const {
    uniforms.texture((name + "_depths").c_str(), GL_TEXTURE_2D, depths_, comparing_)
        .set((name + "_from_world").c_str(), to_map_.matrix())
        .set((name + "_texel").c_str(), texel_);
  }

 private:
  /// Its width lies along the ship.
  void aim(const Boxf& everything) {
    const Vector3d up = to_sun_.cross(Vector3d::UnitX()).normalized();
    Pose turn = Pose::Identity();
    turn.linear() << up.cross(to_sun_).transpose(), up.transpose(), -to_sun_.transpose();
    Box seen = box_.cast<double>().transformed(turn);
    seen.min().z() = everything.cast<double>().transformed(turn).min().z() - 1;
    const Eigen::Array2d texel =
        seen.sizes().head<2>().array() / size_.vector().cast<double>().array();
    // By whole texels, so that the shadows' edges do not crawl when it moves.
    const Eigen::Array2d corner = (seen.min().head<2>().array() / texel).floor() * texel;
    texel_ = texel.maxCoeff();
    to_map_ = Eigen::Scaling(seen.sizes().cwiseInverse().eval()) *
              Eigen::Translation3d(-corner.x(), -corner.y(), -seen.min().z()) * turn;
  }

  void bind() {
    gl_.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl_.Viewport(0, 0, size_.width, size_.height);
    if (std::exchange(allocated_, true)) return;
    gl_.BindTexture(GL_TEXTURE_2D, depths_);
    gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, size_.width, size_.height, 0,
                   GL_DEPTH_COMPONENT, GL_FLOAT, nullptr);
    gl_.FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths_, 0);
    gl_.DrawBuffer(GL_NONE);
    gl_.ReadBuffer(GL_NONE);
    if (gl_.CheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
      throw RunError("OpenGL cannot make a shadow map");
  }

  const render::Gl& gl_;
  render::Size size_;
  std::size_t level_;
  render::Name depths_{gl_.GenTextures, gl_.DeleteTextures};
  render::Name framebuffer_{gl_.GenFramebuffers, gl_.DeleteFramebuffers};
  render::TextureFilter comparing_{gl_, GL_LINEAR};
  render::Program program_{gl_, {shaders::instance, shaders::depth_vertex}, {"void main() {}"}};
  bool allocated_ = false;
  Boxf box_;
  Vector3d to_sun_ = Vector3d::Zero();
  Pose to_map_ = Pose::Identity();
  double texel_ = 0;  ///< m
};

}  // namespace vortica::drill
