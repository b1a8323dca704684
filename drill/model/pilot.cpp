#include "pilot.hpp"

#include <algorithm>

#include "motion.hpp"

namespace vortica::drill {
namespace {

constexpr double near_enough = 0.12;  // m
constexpr double patience = 3;        // s
constexpr int most_replans = 3;

/// The point of the route that is this far beyond the next, or else the foot of its next ladder.
std::size_t point_ahead(const Route& route, double distance) {
  std::size_t i = route.next;
  for (; i + 1 < route.path.size() && !route.path[i].ladder && distance > 0; ++i)
    distance -= (route.path[i + 1].feet - route.path[i].feet).norm();
  return i;
}

bool is_beside(const Door& door, const Vector3d& feet) {
  return (feet - door.hinge()).norm() < door.across.norm() + 0.7;
}

/// Opens the doors on the way, shuts those again once they are passed, and says whether to wait.
bool work_doors(Person& person, const Route& route, const World& world, State& state) {
  const Vector3d& feet = person.stance.feet;
  bool wait = false;
  std::set<std::size_t> passed = person.opened;
  Vector3d from = feet;
  for (std::size_t i = route.next; i <= point_ahead(route, 2.5); from = route.path[i++].feet) {
    const Vector3d waist = upwards(1);
    const Vector3d to = route.path[i].feet;
    for (const std::size_t index :
         world.obstacles.door_index().near(box_between(from + waist, to + waist))) {
      const Door& door = world.layout.doors[index];
      const auto crosses = [&](const Facet& facet) {
        return facet.crossing(from + waist, to + waist).has_value();
      };
      // A route may end just short of a shut door, which is then in the way of the body alone.
      const bool in_doorway = (levelled(to - door.middle())).norm() < door.across.norm() / 2;
      if (!in_doorway && std::ranges::none_of(door.facets(0), crosses)) continue;
      if (!state.opening[index]) person.opened.insert(index);
      state.opening[index] = true;
      passed.erase(index);
      wait = wait || (state.openness[index] < 1 && is_beside(door, feet));
    }
  }
  for (const std::size_t index : passed) {
    if (is_beside(world.layout.doors[index], feet)) continue;
    state.opening[index] = false;
    person.opened.erase(index);
  }
  return wait;
}

}  // namespace

bool plan(Route& route, const Vector3d& feet, const World& world) {
  route.path = world.navigation().path(feet, route.end.feet);
  route.next = 0;
  route.stalled = 0;
  return !route.path.empty();
}

Progress walk_route(Person& person, Route& route, const World& world, State& state) {
  Stance& stance = person.stance;
  const Surroundings around{world.obstacles, state.openness};
  const double stride = (person.hurries() ? running_speed : walking_speed) * tick_time;
  for (; route.next < route.path.size(); ++route.next, route.stalled = 0) {
    const Waypoint& point = route.path[route.next];
    // A corner of the mesh may be nearer to a wall than a body can get.
    const double slack = point.ladder ? 0 : std::clamp(route.stalled - 0.5, 0.0, 0.3);
    if (levelled(point.feet - stance.feet).norm() > near_enough + slack) break;
    if (!point.ladder) continue;
    mount(person, world.layout.ladders[*point.ladder], true);
    ++route.next;
    return Progress::under_way;
  }
  if (route.next == route.path.size()) {
    // The last few centimetres, which decide whether the gaze meets a small button.
    const Vector3d rest = levelled(route.end.feet - stance.feet);
    if (rest.norm() > 1e-3 && rest.norm() < 0.2)
      stance.feet = body::walk(around, stance.feet, rest / 3);
    return turn_towards(stance, route.end.heading, route.end.pitch) ? Progress::arrived
                                                                    : Progress::under_way;
  }

  if (!work_doors(person, route, world, state)) {
    const Vector3d way = levelled(route.path[route.next].feet - stance.feet);
    stance.feet = body::walk(around, stance.feet, std::min(stride, way.norm()) * way.normalized());
  }
  const Vector3d ahead = route.path[point_ahead(route, 1.2)].feet - stance.feet;
  if (levelled(ahead).norm() > 0.3) turn_towards(stance, heading_of(ahead), 0.6 * pitch_of(ahead));

  route.stalled += tick_time;
  if (route.stalled < patience) return Progress::under_way;
  return ++route.replans <= most_replans && plan(route, stance.feet, world) ? Progress::under_way
                                                                            : Progress::blocked;
}

Progress follow_route(const Person& person, Route& route, const World& world) {
  const Vector3d& feet = person.stance.feet;
  if ((feet - route.end.feet).norm() < 1) return Progress::arrived;
  route.next = std::min(route.next, route.path.size() - 1);
  const auto distance = [&](std::size_t i) { return (route.path[i].feet - feet).norm(); };
  while (route.next + 1 < route.path.size() && distance(route.next + 1) < distance(route.next))
    ++route.next;
  route.stalled += tick_time;
  if (distance(route.next) > 1.5 && route.stalled > 0.5 && !person.climb && !person.is_flying()) {
    route.stalled = 0;
    if (Route fresh = route; plan(fresh, feet, world)) route = std::move(fresh);
  }
  return Progress::under_way;
}

}  // namespace vortica::drill
