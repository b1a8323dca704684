#include "hull.hpp"

#include <algorithm>

#include "fittings.hpp"

namespace vortica::drill {
namespace {

constexpr double bulwark_height = 1.35;

void check_hull(const Hull& hull, const Shape& whole) {
  if (hull.stations.size() < 2 || hull.stations.size() > 200)
    whole.fail("a hull needs from 2 to 200 stations");
  if (hull.draught + hull.boot_top >= hull.depth)
    whole.fail("draught and boot_top must add up to less than depth");
  for (std::size_t i = 0; i < hull.stations.size(); ++i) {
    const Station& station = hull.stations[i];
    const std::string key = indexed("stations", i);
    for (const Vector2d& point : {station.waterline, station.deck}) {
      if (point.x() < 0 || point.x() > 600 || point.y() < 0 || point.y() > 50)
        whole.fail(key + " must have x from 0 to 600 and y from 0 to 50");
    }
    if (i > 0 && station.deck.x() <= hull.stations[i - 1].deck.x())
      whole.fail(key + " must be forward of the station before it");
  }
}

Vector3d on_plating(const Hull& hull, const Station& station, double z) {
  const double share = std::max(0.0, (z - hull.draught) / (hull.depth - hull.draught));
  const Vector2d point =
      station.waterline + std::pow(share, station.flare) * (station.deck - station.waterline);
  return {point.x(), point.y(), z};
}

/// The port side and half the transom, between two heights.
void add_strake(Shape& side, const Hull& hull, const Vector2d& heights, int rows,
                const std::string& paint) {
  Shape plating = side.offspring(Kind::skin);
  plating.paint = paint;
  plating.solid = true;
  Shape transom = plating;
  plating.columns = static_cast<int>(hull.stations.size());
  transom.columns = 2;
  for (int row = 0; row <= rows; ++row) {
    const double z = std::lerp(heights[0], heights[1], 1.0 * row / rows);
    for (const Station& station : hull.stations)
      plating.points.push_back(on_plating(hull, station, z));
    const Vector3d quarter = on_plating(hull, hull.stations.front(), z);
    transom.points.insert(transom.points.end(), {{quarter.x(), 0, z}, quarter});
  }
  side.members.insert(side.members.end(), {plating, transom});
}

/// As much as can be is a `deck`, through which rooms and openings can cut.
void add_deck(Shape& whole, Shape& side, const Hull& hull, const Vector2d& aft,
              const Vector2d& fore) {
  const double inner = std::min(aft.y(), fore.y());
  const double under = hull.depth - plate_thickness;
  if (inner > 0) {
    Shape& deck =
        whole.add_box({aft.x(), -inner, under}, {fore.x(), inner, hull.depth}, Kind::deck);
    deck.floor = true;
    deck.paint = hull.deck_paint;
  }
  if (aft.y() == fore.y()) return;
  Shape& wing = side.add(Kind::prism);
  wing.outline = {{aft.x(), inner}, {fore.x(), inner}, aft.y() > inner ? aft : fore};
  wing.span = {under, hull.depth};
  wing.floor = true;
  wing.solid = true;
  wing.paint = hull.deck_paint;
  wing.within = largest_value;
}

void add_edge(Shape& side, const Hull& hull, const Vector2d& aft, const Vector2d& fore) {
  const Vector3d from(aft.x(), aft.y(), hull.depth);
  const Vector3d to(fore.x(), fore.y(), hull.depth);
  if (aft.x() < hull.bulwark_from) {
    Shape& rail = side.add(Kind::rail);
    rail.points = {from, to};
    rail.paint = hull.rail_paint;
    return fit_out(rail);
  }
  Shape& bulwark = side.add(Kind::group);
  bulwark.at = from;
  bulwark.turn.angles.z() = heading_of(to - from);
  bulwark.paint = hull.rail_paint;
  const double length = (to - from).norm();
  bulwark.add_box({0, -0.03, -0.15}, {length, 0.005, bulwark_height}).paint = hull.paint;
  bulwark.add_box({0, -0.08, 0}, {length, -0.03, bulwark_height});
  bulwark.add_box({-0.03, -0.2, bulwark_height}, {length + 0.03, 0.04, bulwark_height + 0.06});
  Shape& stays = bulwark.add(Kind::prism);
  stays.outline = {{-0.45, 0}, {-0.08, 0}, {-0.08, bulwark_height}, {-0.18, bulwark_height}};
  stays.along = Axis::x;
  stays.span = {0.3, 0.33};
  stays.repeat.each = {{static_cast<int>(length / 1.4) + 1, {1.35, 0, 0}}};
}

}  // namespace

Shape shapes_of(const Hull& hull) {
  Shape whole{.kind = Kind::group, .origin = hull.origin};
  check_hull(hull, whole);
  Shape side = whole.offspring(Kind::group);
  side.mirror = true;
  const double boot_top = hull.draught + hull.boot_top;
  add_strake(side, hull, {hull.draught - 0.5, boot_top}, 2, hull.bottom_paint);
  add_strake(side, hull, {boot_top, hull.depth}, 8, hull.paint);
  for (std::size_t i = 1; i < hull.stations.size(); ++i) {
    add_deck(whole, side, hull, hull.stations[i - 1].deck, hull.stations[i].deck);
    add_edge(side, hull, hull.stations[i - 1].deck, hull.stations[i].deck);
  }
  const Vector2d quarter = hull.stations.front().deck;
  const Vector2d stem = hull.stations.back().deck;
  if (quarter.y() > 0.05) add_edge(side, hull, {quarter.x(), 0}, quarter);
  if (stem.y() > 0.05) add_edge(side, hull, stem, {stem.x(), 0});
  whole.members.push_back(std::move(side));
  return whole;
}

std::vector<Vector2d> outline_of(const Hull& hull, Vector2d Station::*line) {
  std::vector<Vector2d> outline{hull.stations.front().*line};
  for (const Station& station : hull.stations)
    outline.emplace_back((station.*line).x(), -(station.*line).y());
  for (std::size_t i = hull.stations.size() - 1; i > 0; --i)
    outline.push_back(hull.stations[i].*line);
  outline.erase(std::ranges::unique(outline).begin(), outline.end());
  return outline;
}

Box bounds_of(const Hull& hull) {
  Box bounds(Vector3d(hull.stations.front().deck.x(), 0, 0));
  for (const Vector2d& point : outline_of(hull, &Station::deck))
    bounds.extend(Vector3d(point.x(), point.y(), hull.depth));
  return bounds;
}

}  // namespace vortica::drill
