#include "facts.hpp"

#include "model/systems/systems.hpp"

namespace vortica::drill {
namespace {

constexpr double cold_enough = 100;  // °C
constexpr int containers_lost = 5;

bool is_breathable(const Gas& gas) {
  return gas.oxygen > 0.205 && gas.co2 < 0.005 && gas.co < 50e-6 && gas.temperature < 50;
}

bool has_burnt(const Fuel& fuel) { return fuel.ignitions > 0; }

bool is_sealed(const Situation& situation, std::size_t room) {
  const bool has_vents = situation.world.plant.services(room).vents > 0;
  return situation.fan_flow(room) == 0 && (!has_vents || situation.open_share(room) == 0) &&
         situation.open_doors().empty();
}

/// `room` is the space's own. With none, the drill is in the open air.
bool holds_in_room(const Situation& situation, Fact fact, std::optional<std::size_t> room) {
  if (!room) return false;
  const Compartment& air = situation.state.compartments[*room];
  const double charge = situation.world.plant.services(*room).co2;
  switch (fact) {
    case Fact::sealed: return is_sealed(situation, *room);
    case Fact::gas_released: return air.co2_wait > 0;
    case Fact::flooded: return air.co2_left < 0.15 * charge;
    case Fact::foam_full:
      return air.foam > 0.95 * situation.world.layout.rooms[*room].box.sizes().z();
    case Fact::foam_gone: return air.foam < 0.5;
    case Fact::lost:
      return charge > 0 && air.co2_left == 0 &&
             std::ranges::any_of(situation.state.fuels, &Fuel::burns);
    default: return is_breathable(air.lower) && is_breathable(air.upper);
  }
}

bool holds_for_person(const Situation& situation, Fact fact, const Person& person) {
  const Item* held = situation.held_by(person);
  switch (fact) {
    case Fact::inside:
      return situation.world.plant.is_in(situation.room_of(person), situation.space);
    case Fact::on_air: return person.is_masked();
    case Fact::agent_spent:
      return held != nullptr && held->kind == Device::extinguisher && held->contents == 0;
    case Fact::alone_on_hose:
      return held != nullptr && held->hydrant &&
             std::ranges::count(situation.state.people, person.holding, &Person::backing) == 0;
    case Fact::driven_back: return person.dose() > situation.figures.dose_limit / 3;
    case Fact::low_air: return person.breathing_set && person.breathing_set->whistles;
    case Fact::paired: {
      const Person* partner = situation.partner_of(person);
      return partner != nullptr && (partner->eye() - person.eye()).norm() < pairing_distance;
    }
    default:
      return std::ranges::any_of(situation.state.fuels, [&](const Fuel& fuel) {
        return has_burnt(fuel) && (fuel.load.at - person.eye()).norm() < sighting_distance &&
               situation.is_in_sight(person.eye(), fuel.seat());
      });
  }
}

}  // namespace

bool Situation::holds(Fact fact, const Person& person) const {
  if (is_personal(fact)) return holds_for_person(*this, fact, person);
  const std::vector<Fuel>& fuels = state.fuels;
  const auto is_out = [&] {
    return std::ranges::any_of(fuels, has_burnt) && std::ranges::none_of(fuels, &Fuel::burns);
  };
  switch (fact) {
    case Fact::alarm: return !state.panel.zones.empty();
    case Fact::cleared: return is_out() && !senses_fire(*this);
    case Fact::fire_out: return is_out();
    case Fact::fire_cold:
      return is_out() && std::ranges::all_of(fuels, [](const Fuel& fuel) {
               return fuel.temperature < cold_enough;
             });
    case Fact::spread: return std::ranges::count_if(fuels, has_burnt) > 1;
    case Fact::evacuated:
      return std::ranges::none_of(state.people, [&](const Person& each) {
        return each.role && world.plant.is_in(room_of(each), space);
      });
    case Fact::sprinkling:
      return std::ranges::any_of(world.plant.all(Device::sprinkler),
                                 [&](std::size_t head) { return is_sprinkling(head); });
    case Fact::cooling:
      return std::ranges::any_of(
          fuels, [](const Fuel& fuel) { return has_burnt(fuel) && fuel.drenching > 1; });
    case Fact::main_charged: return state.main_pressure > 0;
    case Fact::blackout: return state.conditions.blackout;
    case Fact::lost:
      if (std::ranges::count_if(fuels, [](const Fuel& fuel) {
            return fuel.container && fuel.burns();
          }) >= containers_lost)
        return true;
      [[fallthrough]];
    default: return holds_in_room(*this, fact, world.plant.room_called(space));
  }
}

std::vector<std::size_t> Situation::open_doors() const {
  std::vector<std::size_t> doors;
  for (const auto& [door, rooms] : world.plant.passages()) {
    if (state.openness[door] > 0 &&
        world.plant.is_in(rooms[0], space) != world.plant.is_in(rooms[1], space))
      doors.push_back(door);
  }
  return doors;
}

const Fuel* Situation::fire_near(const Vector3d& point) const {
  const auto found = std::ranges::min_element(state.fuels, {}, [&](const Fuel& fuel) {
    return std::tuple(!has_burnt(fuel), !fuel.burns(),
                      fuel.burns() ? (fuel.load.at - point).norm() : -fuel.temperature);
  });
  return found != state.fuels.end() && has_burnt(*found) ? &*found : nullptr;
}

const Person* Situation::partner_of(const Person& person) const {
  const Person* nearest = nullptr;
  const auto distance = [&](const Person& other) { return (other.eye() - person.eye()).norm(); };
  for (const Person& other : state.people) {
    if (&other != &person && other.is_masked() && !other.down &&
        (nearest == nullptr || distance(other) < distance(*nearest)))
      nearest = &other;
  }
  return nearest;
}

}  // namespace vortica::drill
