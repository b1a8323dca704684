#include "airflow.hpp"

namespace vortica::drill {
namespace {

constexpr double air_density = 1.18;     // kg/m³
constexpr double air_capacity = 1.19;    // kJ/m³K
constexpr double convected_share = 0.7;  // Of a flame's power.
constexpr double thinnest_layer = 0.02;  // m

/// A room's layers, and the ways to move gas among them. Volumes are in m³.
class Layers {
 public:
  Layers(const Stage& stage, std::size_t room)
      : air(stage.now.compartments[room]),
        box(stage.world.layout.rooms[room].box),
        height(box.sizes().z()),
        area(box.volume() / height) {
    air.stirred = true;
    air.depth = std::max(air.depth, thinnest_layer);
  }

  Compartment& air;
  const Box& box;
  const double height;
  const double area;

  [[nodiscard]] double upper_volume() const { return area * air.depth; }
  [[nodiscard]] double lower_volume() const { return area * (height - air.depth); }
  [[nodiscard]] double underside() const { return box.max().z() - air.depth; }

  /// The upper layer grows by this gas, as far as there is room.
  void fill_above(const Gas& gas, double volume) const {
    air.upper.mix(gas, volume / (upper_volume() + volume));
    air.depth = std::min(air.depth + volume / area, height - thinnest_layer);
  }

  /// The lower layer grows by this gas, and the upper gives way.
  void fill_below(const Gas& gas, double volume) const {
    air.lower.mix(gas, volume / (lower_volume() + volume));
    const double depth = air.depth - volume / area;
    // What clings to the deckhead goes more slowly, so that a plume still reaches the detectors.
    if (depth < thinnest_layer)
      air.upper.mix(air.lower, std::min(1 - depth / thinnest_layer, fire_time / 20));
    air.depth = std::max(depth, thinnest_layer);
  }

  /// The layer at this level swaps some of its gas for another.
  void swap_at(double level, const Gas& gas, double volume) const {
    const bool above = level > underside();
    (above ? air.upper : air.lower)
        .mix(gas, -std::expm1(-volume / (above ? upper_volume() : lower_volume())));
  }

