#pragma once

#include <algorithm>
#include <span>

#include "vortica/vortex/state.hpp"

namespace vortica::render {

/// The height of a studio's ground. The flow knows of none, so it is put where it hides nothing: at
/// the lowest source, and a good way lower whenever the smoke reaches it.
class Ground {
 public:
  void update(const Scene& scene, Moment moment, std::span<const Vector3d> outline) {
    if (moment.run != last_.run || moment.step < last_.step || last_.step < 0) {
      height_ = largest_value;
      for (const TracerEmitter& each : scene.tracers)
        height_ = std::min(height_, each.position.z());
    }
    last_ = moment;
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
