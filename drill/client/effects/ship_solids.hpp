#pragma once

// The ship as the flow of a fire meets it.

#include "model/world.hpp"
#include "vortica/vortex/solids/solid.hpp"

namespace vortica::drill {

inline Solid solid_filling(const Box& box) {
  return {.position = box.center(), .size = box.sizes()};
}

/// The plates and the bulky things in the region. Smoke passes through gratings and what is slight,
/// and through the box that holds the `hearth`, which is what burns.
inline std::vector<Solid> ship_solids(const World& world, const Box& region,
                                      const Vector3d& hearth) {
  constexpr double bulky = 1;  // m, each of two ways
  std::vector<Solid> solids;
  Solid mesh{.shape = SolidShape::mesh};
  for (const std::size_t i : world.obstacles.index().near(region)) {
    const Obstacle& obstacle = world.obstacles.all()[i];
    if (!obstacle.opaque || !overlap(obstacle.box, region)) continue;
    const bool burns = obstacle.box.contains(hearth + upwards(0.25));
    if (!obstacle.is_plate && (burns || world.layout.solids[i].extents()[1] < bulky)) continue;
    if (obstacle.is_box) {
      solids.push_back(solid_filling(obstacle.box.intersection(region)));
      continue;
    }
    for (const auto& [corners] : obstacle.facets) {
      if (!box_between(corners[0], corners[1]).extend(corners[2]).intersects(region)) continue;
      const auto first = static_cast<Triangle::value_type>(mesh.vertices.size());
      mesh.vertices.insert(mesh.vertices.end(), corners.begin(), corners.end());
      mesh.triangles.emplace_back(first, first + 1, first + 2);
    }
  }
  if (!mesh.triangles.empty()) solids.push_back(std::move(mesh));
  return solids;
}

/// A shut door, a little too large so that it leaves no crack. Its name is its index.
inline Solid door_solid(const Layout& layout, std::size_t index) {
  const Door& door = layout.doors[index];
  const Vector3d top = door.hinge() + door.across + upwards(door.shape->height);
  Solid solid = solid_filling(grown(box_between(door.hinge(), top), 0.05));
  solid.name = std::to_string(index);
  return solid;
}

}  // namespace vortica::drill
