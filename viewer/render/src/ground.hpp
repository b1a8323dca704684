#pragma once

#include <algorithm>
#include <span>

#include "vortica/vortex/state.hpp"

namespace vortica::render {

inline bool is_level_floor(const Solid& solid) {
  return solid.shape == SolidShape::plane && solid.on && solid.direction.head<2>().isZero(0) &&
         solid.direction.z() > 0;
}

/// The height of a studio's ground. Unless the scene has a floor, it is put where it hides nothing:
/// at the lowest source or solid, and a good way lower whenever the smoke reaches it.
class Ground {
 public:
  void update(const Scene& scene, Moment moment, std::span<const Vector3d> outline) {
    if (moment.run != last_.run || moment.step < last_.step || last_.step < 0) {
      height_ = largest_value;
      for (const TracerEmitter& each : scene.tracers)
        height_ = std::min(height_, each.position.z());
      for (const Fire& each : scene.fires) height_ = std::min(height_, each.position.z());
      for (const Solid& each : scene.solids) height_ = std::min(height_, bounds_of(each).min().z());
    }
    last_ = moment;
    const auto floor = std::ranges::find_if(scene.solids, is_level_floor);
    if (floor != scene.solids.end()) {
      height_ = floor->position.z();
      return;
    }
    if (outline.empty()) return;
    Bounds<double> box;
    for (const Vector3d& point : outline) box.extend(point);
    const double size = box.sizes().maxCoeff();
    const auto buried = [&](const Vector3d& point) { return point.z() < height_ - size / 50; };
    if (50 * std::ranges::count_if(outline, buried) > std::ssize(outline))
      height_ = box.min().z() - size / 20;
  }

  [[nodiscard]] double height() const { return height_; }  ///< m

 private:
  Moment last_;
  double height_ = 0;
};

}  // namespace vortica::render
