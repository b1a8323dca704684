#pragma once

#include "light_volume.hpp"
#include "vortica/core/threads.hpp"
#include "vortica/render/gl.hpp"

namespace vortica::drill {

/// Each space's light, as a 3D texture.
class SpaceLights {
 public:
  SpaceLights(const render::Gl& gl, const World& world)
      : gl_(gl), world_(world), volumes_(world.layout.rooms.size() + 1) {
    for (std::size_t i = 0; i < volumes_.size(); ++i)
      textures_.emplace_back(gl.GenTextures, gl.DeleteTextures);
  }

  void bake(const Conditions& conditions) {
    if (std::exchange(conditions_, conditions) == conditions) return;
    const std::size_t last = volumes_.size() - 1;  // The largest go first.
    Threads().for_each(volumes_.size(), [&](std::size_t i) {
      volumes_[last - i] = bake_light(world_, last - i, conditions);
    });
    for (std::size_t i = 0; i < volumes_.size(); ++i) {
      const Eigen::Array3i& cells = volumes_[i].cells;
      gl_.BindTexture(GL_TEXTURE_3D, textures_[i]);
      gl_.TexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, cells.x(), cells.y(), cells.z(), 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, volumes_[i].texels.data());
    }
  }

  /// `share` is what smoke leaves of the light.
  void lend(render::Uniforms uniforms, Space space, double share) const {
    const LightVolume& volume = volumes_[space];
    const auto [from_above, from_below] = tints_of(space);
    uniforms.texture("volume", GL_TEXTURE_3D, textures_[space], linear_)
        .set("volume_corner", volume.box.min())
        .set("volume_scale", volume.box.sizes().cwiseInverse().eval())
        .set("volume_reach", 0.7 * volume.cell_size().maxCoeff())
        .set("from_above", (share * LightVolume::brightest * from_above).eval())
        .set("from_below", (share * LightVolume::brightest * from_below).eval());
  }

  /// What falls on something afloat in the air, but for the sun. It is evened out, since a cloud
  /// is larger than the shadows in it.
  [[nodiscard]] Vector3d afloat(Space space, const Vector3d& point) const {
    const LightVolume& volume = volumes_[space];
    return (volume.mean + volume.at(point)) / 2 * tints_of(space).first;
  }

  [[nodiscard]] Vector3d mean(Space space) const {
    return volumes_[space].mean * tints_of(space).first;
  }

 private:
  /// From above and from below.
  [[nodiscard]] std::pair<Vector3d, Vector3d> tints_of(Space space) const {
    if (space < world_.layout.rooms.size()) return {{1, 0.97, 0.9}, {0.88, 0.88, 0.82}};
    if (conditions_ && conditions_->night) return {{1, 0.84, 0.6}, {0.8, 0.7, 0.55}};
    return {{0.8, 0.89, 1.05}, {0.62, 0.62, 0.62}};
  }

  const render::Gl& gl_;
  const World& world_;
  std::optional<Conditions> conditions_;
  std::vector<LightVolume> volumes_;
  std::deque<render::Name> textures_;
  render::TextureFilter linear_{gl_, GL_LINEAR};
};

}  // namespace vortica::drill
