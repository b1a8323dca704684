#pragma once

#include "ship/layout.hpp"

namespace vortica::drill {

/// One solid piece of the ship, in triangles.
struct Obstacle {
  Box box;
  std::vector<Facet> facets;
  bool floor = false;   ///< Whether its upper side can be stood on.
  bool opaque = false;  ///< Railings and glass stop a walker, but not the eye.
  bool is_box = false;  ///< Whether it fills its box.
  bool is_plate = false;

  [[nodiscard]] bool bears(const Facet& facet) const {
    return floor && facet.normal().normalized().z() > 0.6;
  }
};

enum class StoppedBy : bool { solids, opaque_solids };

struct Hit {
  double share = 1;  ///< Of the way along the line.
  Vector3d point = Vector3d::Zero();
  bool on_floor = false;
  bool on_plate = false;
  std::optional<std::size_t> door = {};
};

/// What is solid and never moves, and where each door can be.
class Obstacles {
 public:
  explicit Obstacles(const Layout& layout);

  [[nodiscard]] const std::vector<Obstacle>& all() const { return all_; }
  [[nodiscard]] const BoxIndex& index() const { return index_; }
  [[nodiscard]] const std::vector<Door>& doors() const { return doors_; }
  [[nodiscard]] const BoxIndex& door_index() const { return door_index_; }

 private:
  std::vector<Obstacle> all_;
  BoxIndex index_;
  const std::vector<Door>& doors_;
  BoxIndex door_index_;
};

/// The obstacles, with the doors as they stand now.
struct Surroundings {
  const Obstacles& obstacles;
  std::span<const double> openness;  ///< Of each door, from 0 to 1.

  /// The first thing on the line.
  [[nodiscard]] std::optional<Hit> cast(const Vector3d& from, const Vector3d& to,
                                        StoppedBy stopped = StoppedBy::solids) const;

  /// Calls `visit(facet, bears)` on at least the triangles that meet the box.
  template <class Visit>
  void for_each_facet(const Box& box, const Visit& visit) const {
    for (const std::size_t i : obstacles.index().near(box)) {
      const Obstacle& obstacle = obstacles.all()[i];
      for (const Facet& facet : obstacle.facets) {
        const auto& [a, b, c] = facet.corners;
        if (box_between(a, b).extend(c).intersects(box)) visit(facet, obstacle.bears(facet));
      }
    }
    for (const std::size_t i : obstacles.door_index().near(box)) {
      for (const Facet& facet : obstacles.doors()[i].facets(openness[i])) visit(facet, false);
    }
  }
};

}  // namespace vortica::drill
