#include "drill.hpp"

#include <algorithm>

#include "exercise.hpp"
#include "motion.hpp"
#include "pilot.hpp"

namespace vortica::drill {
namespace {

constexpr double door_time = 0.8;  // s from shut to open

Vector3d unit(const Vector3d& way) {
  require("way", way, any_value);
  require("the length of way", way.norm(), {.low = 1e-9});
  return way.normalized();
}

}  // namespace

Drill::Drill(const World& world) : world_(world) {
  state_.openness.resize(world.layout.doors.size());
  state_.opening.resize(world.layout.doors.size());
  state_.on.resize(world.layout.controls.size());
  state_.travel.resize(world.layout.controls.size());
  state_.compartments.resize(world.layout.rooms.size());
}

PersonId Drill::join() {
  put(state_.people.emplace_back(),
      world_.stance_at({.index = world_.layout.start}).value_or(Stance()));
  return state_.people.size() - 1;
}

void Drill::apply(PersonId id, const Command& command) {
  if (id >= state_.people.size())
    throw InputError("nobody aboard has the id " + std::to_string(id));
  std::visit([&, this](const auto& each) { this->obey(state_.people[id], each); }, command);
}

void Drill::tick() {
  for (std::size_t door = 0; door < state_.openness.size(); ++door) swing_door(door);
  for (Person& person : state_.people) {
    travel(person);
    run_clock(person);
  }
  ++state_.ticks;
}

double Drill::reach_of(const Target& target) const {
  if (target.sort == Target::Sort::equipment)
    return world_.layout.equipment[target.index].kind->reach;
  return target.sort == Target::Sort::container ? largest_value : 2.5;
}

void Drill::obey(Person& person, const Move& move) {
  require("move", Vector3d(move.forward, move.left, move.up), {.low = -1, .high = 1});
  person.move = move;
  if (person.route && !move.is_still()) person.route->walked = false;
}

void Drill::obey(Person& person, const Look& look) {
  require("look", Vector3d(look.heading, look.pitch, 0), any_value);
  person.stance.heading = std::remainder(person.stance.heading + look.heading, 360);
  person.stance.pitch = std::clamp(person.stance.pitch + look.pitch, -89.0, 89.0);
}

void Drill::obey(Person& person, const Select& select) {
  Target target = world_.target(surroundings(), person.eye(), unit(select.way));
  if (target.equipment) target = {Target::Sort::equipment, *target.equipment, target.distance};
  if (target.sort == Target::Sort::nothing) return;
  Exercise& exercise = person.exercise;
  if (!exercise.is_running() || target.sort != Target::Sort::equipment)
    return tell(person, Notice::selected, target);
  if (target.distance > reach_of(target)) return tell(person, Notice::too_far, target);
  if (std::exchange(exercise.last_answer, target.index) == target.index) return;
  Task& task = exercise.tasks[exercise.current];
  tell(person, answer(task, target.index, world_.layout), target);
  if (task.found) end_task(person);
}

void Drill::obey(Person& person, const Use& use) {
  const Target target = world_.target(surroundings(), person.eye(), unit(use.way));
  if (target.sort == Target::Sort::nothing || target.sort == Target::Sort::container)
    return tell(person, Notice::nothing_to_use);
  if (target.distance > reach_of(target)) return tell(person, Notice::too_far, target);
  if (target.sort == Target::Sort::door) return state_.opening[target.index].flip();
  if (target.sort == Target::Sort::equipment) return obey(person, Select{use.way});
  if (person.climb || person.is_flying()) return;

  // They step to the ladder's nearer end, if nothing is in the way.
  const Ladder& ladder = world_.layout.ladders[target.index];
  const Vector3d& feet = person.stance.feet;
  for (const Vector3d& end : {ladder.way.front(), ladder.way.back()}) {
    if (std::abs(end.z() - feet.z()) > body::step) continue;
    const Vector3d halfway = (feet + end) / 2;
    const Vector3d reached = body::walk(surroundings(), feet, halfway - feet);
    if ((reached - halfway).norm() > 0.03 ||
        (body::walk(surroundings(), reached, end - reached) - end).norm() > 0.06)
      continue;
    if (person.route) person.route->walked = false;
    return mount(person, ladder, true);
  }
  tell(person, Notice::too_far, target);
}

void Drill::obey(Person& person, const Teleport& teleport) {
  const Vector3d way = unit(teleport.way);
  if (!may_skip_walking(person)) return;
  const Arc arc = arc_from(person.eye(), way, world_, surroundings());
  if (!arc.landing) return tell(person, Notice::no_floor);
  put(person, {*arc.landing, person.stance.heading, person.stance.pitch});
}

void Drill::obey(Person& person, const Fly& fly) {
  if (!fly.flying) return land(person);
  if (person.is_flying() || !may_skip_walking(person)) return;
  if (person.climb) return tell(person, Notice::not_on_ladder);
  person.took_off_from = person.stance.feet;
  if (person.route) person.route->walked = false;
}

void Drill::obey(Person& person, const GoTo& go) {
  const Layout& layout = world_.layout;
  const bool is_place = go.destination.sort == Destination::Sort::place;
  if (go.destination.index >= (is_place ? layout.places.size() : layout.equipment.size()))
    throw InputError("the ship has no destination " + std::to_string(go.destination.index));
  if (!may_skip_walking(person)) return;
  const std::optional<Stance> end = world_.stance_at(go.destination);
  if (!end) return tell(person, Notice::no_route);
  if (go.how == GoTo::How::jump) {
    person.route.reset();
    return put(person, *end);
  }
  land(person);
  Route route{go.destination, *end, go.how == GoTo::How::walk};
  if (!plan(route, person.climb ? person.climb->way.back() : person.stance.feet, world_))
    return tell(person, Notice::no_route);
  if (person.climb && route.walked) person.climb->unaided = true;
  person.route = std::move(route);
}

void Drill::obey(Person& person, const DropRoute& /*drop*/) { person.route.reset(); }

void Drill::obey(Person& person, const StartExercise& request) {
  require("tasks", request.tasks, {.low = 1, .high = 100});
  land(person);
  person.route.reset();
  person.exercise = draw_exercise(request, person.stance.feet, world_);
  if (!person.exercise.is_running()) tell(person, Notice::nothing_to_find);
}

void Drill::obey(Person& person, const GiveUp& give_up) {
  if (!person.exercise.is_running()) return;
  if (give_up.all) person.exercise.current = person.exercise.tasks.size() - 1;
  end_task(person);
}

void Drill::obey(Person& /*anyone*/, const Conditions& conditions) {
  state_.conditions = conditions;
}

/// A leaf pushes people aside. If someone has nowhere to go, it goes back.
void Drill::swing_door(std::size_t door) {
  double& openness = state_.openness[door];
  const double before = openness;
  openness =
      std::clamp(openness + (state_.opening[door] ? 1 : -1) * tick_time / door_time, 0.0, 1.0);
  if (openness == before) return;
  const Door& leaf = world_.layout.doors[door];
  for (Person& person : state_.people) {
    Vector3d& feet = person.stance.feet;
    if ((feet - leaf.hinge()).norm() > leaf.across.norm() + leaf.shape->height + body::height)
      continue;
    const bool on_foot = !person.is_flying() && !person.climb;
    const auto pushed =
        on_foot ? body::stand(surroundings(), feet) : body::hover(surroundings(), feet);
    if (pushed && person.climb) continue;
    if (pushed) {
      feet = *pushed;
      continue;
    }
    openness = before;
    state_.opening[door].flip();
    return tell(person, Notice::door_blocked, {Target::Sort::door, door});
  }
}

void Drill::travel(Person& person) {
  if (person.climb || !person.route || !person.route->walked)
    steer(person, world_.layout, surroundings());
  if (!person.route || person.climb) return;
  Route& route = *person.route;
  const Progress progress = route.walked ? walk_route(person, route, world_, state_)
                                         : follow_route(person, route, world_);
  if (progress == Progress::under_way) return;
  tell(person, progress == Progress::arrived ? Notice::arrived : Notice::way_blocked);
  person.route.reset();
}

void Drill::run_clock(Person& person) {
  if (!person.exercise.is_running()) return;
  Task& task = person.exercise.tasks[person.exercise.current];
  task.taken = std::min(task.taken + tick_time, task.allowed);
  if (task.taken < task.allowed) return;
  tell(person, Notice::out_of_time, {Target::Sort::equipment, task.equipment});
  end_task(person);
}

void Drill::end_task(Person& person) {
  next_task(person.exercise, person.stance.feet, world_);
  if (!person.exercise.is_running()) tell(person, Notice::exercise_over);
}

void Drill::land(Person& person) {
  if (!person.took_off_from) return;
  const Stance& stance = person.stance;
  put(person, {landing_below(stance.feet, world_, surroundings()).value_or(*person.took_off_from),
               stance.heading, stance.pitch});
}

void Drill::put(Person& person, const Stance& stance) const {
  person.stance = stance;
  person.climb.reset();
  person.took_off_from.reset();
  if (person.route) person.route->walked = false;
  for (int i = 0; i <= 16; ++i) {
    const Vector3d aside =
        i == 0 ? Vector3d::Zero() : Vector3d((i <= 8 ? 0.2 : 0.4) * direction_of(45 * i));
    const std::optional<Vector3d> feet = body::stand(surroundings(), stance.feet + aside);
    if (!feet) continue;
    const std::optional<Hit> between =
        surroundings().cast(stance.feet + upwards(1), *feet + upwards(1));
    if (between && !between->door) continue;
    person.stance.feet = *feet;
    return;
  }
}

bool Drill::may_skip_walking(const Person& person) {
  if (person.exercise.is_running()) tell(person, Notice::not_in_exercise);
  return !person.exercise.is_running();
}

void Drill::tell(const Person& person, Notice notice, const Target& about) {
  events_.push_back({static_cast<PersonId>(&person - state_.people.data()), notice, about});
}

}  // namespace vortica::drill
