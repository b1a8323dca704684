#pragma once

#include <memory>

#include "obstacles.hpp"

namespace vortica::drill {

struct Waypoint {
  Vector3d feet;
  std::optional<std::size_t> ladder = {};  ///< The ladder that leads from here to the next point.
};

/// Points at most half a metre apart, but for the ends of ladders.
using Path = std::vector<Waypoint>;

/// m, with the climbs.
double length_of(std::span<const Waypoint> path);

/// Ways over the floors that can be reached from the ship's starting place. Doors count as open.
class Navigation {
 public:
  Navigation(const Layout& layout, const Obstacles& obstacles);
  ~Navigation();

  /// The nearest point of those floors, no further off than `reach` along each axis.
  [[nodiscard]] std::optional<Vector3d> floor_near(const Vector3d& point,
                                                   const Vector3d& reach) const;

  /// The shortest way, by A*; empty if either end is off those floors. A metre of ladder counts as
  /// ten, so that it takes the stairs and not an escape trunk.
  [[nodiscard]] Path path(const Vector3d& from, const Vector3d& to) const;

  /// Whether both ends of the ladder are on them.
  [[nodiscard]] bool serves(std::size_t ladder) const;

  /// Those floors, as convex polygons.
  [[nodiscard]] const std::vector<std::vector<Vector3d>>& floors() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace vortica::drill
