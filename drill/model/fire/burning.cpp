#include "burning.hpp"

namespace vortica::drill {
namespace {

constexpr double least_flame = 2;            // kW
constexpr double burning_temperature = 650;  // °C
constexpr double hot_metal = 500;            // °C, of what a leak falls on
constexpr std::size_t most_fuels = 400;

void relax(double& value, double goal, double time_constant) {
  value -= (goal - value) * std::expm1(-fire_time / time_constant);
}

double area_of(const Fuel& fuel) { return fuel.full_power() / fuel.material.flux; }

/// From 0 to 1: how far the air at its flame can feed it.
double breath_of(const Stage& stage, const Fuel& fuel) {
  if (!fuel.material.needs_air) return 1;
  if (stage.is_under_foam(fuel.load.at + upwards(0.2), fuel.room)) return 0;
  const Gas gas = stage.gas_at(fuel.load.at + upwards(fuel.flame().sizes().z() / 3), fuel.room);
  return std::clamp(gas.spare_oxygen() / 0.03, 0.0, 1.0);
}

/// From 0 to 1: how much there is to burn.
double supply_of(const Stage& stage, const Fuel& fuel) {
  if (fuel.load.mass <= 0) return 0;
  return fuel.load.fed ? stage.fuel_supply(fuel.room) : 1;
}

/// Q = αt² is dQ/dt = 2√(αQ). A flame that lacks fuel or air falls back within seconds.
void grow(Fuel& fuel, double most) {
  if (fuel.power > most) {
    relax(fuel.power, most, 4);
  } else {
    const double root = std::sqrt(fuel.power) + std::sqrt(fuel.material.growth) * fire_time;
    fuel.power = std::min(root * root, most);
  }
  if (fuel.power < least_flame) fuel.power = 0;
  fuel.load.mass -= fuel.power * fire_time / (1e3 * fuel.material.heat_of_combustion);
  relax(fuel.temperature, burning_temperature, 20);
}

/// °C to which a container's cargo comes beside and above those that burn. Water on the steel
/// takes that heat away.
double heat_through_steel(const Stage& stage, const Fuel& fuel, const Box& own) {
  double share = 0;
  for (const Fuel& other : stage.state.fuels) {
    if (!other.burns() || !other.container) continue;
    const Box& box = stage.world.layout.containers[*other.container].box;
    if (!grown(box, 0.3).intersects(own)) continue;
    const Vector3d apart = own.center() - box.center();
    const bool in_stack = std::abs(apart.y()) < 1;
    const double above = in_stack ? 1 : 0.3;
    const double level = std::abs(apart.z()) < 1 ? 0.7 : 0.15;
    share += (apart.z() > 1 ? above : level) * other.power / other.full_power();
  }
  return ambient_temperature + burning_temperature * std::min(share, 1.0) / (1 + fuel.drenching);
}

/// °C to which a fuel that is not alight comes. It takes in half of the radiation, and gives off
/// σT⁴.
double heat_around(const Stage& stage, const Fuel& fuel) {
  if (fuel.container)
    return heat_through_steel(stage, fuel, stage.world.layout.containers[*fuel.container].box);
  constexpr double stefan_boltzmann = 5.67e-11;  // kW/m²K⁴
  const Vector3d top = fuel.load.at + upwards(0.2);
  const double air = stage.gas_at(top, fuel.room).temperature + 273.15;
  const double taken = 0.5 * stage.radiation_at(top, &fuel) / stefan_boltzmann;
  return std::sqrt(std::sqrt(air * air * air * air + taken)) - 273.15;
}

void smoulder(const Stage& stage, Fuel& fuel, double supply, double breath) {
  double goal = heat_around(stage, fuel);
  if (fuel.load.fed && fuel.ignitions > 0 && supply > 0) goal = std::max(goal, hot_metal);
  const double heating_time = fuel.container ? 300 : 40;  // s
  relax(fuel.temperature, goal,
        goal > fuel.temperature ? heating_time : fuel.material.cooling_time);
  const bool ready =
      fuel.temperature > fuel.material.ignition && fuel.cover < 0.2 && supply > 0 && breath > 0.1;
  fuel.smouldered = ready ? fuel.smouldered + fire_time : 0;
  if (fuel.smouldered > 3) ignite(fuel, fuel.ignitions > 0 ? 0.1 * fuel.full_power() : 0);
}

/// The containers around one that burns become fuels.
void expose_neighbours(const Stage& stage, std::size_t container) {
  const Box& box = stage.world.layout.containers[container].box;
  for (const std::size_t other : stage.world.containers_near(grown(box, 0.3))) {
    if (stage.state.fuels.size() < most_fuels) cargo_of(stage, other);
  }
}

}  // namespace

std::size_t add_fuel(const Stage& stage, std::string name, const FuelLoad& load) {
  const Material& material = stage.figures.materials.at(load.material);
  stage.now.fuels.push_back({.name = std::move(name),
                             .load = load,
                             .material = material,
                             .quenching = stage.figures.classes.at(material.fire_class),
                             .room = stage.world.layout.room_at(load.at + upwards(0.1))});
  return stage.state.fuels.size() - 1;
}

std::size_t cargo_of(const Stage& stage, std::size_t container, const std::string& material) {
  const std::vector<Fuel>& fuels = stage.state.fuels;
  const auto found = std::ranges::find(fuels, std::optional(container), &Fuel::container);
  if (found != fuels.end()) return static_cast<std::size_t>(found - fuels.begin());
  // Its flame comes out round the doors, which face aft.
  const Container& loaded = stage.world.layout.containers[container];
  const Vector3d doors(loaded.box.min().x() - 0.3, loaded.box.center().y(),
                       loaded.box.min().z() + 0.7);
  const std::size_t added = add_fuel(
      stage, {}, {.material = material, .at = doors, .diameter = 2.4, .mass = 6e3 * loaded.teu()});
  stage.now.fuels[added].container = container;
  return added;
}

void ignite(Fuel& fuel, double power) {
  if (fuel.burns()) return;
  fuel.power = std::min(std::max(power, 5 * least_flame), fuel.full_power());
  fuel.smouldered = 0;
  ++fuel.ignitions;
}

bool set_fire(const Stage& stage, const Target& target, const Vector3d& point,
              const std::string& material) {
  const std::vector<Fuel>& fuels = stage.state.fuels;
  if (fuels.size() >= most_fuels) return false;
  const auto near = std::ranges::find_if(fuels, [&](const Fuel& fuel) {
    return fuel.load.mass > 0 && (fuel.load.at - point).norm() < fuel.load.diameter / 2 + 0.3;
  });
  auto index = static_cast<std::size_t>(near - fuels.begin());
  if (target.sort == Target::Sort::container) {
    index = cargo_of(stage, target.index);
  } else if (near == fuels.end()) {
    const std::optional<Hit> floor = stage.around().cast(point, point - upwards(30));
    index = add_fuel(
        stage, {},
        {.material = material, .at = floor ? floor->point + upwards(0.05) : point, .mass = 40});
  }
  ignite(stage.now.fuels[index], 0.15 * fuels[index].full_power());
  return true;
}

void quench(Fuel& fuel, Agent agent, double mass, double share) {
  constexpr double widest_spill = 8;
  constexpr double soaking = 40;  // kg/m² of water that cool a fuel by a factor of e
  const double strength = fuel.quenching.of(agent);
  const double effect = strength * mass * (strength > 0 ? share : 1);  // kW
  if (effect < 0 && fuel.burns()) {
    fuel.spill = std::min(fuel.spill * (1 - effect / fuel.full_power()), widest_spill);
    fuel.power = std::min(fuel.power - effect, fuel.full_power());
  }
  if (effect <= 0) return;
  fuel.power = fuel.power - effect < least_flame ? 0 : fuel.power - effect;
  fuel.cover = std::min(fuel.cover + effect / (0.3 * fuel.full_power()), 1.0);
  if (!is_wet(agent)) return;
  const double cooled = -std::expm1(-share * mass / (soaking * area_of(fuel)));
  fuel.temperature -= cooled * (fuel.temperature - ambient_temperature);
}

void burn(const Stage& stage) {
  const std::vector<Fuel>& fuels = stage.state.fuels;
  if (std::ranges::none_of(fuels, [](const Fuel& fuel) { return fuel.ignitions > 0; })) return;
  for (std::size_t i = 0, count = fuels.size(); i < count; ++i) {
    Fuel& fuel = stage.now.fuels[i];
    const double supply = supply_of(stage, fuel);
    const double breath = breath_of(stage, fuel);
    relax(fuel.cover, 0, 15);
    relax(fuel.drenching, 0, 10);
    if (stage.is_under_foam(fuel.load.at, fuel.room))
      quench(fuel, Agent::foam, 0.3 * area_of(fuel) * fire_time);
    if (!fuel.burns()) {
      smoulder(stage, fuel, supply, breath);
      continue;
    }
    grow(fuel, fuel.full_power() * supply * breath);
    if (fuel.container && !std::exchange(fuel.has_neighbours, true))
      expose_neighbours(stage, *fuel.container);
  }
}

}  // namespace vortica::drill
