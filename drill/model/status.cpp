#include "status.hpp"

namespace vortica::drill {

bool Status::is_on(Device device) const {
  return std::ranges::any_of(world.plant.all(device), [&](std::size_t i) { return state.on[i]; });
}

bool Status::is_on(Device device, std::string_view serves) const {
  return std::ranges::any_of(world.plant.all(device), [&](std::size_t i) {
    return state.on[i] && control(i).serves == serves;
  });
}

bool Status::is_on_for(Device device, std::optional<std::size_t> room) const {
  return std::ranges::any_of(world.plant.all(device), [&](std::size_t i) {
    return state.on[i] && world.plant.is_in(room, control(i).serves);
  });
}

bool Status::has_power() const {
  return !state.conditions.blackout || is_on(Device::emergency_generator);
}

double Status::open_share(std::size_t room) const {
  double open = 0;
  int count = 0;
  for (const std::size_t i : world.plant.all(Device::damper)) {
    if (!world.plant.is_in(room, control(i).serves)) continue;
    open += 1 - state.travel[i];
    ++count;
  }
  return count == 0 ? 1 : open / count;
}

double Status::fan_flow(std::size_t room) const {
  const double fans = world.plant.services(room).fans;
  return fans > 0 && has_power() && !is_on_for(Device::fan_stop, room) ? fans * open_share(room)
                                                                       : 0;
}

double Status::fuel_supply(std::optional<std::size_t> room) const {
  if (is_on_for(Device::fuel_valves, room)) return 0;
  return is_on_for(Device::fuel_stop, room) ? 0.4 : 1;
}

bool Status::is_sprinkling(std::size_t head) const {
  return state.on[head] && !is_on(Device::section_valve, control(head).serves);
}

Gas Status::gas_at(const Vector3d& point, std::optional<std::size_t> room) const {
  return room ? state.compartments[*room].at(point.z(), world.layout.rooms[*room].box) : Gas();
}

bool Status::is_under_foam(const Vector3d& point, std::optional<std::size_t> room) const {
  return room &&
         point.z() < world.layout.rooms[*room].box.min().z() + state.compartments[*room].foam;
}

/// Each flame is a point that radiates 30% of its power.
double Status::radiation_at(const Vector3d& point, const Fuel* own) const {
  double flux = 0;
  for (const Fuel& fuel : state.fuels) {
    if (!fuel.burns() || &fuel == own) continue;
    const Box flame = fuel.flame();
    const Vector3d centre = fuel.load.at + upwards(std::min(flame.sizes().z() / 3, 1.0));
    const double square = std::max((centre - point).squaredNorm(), 0.25);
    const double shown = fuel.container ? 0.2 : 1;  // The rest is behind steel.
    const double own_flux = 0.3 * shown * fuel.power / (4 * std::numbers::pi * square);
    if (own_flux > 0.1 && is_in_sight(centre, point)) flux += own_flux;
  }
  return flux;
}

bool Status::is_in_sight(const Vector3d& from, const Vector3d& to) const {
  return !around().cast(from, to, StoppedBy::opaque_solids);
}

std::optional<PersonId> Status::person_in(Role role) const {
  const auto found = std::ranges::find(state.people, std::optional(role), &Person::role);
  if (found == state.people.end()) return {};
  return static_cast<PersonId>(found - state.people.begin());
}

const Item* Status::hose_on(std::size_t hydrant) const {
  const auto found = std::ranges::find(state.items, std::optional(hydrant), &Item::hydrant);
  return found == state.items.end() ? nullptr : &*found;
}

std::string_view Status::user_of(std::size_t hydrant) const {
  const Item* hose = hose_on(hydrant);
  if (hose == nullptr || !hose->owner) return {};
  const std::optional<Role> role = state.people[*hose->owner].role;
  return role ? name_of(*role) : std::string_view();
}

const ExtinguisherKind& Status::kind_of(const Item& extinguisher) const {
  return figures.extinguishers.find(control(extinguisher.source).serves)->second;
}

double Status::length_of(const Item& hose) const {
  return world.layout.room_at(control(hose.source).box.center()) ? figures.hose_inside
                                                                 : figures.hose_on_deck;
}

Vector3d Status::outlet_of(std::size_t hydrant) const {
  const Control& valve = control(hydrant);
  return valve.box.center() + valve.box.sizes().dot(valve.front().cwiseAbs()) / 2 * valve.front();
}

Target Status::target(const Person& person, const Vector3d& way) const {
  const Vector3d eye = person.eye();
  Target found = world.target(around(), eye, way);
  const auto consider = [&](const Box& box, Target::Sort sort, std::size_t index) {
    const std::optional<double> share = entry_into(box, eye, eye + found.distance * way);
    if (share) found = {sort, index, *share * found.distance};
  };
  for (std::size_t i = 0; i < state.items.size(); ++i) {
    const Item& item = state.items[i];
    if (!item.holder && !item.feeds) consider(box_of(item), Target::Sort::item, i);
  }
  // People pass through each other, so one in the way must not hide what is behind them.
  const bool at_hand = found.sort != Target::Sort::nothing &&
                       found.sort != Target::Sort::container && found.distance <= reach_of(found);
  for (std::size_t i = 0; i < state.people.size(); ++i) {
    const Person& other = state.people[i];
    if (!other.role || &other == &person || person.carrying == i) continue;
    if (other.down || (!at_hand && !box_of(other).contains(eye)))
      consider(box_of(other), Target::Sort::person, i);
  }
  return found;
}

double Status::reach_of(const Target& target) const {
  if (target.sort == Target::Sort::equipment)
    return world.layout.equipment[target.index].kind->reach;
  return target.sort == Target::Sort::control ? control(target.index).shape->reach : 2.5;
}

Box box_of(const Item& item) {
  const bool stands = item.kind == Device::extinguisher || item.kind == Device::monitor;
  if (item.kind == Device::lance) return grown(Box(item.position - 0.6 * item.way), 0.3);
  return grown(Box(item.position + upwards(stands ? 0.3 : 0)), 0.3);
}

Box box_of(const Person& person) {
  const double half = person.down ? 0.7 : 0.3;
  const Vector3d& feet = person.stance.feet;
  return {feet - Vector3d(half, half, 0),
          feet + Vector3d(half, half, person.down ? 0.4 : body::height)};
}

}  // namespace vortica::drill
