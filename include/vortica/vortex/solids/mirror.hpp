#pragma once

#include "vortica/vortex/segments.hpp"

namespace vortica {

/// A plane that no air passes, because each segment has an opposite image behind it.
struct Mirror {
  Vector3d point = Vector3d::Zero();
  Vector3d normal = Vector3d::Zero();  ///< Of length 1, or 0 for no mirror.

  [[nodiscard]] VORTICA_HOST_DEVICE bool exists() const { return normal.squaredNorm() > 0; }
  [[nodiscard]] VORTICA_HOST_DEVICE double height(const Vector3d& at) const {
    return normal.dot(at - point);
  }
  [[nodiscard]] VORTICA_HOST_DEVICE Vector3d reflect(const Vector3d& at) const {
    return at - 2 * height(at) * normal;
  }

  /// How many sources `count` segments make.
  [[nodiscard]] std::size_t with_images(std::size_t count) const {
    return exists() ? 2 * count : count;
  }

  /// Fills element `i` of the later half of a table with its image.
  template <class Table>
  VORTICA_HOST_DEVICE void cast_image(Table& segments, std::size_t i) const {
    const std::size_t image = segments.size() / 2 + i;
    segments.left[image] = reflect(segments.left[i]);
    segments.right[image] = reflect(segments.right[i]);
    segments.circulation[image] = -segments.circulation[i];
    segments.core_radius[image] = segments.core_radius[i];
  }

  /// Sets `all` to two sets of segments, and then their images.
  void gather(const Segments& free, const Segments& bound, Segments& all) const {
    all = free;
    all.add(bound);
    const Run images = grow(all, with_images(all.size()) - all.size());
    for (std::size_t i = 0; i < images.size(); ++i) cast_image(all, i);
  }
};

}  // namespace vortica