  void sink_smoke(double volume) const {
    fill_below(Gas(air.upper), std::min(volume, upper_volume()));
  }
};

/// Oxygen gives 13.1 MJ/kg, and two thirds of its volume come back as CO2.
void feed_plume(const Layers& room, const Fuel& fuel) {
  const double clear = room.underside() - fuel.load.at.z();
  const double drawn = entrainment(fuel.power, fuel.flame_width(), clear) / air_density * fire_time;
  room.fill_above(room.air.lower, std::min(drawn, room.lower_volume()));
  const double heat = fuel.power * fire_time / room.upper_volume();      // kJ/m³
  const double burnt = heat / (1e3 * fuel.material.heat_of_combustion);  // kg/m³
  Gas& smoke = room.air.upper;
  const double oxygen = fuel.material.needs_air ? std::min(heat / 13.1e3 / 1.31, smoke.oxygen) : 0;
  // A flame that is short of air makes up to ten times the CO.
  const double starved = 1 + 9 * std::clamp(1 - smoke.spare_oxygen() / 0.03, 0.0, 1.0);
  smoke.temperature = std::min(smoke.temperature + convected_share * heat / air_capacity, 1000.0);
  smoke.oxygen -= oxygen;
  smoke.co2 += 2 * oxygen / 3;
  smoke.co = std::min(smoke.co + starved * fuel.material.monoxide_yield * burnt / 1.145, 0.1);
  smoke.soot += fuel.material.soot_yield * burnt;
}

/// The walls are 10 mm of steel, with the open air behind them.
void cool_on_walls(const Layers& room) {
  constexpr double inside = 0.025;  // kW/m²K
  constexpr double outside = 0.015;
  constexpr double steel = 36;  // kJ/m²K
  Compartment& air = room.air;
  const double girth = 2 * (room.box.sizes().x() + room.box.sizes().y());
  double taken = 0;  // kJ
  for (const auto& [gas, depth] :
       {std::pair(&air.upper, air.depth), {&air.lower, room.height - air.depth}}) {
    const double capacity = air_capacity * room.area * depth;
    const double drop = (air.walls - gas->temperature) *
                        std::expm1(-inside * (room.area + girth * depth) * fire_time / capacity);
    gas->temperature -= drop;
    taken += drop * capacity;
  }
  air.walls += (taken / (2 * room.area + girth * room.height) -
                outside * (air.walls - ambient_temperature) * fire_time) /
               steel;
  // Smoke that has lost its heat sinks within ten minutes or so.
  if (air.upper.temperature < air.lower.temperature + 3)
    room.sink_smoke(room.upper_volume() * fire_time / 300);
}

/// m/s² with which one gas rises in another.
double lift_of(const Gas& warm, const Gas& cool) {
  return gravity * std::max(warm.temperature - cool.temperature, 0.0) / (warm.temperature + 273.15);
}

/// Air comes in by one half of the open vents and leaves by the other, driven by the heat and the
/// wind.
void ventilate(const Stage& stage, const Layers& room, std::size_t index) {
  const Services& services = stage.world.plant.services(index);
  const double stack = lift_of(room.air.upper, Gas()) * room.air.depth +
                       lift_of(room.air.lower, Gas()) * (room.height - room.air.depth);
  const double draught = std::sqrt(2 * stack + 0.25 * stage.state.wind.squaredNorm() + 1);  // m/s
  const double vents = services.vents > 0 ? services.vents * stage.open_share(index) : 0;
  room.fill_below(Gas(),
                  (stage.fan_flow(index) + 0.6 * vents / std::sqrt(8) * draught) * fire_time);
  for (Gas* gas : {&room.air.upper, &room.air.lower})
    gas->mix(Gas(), services.leakage * fire_time / 3600);
}

/// Smoke pours out under the lintel as over a weir, and air comes back along the floor. A draught
/// swaps a little more.
void pass_door(const Stage& stage, const Door& door, double openness, std::size_t from,
               std::optional<std::size_t> to) {
  const Layers room(stage, from);
  const double width = door.across.norm() * openness;
  const double height = door.shape->height;
  const Gas beyond = stage.gas_at(door.middle(), to);
  const double head = std::clamp(door.hinge().z() + height - room.underside(), 0.0, height / 2);
  const double poured = 0.6 * 2 / 3 * width *
                        std::sqrt(2 * lift_of(room.air.upper, beyond) * head) * head * fire_time;
  const double swapped = 0.05 * width * height * fire_time;
  if (to) {
    const Layers next(stage, *to);
    next.fill_above(room.air.upper, poured);
    next.swap_at(door.middle().z(), stage.gas_at(door.middle(), from), swapped);
  }
  room.fill_below(beyond, poured);
  room.swap_at(door.middle().z(), beyond, swapped);
}

}  // namespace

double entrainment(double power, double diameter, double height) {
  if (height <= 0) return 0;
  const double convected = convected_share * power;
  const double flame = flame_height(power, diameter);
  if (height < flame) return 0.0056 * convected * height / flame;
  const double origin = 0.083 * std::pow(power, 0.4) - 1.02 * diameter;
  return 0.071 * std::cbrt(convected) * std::pow(height - origin, 5.0 / 3) + 0.0018 * convected;
}

void flood(const Stage& stage, std::size_t room, double volume) {
  const Room& whole = stage.world.layout.rooms[room];
  const double share = -std::expm1(-volume / whole.box.volume());
  const Gas co2{.temperature = 10, .oxygen = 0, .co2 = 1};
  for (std::size_t i = 0; i < stage.state.compartments.size(); ++i) {
    if (!stage.world.plant.is_in(i, whole.name())) continue;
    const Layers part(stage, i);
    part.sink_smoke(10 * share * part.box.volume());  // The jets stir ten times their volume.
    part.air.upper.mix(co2, share);
    part.air.lower.mix(co2, share);
  }
}

void move_air(const Stage& stage) {
  const State& state = stage.state;
  for (const Fuel& fuel : state.fuels) {
    if (fuel.burns() && fuel.room) feed_plume({stage, *fuel.room}, fuel);
  }
  for (std::size_t i = 0; i < state.compartments.size(); ++i) {
    if (!state.compartments[i].stirred) continue;
    const Layers room(stage, i);
    cool_on_walls(room);
    ventilate(stage, room, i);
  }
  for (const auto& [door, rooms] : stage.world.plant.passages()) {
    if (state.openness[door] == 0 || rooms[0] == rooms[1]) continue;
    for (const auto& [from, to] : {std::pair(rooms[0], rooms[1]), {rooms[1], rooms[0]}}) {
      if (from && state.compartments[*from].stirred)
        pass_door(stage, stage.world.layout.doors[door], state.openness[door], *from, to);
    }
  }
}

}  // namespace vortica::drill
