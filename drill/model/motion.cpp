#include "motion.hpp"

#include <algorithm>

#include "ship/hull.hpp"

namespace vortica::drill {
namespace {

/// m. No wall fits between two bodies that are this near.
constexpr double mounting_distance = 2 * body::radius - 0.03;

void climb_on(Person& person, Climb& climb) {
  const double pace = person.hurries() ? 2 : 1;
  if (person.move.forward != 0) climb.unaided = false;
  climb.along += (climb.unaided ? 1 : person.move.forward) * pace * climbing_speed * tick_time;
  if (climb.unaided) turn_towards(person.stance, heading_of(climb.facing), 0);
  double left = std::max(climb.along, 0.0);
  for (std::size_t i = 1; i < climb.way.size() && climb.along >= 0; ++i) {
    const Vector3d leg = climb.way[i] - climb.way[i - 1];
    if (left < leg.norm()) {
      person.stance.feet = climb.way[i - 1] + left * leg.normalized();
      return;
    }
    left -= leg.norm();
  }
  person.stance.feet = climb.along < 0 ? climb.way.front() : climb.way.back();
  person.may_climb = false;
  person.climb.reset();
}

void fly_on(Person& person, const Vector3d& wish, const Layout& layout,
            const Surroundings& around) {
  const Hull& hull = layout.ship.hull;
  const Vector3d& feet = person.stance.feet;
  Box sky = grown(bounds_of(hull), 250);
  if (!layout.room_at(person.eye())) sky.min().z() = std::min(feet.z(), hull.draught + 0.5);
  const Vector3d goal = feet + wish * flying_speed * (person.move.hurry ? 5 : 1) * tick_time;
  person.stance.feet = body::fly(around, feet, goal.cwiseMax(sky.min()).cwiseMin(sky.max()) - feet);
}

/// Mounts a ladder whose end is underfoot, if the wish leads on to its rungs.
bool try_ladders(Person& person, const Vector3d& wish, const Layout& layout) {
  bool at_ladder = false;
  for (const Ladder& ladder : layout.ladders) {
    for (const bool top : {false, true}) {
      const Vector3d end = top ? ladder.way.back() : ladder.way.front();
      if ((end - person.stance.feet).norm() > mounting_distance) continue;
      at_ladder = true;
      const Vector3d onto = top ? (ladder.way[1] - end).normalized() : ladder.facing;
      if (!person.may_climb || person.move.forward <= 0 || wish.normalized().dot(onto) < 0.75)
        continue;
      mount(person, ladder, false);
      return true;
    }
  }
  person.may_climb = person.may_climb || !at_ladder;
  return false;
}

std::optional<Vector3d> valid_floor(const std::optional<Hit>& hit, const World& world,
                                    const Surroundings& around) {
  if (!hit || !hit->on_floor) return {};
  const std::optional<Vector3d> near =
      world.navigation().floor_near(hit->point, {0.4, 0.4, body::step});
  if (!near || around.cast(hit->point + upwards(1), *near + upwards(1))) return {};
  return body::stand(around, *near);
}

}  // namespace

void steer(Person& person, const Layout& layout, const Surroundings& around) {
  if (person.climb) return climb_on(person, *person.climb);
  const Move& move = person.move;
  person.may_climb = person.may_climb || move.is_still();
  if (move.is_still()) return;
  Stance& stance = person.stance;
  Vector3d wish = move.left * direction_of(stance.heading + 90);
  wish += move.forward * direction_of(stance.heading, person.is_flying() ? stance.pitch : 0);
  if (person.is_flying()) wish.z() += move.up;
  wish /= std::max(wish.norm(), 1.0);
  if (person.is_flying()) return fly_on(person, wish, layout, around);
  if (try_ladders(person, wish, layout)) return;
  stance.feet = body::walk(around, stance.feet,
                           wish * (person.hurries() ? running_speed : walking_speed) * tick_time);
}

void mount(Person& person, const Ladder& ladder, bool unaided) {
  const Vector3d& feet = person.stance.feet;
  std::vector<Vector3d> way(ladder.way.begin(), ladder.way.end());
  if (std::abs(feet.z() - way.back().z()) < std::abs(feet.z() - way.front().z()))
    std::ranges::reverse(way);
  way.insert(way.begin(), feet);
  person.climb = Climb{std::move(way), 0, ladder.facing, unaided};
}

bool turn_towards(Stance& stance, double heading, double pitch) {
  const Vector2d left(std::remainder(heading - stance.heading, 360), pitch - stance.pitch);
  const bool there = left.norm() < 0.5;
  const Vector2d turn = there ? left : left * std::min(6.0, 240 / left.norm()) * tick_time;
  stance.heading = std::remainder(stance.heading + turn.x(), 360);
  stance.pitch += turn.y();
  return there;
}

/// A quadratic Bezier curve. It leaves the hand the way it points, and falls as a thrown thing
/// does.
Arc arc_from(const Vector3d& eye, const Vector3d& way, const World& world,
             const Surroundings& around) {
  constexpr double throw_length = 24;  // m
  constexpr double fall = 14;
  constexpr int pieces = 48;
  const Vector3d hand = eye - upwards(0.35);
  const Vector3d middle = hand + throw_length / 2 * way;
  const Vector3d end = hand + throw_length * way - upwards(fall);
  Arc arc{{hand}};
  for (int i = 1; i <= pieces; ++i) {
    const double t = 1.0 * i / pieces;
    const Vector3d point = (1 - t) * (1 - t) * hand + 2 * t * (1 - t) * middle + t * t * end;
    const std::optional<Hit> hit = around.cast(arc.points.back(), point);
    arc.points.push_back(hit ? hit->point : point);
    if (!hit) continue;
    arc.landing = valid_floor(hit, world, around);
    break;
  }
  return arc;
}

std::optional<Vector3d> landing_below(const Vector3d& feet, const World& world,
                                      const Surroundings& around) {
  return valid_floor(around.cast(feet + upwards(1), levelled(feet) - upwards(1)), world, around);
}

}  // namespace vortica::drill
