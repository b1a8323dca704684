#pragma once

#include <optional>
#include <vector>

#include "vortica/vortex/fire.hpp"
#include "vortica/vortex/solids/collider.hpp"

namespace vortica {

/// Keeps what a fire releases on its own side of the walls and decks around it.
class Hearth {
 public:
  Hearth(const Fire& fire, const Collider& collider) : collider_(collider), middle_(fire.position) {
    middle_.z() += 1e-3 * fire.diameter + 2 * collider.skin_at(middle_);  // Clear of its floor.
  }

  [[nodiscard]] ChainedSegments rings(const RingBatch& batch, std::uint64_t first_id) const {
    ChainedSegments rings;
    grow(rings, batch.segment_count());
    for (std::size_t i = 0; i < rings.size(); ++i) {
      batch.place(rings, i, i, first_id);
      rings.left[i] = within_reach(rings.left[i]);
      rings.right[i] = within_reach(rings.right[i]);
    }
    return rings;
  }

  template <Real T>
  [[nodiscard]] std::vector<Vector3<T>> points(const TracerBatch& batch) const {
    std::vector<Vector3<T>> points(batch.count);
    for (std::size_t i = 0; i < batch.count; ++i)
      points[i] = within_reach(batch.point(i)).cast<T>();
    return points;
  }

 private:
  /// A place that is hidden from the pool's middle is approached upward and then outward.
  [[nodiscard]] Vector3d within_reach(const Vector3d& place) const {
    if (!collider_.share_before_surface(middle_, place)) return place;
    const Vector3d way = place - middle_;
    return go(go(middle_, {0, 0, way.z()}), {way.x(), way.y(), 0});
  }

  /// Stops well short of what is in the way.
  [[nodiscard]] Vector3d go(const Vector3d& from, const Vector3d& way) const {
    const std::optional<double> share = collider_.share_before_surface(from, from + way);
    return from + (share ? 0.8 * *share : 1) * way;
  }

  Collider collider_;
  Vector3d middle_;
};

}  // namespace vortica
