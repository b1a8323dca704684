#include "drill.hpp"

#include <algorithm>

#include "exercise.hpp"
#include "fire/airflow.hpp"
#include "fire/burning.hpp"
#include "fire/exposure.hpp"
#include "gear/discharge.hpp"
#include "gear/hands.hpp"
#include "gear/hose.hpp"
#include "gear/water.hpp"
#include "motion.hpp"
#include "pilot.hpp"
#include "systems/systems.hpp"

namespace vortica::drill {
namespace {

constexpr double door_time = 0.8;  // s from shut to open

Vector3d unit(const Vector3d& way) {
  require("way", way, any_value);
  require("the length of way", way.norm(), {.low = 1e-9});
  return way.normalized();
}

}  // namespace

Drill::Drill(const World& world, Figures figures) : world_(world), figures_(std::move(figures)) {
  const Layout& layout = world.layout;
  check_figures(figures_, layout);
  state_.openness.resize(layout.doors.size());
  state_.opening.resize(layout.doors.size());
  state_.on.resize(layout.controls.size());
  state_.jammed.resize(layout.controls.size());
  state_.travel.resize(layout.controls.size());
  state_.bulbs.resize(layout.controls.size(), ambient_temperature);
  for (std::size_t room = 0; room < layout.rooms.size(); ++room)
    state_.compartments.push_back({.co2_left = world.plant.services(room).co2});
  for (const auto& [name, load] : layout.ship.fuels) add_fuel(stage(), name, load);
}

PersonId Drill::join(const std::optional<Stance>& stance) {
  const Stance start = world_.stance_at({.index = world_.layout.start}).value_or(Stance());
  put(state_.people.emplace_back(), stance.value_or(start));
  return state_.people.size() - 1;
}

void Drill::apply(PersonId id, const Command& command, const Consent& consent) {
  if (id >= state_.people.size())
    throw InputError("nobody aboard has the id " + std::to_string(id));
  Person& person = state_.people[id];
  if (person.down) return;
  std::visit(
      [&, this](const auto& each) {
        if constexpr (requires { this->obey(person, each, consent); }) {
          this->obey(person, each, consent);
        } else {
          this->obey(person, each);
        }
      },
      command);
}

void Drill::tick() {
  const Stage all = stage();
  for (std::size_t door = 0; door < state_.openness.size(); ++door) swing_door(door);
  move_controls(all);
  for (Person& person : state_.people) {
    const Vector3d before = person.stance.feet;
    travel(person);
    bring_along(all, person, before);
    person.pace = (person.stance.feet - before).norm() / tick_time;
    person.stride += person.pace * tick_time;
    run_clock(person);
  }
  ++state_.ticks;
  if (state_.is_time_for(gear_time)) {
    run_fire_main(all);
    for (Item& item : state_.items) drag_hose(all, item);
    discharge(all);
  }
  if (state_.is_time_for(fire_time)) {
    for (const auto part : {run_ship, run_fixed_systems, burn, move_air, watch_for_fire, expose})
      part(all);
  }
}

void Drill::obey(Person& person, const Move& move) {
  require("move", Vector3d(move.forward, move.left, move.up), {.low = -1, .high = 1});
  person.move = move;
  if (move.is_still()) return;
  person.opened.clear();
  if (person.route) person.route->walked = false;
}

void Drill::obey(Person& person, const Look& look) {
  require("look", Vector3d(look.heading, look.pitch, 0), any_value);
  person.stance.heading = std::remainder(person.stance.heading + look.heading, 360);
  person.stance.pitch = std::clamp(person.stance.pitch + look.pitch, -89.0, 89.0);
}

void Drill::obey(Person& person, const Select& select) {
  Target target = status().target(person, unit(select.way));
  Exercise& exercise = person.exercise;
  if (target.equipment && exercise.is_running())
    target = {Target::Sort::equipment, *target.equipment, target.distance};
  if (target.sort == Target::Sort::nothing) return;
  if (!exercise.is_running() || target.sort != Target::Sort::equipment)
    return tell(person, Notice::selected, target);
  if (target.distance > status().reach_of(target)) return tell(person, Notice::too_far, target);
  if (std::exchange(exercise.last_answer, target.index) == target.index) return;
  Task& task = exercise.tasks[exercise.current];
  tell(person, answer(task, target.index, world_.layout), target);
  if (task.found) end_task(person);
}

void Drill::obey(Person& person, const Use& use, const Consent& consent) {
  const Target target = status().target(person, unit(use.way));
  const Item* held = status().held_by(person);
  const bool pierces = held != nullptr && held->kind == Device::lance;
  if (target.sort == Target::Sort::nothing || (target.sort == Target::Sort::container && !pierces))
    return tell(person, Notice::nothing_to_use);
  if (target.equipment && person.exercise.is_running()) return obey(person, Select{use.way});
  if (target.distance > status().reach_of(target)) return tell(person, Notice::too_far, target);
  if (use_by_hand(stage(), person, target, consent)) return;
  switch (target.sort) {
    case Target::Sort::door: return work_door(target.index, consent);
    case Target::Sort::ladder: return step_to_ladder(person, target);
    case Target::Sort::control: return work_control(stage(), person, target, consent);
    default: return tell(person, Notice::selected, target);
  }
}

void Drill::obey(Person& person, Handle handle, const Consent& consent) {
  require_named("handle", handle);
  handle_gear(stage(), person, handle, consent);
}

void Drill::obey(Person& person, const Squeeze& squeeze, const Consent& consent) {
  squeeze_lever(stage(), person, squeeze.held, consent);
}

/// Words change nothing by themselves.
void Drill::obey(Person& /*anyone*/, Call call, const Consent& consent) {
  require_named("call", call);
  consent({Verb::call, name_of(call)});
}

void Drill::obey(Person& person, const SetFire& order) {
  const Vector3d way = unit(order.way);
  require_in(figures_.materials, "material", order.material, "a fire");
  const Target target = world_.target(surroundings(), person.eye(), way);
  if (target.sort == Target::Sort::nothing &&
      !surroundings().cast(person.eye(), person.eye() + (target.distance + 0.1) * way))
    return tell(person, Notice::nothing_to_use);
  if (!set_fire(stage(), target, person.eye() + (target.distance - 0.15) * way, order.material))
    tell(person, Notice::too_many_fires);
}

void Drill::work_door(std::size_t door, const Consent& consent) {
  const auto& [one, other] = world_.plant.passages()[door].rooms;
  if (consent({state_.opening[door] ? Verb::shut : Verb::open, world_.plant.name_of_room(one),
               world_.plant.name_of_room(other)}))
    state_.opening[door].flip();
}

/// They step to the ladder's nearer end, if nothing is in the way.
void Drill::step_to_ladder(Person& person, const Target& target) {
  if (person.climb || person.is_flying()) return;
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
  const auto& [sort, index, spot] = go.destination;
  const std::array<std::size_t, 4> counts{layout.places.size(), layout.equipment.size(),
                                          layout.controls.size(), 1};
  if (index >= counts.at(static_cast<std::size_t>(sort)))
    throw InputError("the ship has no destination " + std::to_string(index));
  require("spot", spot.feet, on_board);
  require("gaze", Vector3d(spot.heading / 4, spot.pitch, 0), {.low = -90, .high = 90});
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
  if (openness == 0 && !state_.opening[door]) return;
  const double before = openness;
  openness =
      std::clamp(openness + (state_.opening[door] ? 1 : -1) * tick_time / door_time, 0.0, 1.0);
  if (openness == before) return;
  const Door& leaf = world_.layout.doors[door];
  for (Person& person : state_.people) {
    Vector3d& feet = person.stance.feet;
    if ((feet - leaf.hinge()).norm() > leaf.across.norm() + leaf.shape->height + body::height)
      continue;
    if (person.down) continue;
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
  const bool barred = state_.on_foot_only && person.role && !person.is_bot;
  if (barred) tell(person, Notice::not_in_assessment);
  return !person.exercise.is_running() && !barred;
}

void Drill::tell(const Person& person, Notice notice, const Target& about) {
  stage().tell(person, notice, about);
}

}  // namespace vortica::drill
