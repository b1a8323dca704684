#include "section.hpp"

#include <fmt/format.h>

#include "model/ship/hull.hpp"

namespace vortica::drill {
namespace {

constexpr double cut_height = 0.9;  // m
constexpr ImU32 room_colour = IM_COL32(222, 222, 218, 255);
constexpr ImU32 stair_colour = IM_COL32(246, 222, 160, 255);

void fill_box(const Chart& chart, const Box& box, ImU32 colour) {
  chart.rectangle(box.min().head<2>(), box.max().head<2>(), colour);
}

void draw_floors(const Chart& chart, const World& world, const Box& cut) {
  const double z = cut.min().z() - cut_height;
  for (const std::size_t i : world.layout.rooms_near(cut)) {
    if (!world.layout.rooms[i].name().empty())
      fill_box(chart, world.layout.rooms[i].box, room_colour);
  }
  for (const std::vector<Vector3d>& floor : world.navigation().floors()) {
    if (!grown(cut, 10).contains(floor[0])) continue;
    Box bounds;
    std::vector<Vector2d> outline;
    for (const Vector3d& corner : floor) {
      bounds.extend(corner);
      outline.emplace_back(corner.head<2>());
    }
    if (bounds.min().z() > z + 1.4 || bounds.max().z() < z - 1.4) continue;
    chart.polygon(outline, std::abs(bounds.center().z() - z) < 0.5 && bounds.sizes().z() < 0.7
                               ? floor_colour
                               : stair_colour);
  }
}

/// Where its triangles cross the height.
void draw_contour(const Chart& chart, const Obstacle& obstacle, double z) {
  for (const auto& [corners] : obstacle.facets) {
    std::vector<Vector2d> ends;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vector3d& from = corners.at(i);
      const Vector3d& to = corners.at((i + 1) % 3);
      if ((from.z() < z) != (to.z() < z))
        ends.emplace_back((from + (to - from) * (z - from.z()) / (to.z() - from.z())).head<2>());
    }
    chart.line(ends, thing_colour, 1);
  }
}

void draw_solids(const Chart& chart, const World& world, const Box& cut) {
  for (const std::size_t i : world.obstacles.index().near(cut)) {
    const Obstacle& obstacle = world.obstacles.all()[i];
    if (obstacle.is_box) {
      fill_box(chart, obstacle.box, obstacle.is_plate ? wall_colour : thing_colour);
    } else if (chart.scale > 5) {
      draw_contour(chart, obstacle, cut.min().z());
    }
  }
}

}  // namespace

void draw_section(const Chart& chart, const World& world, double z, double span) {
  const Layout& layout = world.layout;
  const Hull& hull = layout.ship.hull;
  const Vector3d middle(chart.centre.x(), chart.centre.y(), z + cut_height);
  const Vector3d reach(span / 2, span / 2, 0);
  const Box cut(middle - reach, middle + reach);
  const std::vector<Vector2d> outline =
      outline_of(hull, z > hull.draught ? &Station::deck : &Station::waterline);
  chart.polygon(outline, hull_colour);
  draw_floors(chart, world, cut);
  draw_solids(chart, world, cut);
  chart.line(outline, wall_colour, 1.5F, true);
  for (const Door& door : layout.doors) {
    if (std::abs(door.hinge().z() - z) > 1.5) continue;
    const auto latch = [&](double openness) -> Vector2d {
      return (door.hinge() + door.turn(openness) * door.across).head<2>();
    };
    chart.line({{door.hinge().head<2>(), latch(1), latch(0.67), latch(0.33), latch(0)}}, way_colour,
               1.5F);
  }
  for (const Ladder& ladder : layout.ladders) {
    if (ladder.box.intersects(cut)) fill_box(chart, ladder.box, way_colour);
  }
  if (z < hull.depth || z > hull.depth + 5) return;
  for (std::size_t i = 0; const Bay& bay : layout.ship.cargo.bays)
    chart.label({bay.x, 0}, fmt::format("{:02}", bay_number(i++)), IM_COL32_WHITE);
}

}  // namespace vortica::drill
