#include "obstacles.hpp"

#include "ship/surface.hpp"

namespace vortica::drill {
namespace {

constexpr double collision_tolerance = 0.04;  // m
constexpr std::size_t most_solid_triangles = 5'000'000;

Obstacle obstacle_of(const Piece& piece, const Layout& layout) {
  Obstacle obstacle{.box = {},
                    .facets = {},
                    .floor = piece.shape->floor,
                    .opaque = layout.is_opaque(piece),
                    .is_box = piece.is_box() && is_square(piece.pose),
                    .is_plate = piece.is_plate()};
  const auto [corners, indices] = surface_of(piece, collision_tolerance);
  for (const Corner& corner : corners) obstacle.box.extend(corner.position);
  obstacle.facets.reserve(indices.size() / 3);
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    obstacle.facets.push_back({{corners[indices[i]].position, corners[indices[i + 1]].position,
                                corners[indices[i + 2]].position}});
  }
  return obstacle;
}

}  // namespace

Obstacles::Obstacles(const Layout& layout) : doors_(layout.doors) {
  std::size_t triangles = 0;
  for (const Piece& piece : layout.solids) {
    triangles += all_.emplace_back(obstacle_of(piece, layout)).facets.size();
    if (triangles > most_solid_triangles)
      piece.fail("this passes the limit of 5,000,000 solid triangles; try solid = false");
  }
  index_ = BoxIndex::of(all_);

  std::vector<Box> sweeps;
  for (const Door& door : doors_) {
    const Vector3d reach(door.across.norm(), door.across.norm(), 0);
    sweeps.emplace_back(door.hinge() - reach, door.hinge() + reach + upwards(door.shape->height));
  }
  door_index_ = BoxIndex(sweeps);
}

std::optional<Hit> Surroundings::cast(const Vector3d& from, const Vector3d& to,
                                      StoppedBy stopped) const {
  std::optional<Hit> first;
  const auto nearer = [&](const Facet& facet) {
    const std::optional<double> share = facet.crossing(from, to);
    if (!share || (first && first->share <= *share)) return false;
    first = Hit{*share, from + *share * (to - from)};
    return true;
  };
  for (const std::size_t i : obstacles.index().along(from, to)) {
    const Obstacle& obstacle = obstacles.all()[i];
    if (stopped == StoppedBy::opaque_solids && !obstacle.opaque) continue;
    for (const Facet& facet : obstacle.facets) {
      if (!nearer(facet) || !first) continue;
      first->on_floor = obstacle.bears(facet) && to.z() < from.z();
      first->on_plate = obstacle.is_plate;
    }
  }
  for (const std::size_t i : obstacles.door_index().along(from, to)) {
    for (const Facet& facet : obstacles.doors()[i].facets(openness[i])) {
      if (nearer(facet) && first) first->door = i;
    }
  }
  return first;
}

}  // namespace vortica::drill
