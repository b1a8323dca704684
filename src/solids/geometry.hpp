#pragma once

#include <optional>

#include "vortica/vortex/solids/collider.hpp"
#include "vortica/vortex/solids/mirror.hpp"

namespace vortica::solids {

/// The solids as obstacles, and the means to find them.
class Geometry {
 public:
  explicit Geometry(std::span<const Solid> solids);

  /// Its `on` is left to the caller.
  [[nodiscard]] Collider collider() const;

  [[nodiscard]] const Mirror& mirror() const { return mirror_; }
  [[nodiscard]] bool is_mirror(const Obstacle& obstacle) const {
    return obstacle.solid == mirror_solid_;
  }
  [[nodiscard]] bool is_switchable(const Obstacle& obstacle) const {
    return named_[obstacle.solid];
  }

  /// Of the bodies; empty if there are only planes.
  [[nodiscard]] Bounds<double> bounds() const;
  [[nodiscard]] bool has_other_planes() const {
    return table_.planes.size() > (mirror_.exists() ? 1 : 0);
  }

 private:
  void add(const Solid& solid, std::uint32_t index, std::vector<ObstacleNode>& leaves);
  void build(std::span<ObstacleNode> leaves);
  void lay_out_entries();
  [[nodiscard]] std::uint32_t lowest_holding(std::uint32_t node, const Bounds<double>& box) const;

  ObstacleTable<HostChannel> table_;
  EntryGrid grid_;
  double least_skin_ = std::numeric_limits<float>::min();
  std::vector<bool> named_;
  Mirror mirror_;
  std::optional<std::uint32_t> mirror_solid_;
};

/// Whether an obstacle, or with `surface_only` its surface, may pass through a box that meets its
/// bounds.
bool touches(const Obstacle& obstacle, const Bounds<double>& box, bool surface_only);

}  // namespace vortica::solids
