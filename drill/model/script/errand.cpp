#include "errand.hpp"

#include "achievement.hpp"
#include "model/gear/discharge.hpp"

namespace vortica::drill {
namespace {

/// m. A metre of height is a walk of about five, and a way past flames is worse than a long one.
double toil_between(const Vector3d& from, const Vector3d& to, const State& state) {
  const bool passes_fire = std::ranges::any_of(state.fuels, [&](const Fuel& fuel) {
    return fuel.burns() && entry_into(grown(fuel.flame(), 1), from, to);
  });
  return (to - from).norm() + 4 * std::abs(to.z() - from.z()) + (passes_fire ? 50 : 0);
}

std::optional<Errand> nearest_control(Device device, const Vector3d& from, const Status& status,
                                      const auto& will_do) {
  std::optional<Errand> best;
  for (const std::size_t i : status.world.plant.all(device)) {
    const Vector3d point = status.control(i).box.center();
    if (will_do(i) && (!best || toil_between(from, point, status.state) <
                                    toil_between(from, best->point, status.state)))
      best = Errand{point, {Target::Sort::control, i}};
  }
  return best;
}

std::optional<Errand> errand_to_item(const Status& status, const auto& is_it) {
  const std::vector<Item>& items = status.state.items;
  const auto found =
      std::ranges::find_if(items, [&](const Item& item) { return !item.holder && is_it(item); });
  if (found == items.end()) return {};
  return Errand{box_of(*found).center(),
                {Target::Sort::item, static_cast<std::size_t>(found - items.begin())}};
}

std::optional<Errand> errand_to_control(const Step& step, const Person& person,
                                        const Status& status) {
  const auto device = step.first<Device>();
  std::optional<Errand> control =
      nearest_control(device, step.at.value_or(person.eye()), status, [&](std::size_t i) {
        return suits(step, i, status) &&
               (leaves_no_trace(step) || status.state.on[i] == (step.verb == Verb::restore));
      });
  if (control || !is_taken(device)) return control;
  return errand_to_item(status, [&](const Item& item) {
    return item.kind == device && !item.feeds && suits(step, item.source, status);
  });
}

std::optional<Errand> errand_to_fire(const Person& person, const Situation& situation) {
  const Fuel* fuel = situation.fire_near(person.eye());
  if (fuel == nullptr) return {};
  const Item* held = situation.held_by(person);
  const bool is_portable = held != nullptr && held->kind == Device::extinguisher;
  const double standoff = fuel->container ? 8 : 5.5;
  return Errand{
      fuel->seat(), {}, is_portable ? 0.85 * situation.kind_of(*held).range + 0.4 : standoff};
}

std::optional<Errand> errand_to_connect(const Step& step, const Person& person,
                                        const Situation& situation) {
  if (step.what[0] == "container") {
    const Fuel* fuel = situation.fire_near(person.eye());
    if (fuel == nullptr || !fuel->container) return {};
    return Errand{fuel->load.at + Vector3d(0.28, -0.9, 0.3),
                  {Target::Sort::container, *fuel->container}};
  }
  const auto device = step.first<Device>();
  if (device != Device::hydrant)
    return errand_to_item(situation, [&](const Item& item) { return item.kind == device; });
  return nearest_control(device, step.at.value_or(person.eye()), situation,
                         [&](std::size_t i) { return situation.hose_on(i) == nullptr; });
}

/// Whoever has nothing to fight with goes back to their hose, or for a fresh extinguisher.
std::optional<Errand> errand_to_fight(const Person& person, const Situation& situation) {
  const Item* held = situation.held_by(person);
  if (held != nullptr && (held->kind != Device::extinguisher || held->contents > 0))
    return errand_to_fire(person, situation);
  std::optional<Errand> own = errand_to_item(situation, [&](const Item& item) {
    return item.owner && &situation.state.people[*item.owner] == &person && !item.feeds;
  });
  const Fuel* fuel = situation.fire_near(person.eye());
  if (own || fuel == nullptr) return own;
  return nearest_control(Device::extinguisher, person.eye(), situation, [&](std::size_t i) {
    return !situation.state.on[i] && fuel->quenching.of(situation.kind_of({.source = i}).agent) > 0;
  });
}

std::optional<Errand> errand_to_shut(const Situation& situation) {
  for (const std::size_t door : situation.open_doors()) {
    const Door& leaf = situation.world.layout.doors[door];
    const Vector3d middle =
        leaf.hinge() + leaf.turn(situation.state.openness[door]) * leaf.across / 2;
    if (situation.state.opening[door])
      return Errand{middle + upwards(1.2), {Target::Sort::door, door}, 1.7};
  }
  return {};
}

/// The less, the better a spot is. None if it will not do.
std::optional<double> cost_of_post(const Vector3d& feet, const Errand& errand, const Person& person,
                                   const Situation& situation) {
  const Vector3d eye = feet + upwards(body::eye_height);
  const Item* held = situation.held_by(person);
  if (held != nullptr && held->hydrant &&
      (feet - situation.outlet_of(*held->hydrant)).norm() > situation.length_of(*held) - 1)
    return {};
  const Vector3d way = (errand.point - eye).normalized();
  const bool is_used = errand.target.sort != Target::Sort::nothing;
  if (!situation.is_in_sight(eye, errand.point - (is_used ? 0.1 : 0) * way)) return {};
  if (is_used && (errand.point - eye).norm() > situation.reach_of(errand.target) - 0.1) return {};
  const std::optional<std::size_t> room = situation.world.layout.room_at(eye);
  const double downwind = room ? 0 : -0.3 * way.dot(situation.state.wind);
  const bool shuts_in = errand.target.sort == Target::Sort::door &&
                        situation.world.plant.is_in(room, situation.space);
  const State& state = situation.state;
  const bool is_crowded =
      std::ranges::any_of(state.people,
                          [&](const Person& other) {
                            return &other != &person && (other.stance.feet - feet).norm() < 1;
                          }) ||
      std::ranges::any_of(state.items, [&](const Item& item) {
        return !is_used && !item.holder && (item.position - feet).norm() < 1;
      });
  const bool sees_below =
      is_used || situation.is_in_sight(eye, errand.point - upwards(errand.distance > 6 ? 1.5 : 0));
  return 0.2 * toil_between(person.eye(), eye, state) + 0.2 * situation.radiation_at(eye) +
         downwind + (shuts_in ? 100 : 0) + (is_crowded ? 2 : 0) + (sees_below ? 0 : 3) +
         2 * std::abs(levelled(errand.point - feet).norm() - errand.distance);
}

}  // namespace

std::optional<Errand> errand_for(const Step& step, const Person& person,
                                 const Situation& situation) {
  const Layout& layout = situation.world.layout;
  switch (step.verb) {
    case Verb::work:
    case Verb::restore: return errand_to_control(step, person, situation);
    case Verb::connect: return errand_to_connect(step, person, situation);
    case Verb::fight: return errand_to_fight(person, situation);
    case Verb::back_up:
    case Verb::carry: {
      const PersonId other = situation.person_in(step.first<Role>()).value_or(0);
      return Errand{box_of(situation.state.people[other]).center(), {Target::Sort::person, other}};
    }
    case Verb::shut: return errand_to_shut(situation);
    case Verb::go: {
      const std::optional<std::size_t> place = layout.find_place(step.what[0]);
      return place ? Errand{.point = layout.places[*place].feet, .is_floor = true}
                   : errand_to_fire(person, situation);
    }
    case Verb::handle: {
      const Item* held = situation.held_by(person);
      return held != nullptr && held->kind == Device::monitor ? errand_to_fire(person, situation)
                                                              : std::nullopt;
    }
    default: return {};
  }
}

std::optional<Destination> destination_for(const Errand& errand, const Person& person,
                                           const Situation& situation) {
  if (errand.target.sort == Target::Sort::control)
    return Destination{Destination::Sort::control, errand.target.index};
  if (errand.is_floor)
    return Destination{Destination::Sort::spot, 0, spot_near(errand.point, person, situation)};
  std::optional<Destination> best;
  double least = largest_value;
  for (const double share : {1.0, 0.7, 1.4, 0.4}) {
    for (int bearing = 0; bearing < 360; bearing += 20) {
      const Vector3d around =
          errand.point + share * errand.distance * direction_of(bearing) - upwards(1);
      const auto floor =
          situation.world.navigation().floor_near(around, {0.5, 0.5, 1 + errand.distance / 2});
      const auto feet = floor ? body::stand(situation.around(), *floor) : std::nullopt;
      const auto cost = feet ? cost_of_post(*feet, errand, person, situation) : std::nullopt;
      if (!feet || !cost || *cost >= least) continue;
      least = *cost;
      const Vector3d way = errand.point - *feet - upwards(body::eye_height);
      best = Destination{Destination::Sort::spot, 0, {*feet, heading_of(way), pitch_of(way)}};
    }
  }
  return best;
}

std::optional<Vector3d> way_to_use(const Errand& errand, const Person& person,
                                   const Status& status) {
  if ((errand.point - person.eye()).norm() > status.reach_of(errand.target) + 1) return {};
  // Its neighbour may hide its middle.
  for (int i = 0; i < 7; ++i) {
    const Vector3d aside =
        i == 0 ? Vector3d::Zero()
               : Vector3d((i % 2 == 0 ? 0.035 : -0.035) * Vector3d::Unit((i - 1) / 2));
    Vector3d way = (errand.point + aside - person.eye()).normalized();
    const Target seen = status.target(person, way);
    if (seen.sort == errand.target.sort && seen.index == errand.target.index &&
        seen.distance <= status.reach_of(seen))
      return way;
  }
  return {};
}

Stance spot_near(const Vector3d& feet, const Person& person, const Status& status) {
  const double bearing = 135 * static_cast<double>(person.role.value_or(Role::master));
  const auto floor =
      status.world.navigation().floor_near(feet + 1.6 * direction_of(bearing), {1, 1, 0.5});
  const bool is_clear = floor && !status.around().cast(feet + upwards(1), *floor + upwards(1));
  const auto stood = is_clear ? body::stand(status.around(), *floor) : std::nullopt;
  return {stood.value_or(feet), std::remainder(bearing + 180, 360)};
}

Vector3d aim_at(const Vector3d& point, const Person& person, const Status& status) {
  const Item* held = status.held_by(person);
  Vector3d aim = point;
  if (held == nullptr || (held->kind != Device::extinguisher && held->pressure == 0))
    return aim - person.eye();
  const Stream stream = stream_from(status, *held);
  const Vector3d wind = status.room_of(person) ? Vector3d::Zero() : status.state.wind;
  const Vector3d line = point - stream.origin;
  for (int round = 0; round < 3; ++round) {
    Parcel parcel{stream, stream.origin, stream.speed * (aim - stream.origin).normalized()};
    while (parcel.age < stream.life && (parcel.position - point).dot(line) < 0)
      fly(parcel, wind, gear_time);
    const Vector3d miss = point - parcel.position;
    const Vector3d across = miss - miss.dot(line.normalized()) * line.normalized();
    aim += across * std::min(1.0, 0.2 * line.norm() / (across.norm() + 1e-9));
  }
  return aim - person.eye();
}

}  // namespace vortica::drill
