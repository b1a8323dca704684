#include "fittings.hpp"

#include <algorithm>

namespace vortica::drill {
namespace {

Shape& add_bar(Shape& whole, const Vector3d& from, const Vector3d& to, double radius,
               double within) {
  Shape& bar = whole.add(Kind::pipe);
  bar.points = {from, to};
  bar.radius = radius;
  bar.solid = false;
  bar.within = within;
  return bar;
}

/// A slab along the line between two points, from `low` to `high` above it.
Shape& add_sloping(Shape& whole, const Vector3d& from, const Vector3d& to, const Vector2d& across,
                   double low, double high) {
  const double run = levelled(to - from).norm();
  const double rise = to.z() - from.z();
  Shape& slab = whole.add(Kind::prism);
  slab.outline = {{0, low}, {run, rise + low}, {run, rise + high}, {0, high}};
  slab.along = Axis::y;
  slab.span = across;
  slab.at = from;
  slab.turn.angles.z() = heading_of(to - from);
  return slab;
}

Shape& hidden(Shape& shape) {
  shape.paint = no_paint;
  shape.solid = true;
  return shape;
}

void add_railing(Shape& whole, const Vector3d& from, const Vector3d& to, int courses) {
  const double length = (to - from).norm();
  const int posts = static_cast<int>(std::ceil(length / 1.5));
  const auto post = [&](int i) { return Vector3d(from + (to - from) * i / posts); };
  for (int i = 0; i <= posts; ++i)
    add_bar(whole, post(i), post(i) + upwards(rail_height), 0.022, 50);
  // In short lengths, each of which can be culled.
  for (int i = 0; i < posts; i += 4) {
    const Vector3d end = post(std::min(i + 4, posts));
    for (int course = 1; course <= courses; ++course) {
      const Vector3d lift = upwards(rail_height * course / courses);
      const bool top = course == courses;
      add_bar(whole, post(i) + lift, end + lift, top ? 0.026 : 0.015, top ? 140 : 50);
    }
    hidden(add_sloping(whole, post(i), end, {-0.02, 0.02}, 0, rail_height));
  }
}

void fit_rail(Shape& rail) {
  double length = 0;
  for (std::size_t i = 1; i < rail.points.size(); ++i) {
    length += (rail.points[i] - rail.points[i - 1]).norm();
    if (length > 2000) rail.fail("this rail is over the limit of 2,000 m");
    if (levelled(rail.points[i] - rail.points[i - 1]).norm() < 0.05)
      rail.fail("this rail runs straight up; its points are where it stands");
    add_railing(rail, rail.points[i - 1], rail.points[i], 3);
  }
}

/// Trainees walk on a hidden ramp through the middles of the treads.
void fit_stair(Shape& stair) {
  if (stair.points.size() != 2) stair.fail("a stair has two points, its foot and its head");
  const auto [foot, head] = std::minmax(stair.points[0], stair.points[1],
                                        [](const auto& a, const auto& b) { return a.z() < b.z(); });
  const double slope = pitch_of(head - foot);
  if (slope < 5 || slope > 50.5) {
    stair.fail("this stair rises at " + to_text(std::round(slope)) +
               " degrees; it must be from 5 to 50, or else be a ladder");
  }
  const double half = stair.width > 0 ? stair.width / 2 : 0.5;
  hidden(add_sloping(stair, foot, head, {-half, half}, -0.2, 0)).floor = true;

  const int steps = std::max(1, static_cast<int>(std::round((head.z() - foot.z()) / 0.2)));
  const Vector3d step = (head - foot) / steps;
  const double going = levelled(step).norm();
  const auto add_treads = [&](double front, double back, double thickness, double lift) -> Shape& {
    Shape& treads = stair.add_box({front, -half, -thickness}, {back, half, lift});
    treads.at = foot + step;
    treads.turn.angles.z() = heading_of(step);
    treads.repeat.each = {{steps - 1, step}};
    treads.solid = false;
    return treads;
  };
  add_treads(0.05 - going / 2, going / 2 + 0.02, 0.035, 0).paint = "tread";
  stair.members.back().within = 55;
  add_treads(-going / 2, 0.05 - going / 2, 0.045, 0.002).paint = "nosing";
  stair.members.back().within = 20;

  const Vector3d to_port = direction_of(heading_of(step) + 90);
  for (const double side : {-half, half}) {
    Shape& stringer = add_sloping(stair, foot, head, {side - 0.02, side + 0.02}, -0.22, 0.1);
    stringer.solid = false;
    stringer.within = 140;
    add_railing(stair, foot + side * to_port, head + side * to_port, 2);
  }
}

void fit_ladder(Shape& ladder) {
  const double top = ladder.height + rail_height;
  const bool through = ladder.exit == LadderExit::over;
  for (const double side : {-0.22, 0.22}) {
    add_bar(ladder, {0.1, side, 0}, {0.1, side, through ? ladder.height : top}, 0.025, 55);
    if (!through) continue;
    Shape& hoop = add_bar(ladder, {0.1, side, ladder.height}, {0.1, 1.7 * side, top}, 0.022, 55);
    hoop.points.insert(hoop.points.end(),
                       {{-0.3, 1.7 * side, top}, {-0.3, 1.7 * side, ladder.height}});
  }
  const int rungs = static_cast<int>((through ? ladder.height : top) / 0.3);
  add_bar(ladder, {0.1, -0.22, 0.3}, {0.1, 0.22, 0.3}, 0.015, 24).repeat.each = {
      {rungs, upwards(0.3)}};
  hidden(ladder.add_box({0.08, -0.22, 0}, {0.12, 0.22, ladder.height}));
}

/// The floor reaches under the walls, so that it is there in a doorway. The ceiling may be the
/// floor of a room above.
void fit_room(Shape& room) {
  const Box outside = grown(room.box, plate_thickness);
  std::vector<Box> walls{outside};
  carve(walls, room.box);
  for (const double z : {outside.min().z(), room.box.max().z()}) {
    Box deck = outside;
    deck.min().z() = z;
    deck.max().z() = z + plate_thickness;
    carve(walls, deck);
    room.add_box(deck.min(), deck.max(), Kind::deck).floor = !room.name.empty();
  }
  for (const Box& wall : walls) room.add_box(wall.min(), wall.max(), Kind::wall);
}

void fit_flanges(Shape& pipe) {
  const double thickness = 0.02 + 0.15 * pipe.radius;
  for (std::size_t i = 1; i < pipe.points.size(); ++i) {
    const Vector3d run = pipe.points[i] - pipe.points[i - 1];
    const int count = static_cast<int>(std::round(run.norm() / pipe.spacing));
    if (count == 0) continue;
    const Vector3d middle = pipe.points[i - 1] + run / count / 2;
    const Vector3d half = thickness * run.normalized();
    add_bar(pipe, middle - half, middle + half, 1.25 * pipe.radius + 0.025, 10 + 120 * pipe.radius)
        .repeat.each = {{count, run / count}};
  }
}

}  // namespace

void fit_out(Shape& shape) {
  if (shape.kind == Kind::rail) fit_rail(shape);
  if (shape.kind == Kind::stair) fit_stair(shape);
  if (shape.kind == Kind::ladder) fit_ladder(shape);
  if (shape.kind == Kind::room) fit_room(shape);
  if (shape.kind == Kind::pipe && shape.spacing > 0) fit_flanges(shape);
}

}  // namespace vortica::drill
