#include "model/fire/airflow.hpp"
#include "systems.hpp"

namespace vortica::drill {
namespace {

Vector3d mouth_of(const Control& nozzle) { return nozzle.pose.translation() - upwards(0.1); }

/// The cylinders blow down exponentially, and 85% has gone after `co2_release_time`.
void release_co2(const Stage& stage, std::size_t room) {
  Compartment& air = stage.now.compartments[room];
  const std::string& name = stage.world.layout.rooms[room].name();
  air.co2_flow = 0;
  if (air.co2_left == 0 || !stage.is_on(Device::co2_valve, name)) return;
  // Cylinders that have fired cannot be shut again.
  if (air.co2_wait == 0 && !stage.is_on(Device::co2_cylinders, name)) return;
  air.co2_wait += fire_time;
  if (air.co2_wait <= stage.figures.co2_delay) return;
  const double rate = -std::log(0.15) / stage.figures.co2_release_time;
  const double dregs = 0.02 * stage.world.plant.services(room).co2;
  const double released = std::min(rate * std::max(air.co2_left, dregs) * fire_time, air.co2_left);
  air.co2_left -= released;
  air.co2_flow = released / fire_time;
  flood(stage, room, released * stage.figures.co2_volume);
}

bool gives_foam(const Stage& stage, std::string_view space) {
  return stage.state.main_pressure > 0 && stage.is_on(Device::foam_release, space);
}

/// With the vent shut, the air that is trapped stops the generators.
void raise_foam(const Stage& stage, std::size_t room) {
  constexpr double drainage = 0.25;  // m/min
  const double rate = stage.world.plant.services(room).foam;
  if (rate == 0) return;
  const auto& [shape, box, origin] = stage.world.layout.rooms[room];
  double& foam = stage.now.compartments[room].foam;
  const double most = stage.is_on(Device::foam_vent, shape->name) ? box.sizes().z() : 0.05;
  if (!gives_foam(stage, shape->name) || foam > most) {
    foam = std::max(foam - drainage * fire_time / 60, 0.0);
    return;
  }
  foam = std::min(foam + rate * fire_time / 60, most);
  stage.now.compartments[room].stirred = true;
}

bool gives_mist(const Stage& stage, std::string_view space) {
  if (!stage.is_on(Device::mist_release, space)) return false;
  const std::optional<std::size_t> room = stage.world.plant.room_called(space);
  return room && stage.state.compartments[*room].mist_used < stage.figures.mist_supply;
}

/// The bulb lags behind Alpert's ceiling jet by its response time index.
void heat_bulb(const Stage& stage, std::size_t head) {
  const Vector3d at = mouth_of(stage.control(head));
  const std::optional<std::size_t> room = stage.world.layout.room_at(at);
  double rise = stage.gas_at(at, room).temperature - ambient_temperature;
  double speed = 0.05;
  for (const Fuel& fuel : stage.state.fuels) {
    const double height = at.z() - fuel.load.at.z();
    if (!fuel.burns() || fuel.room != room || height < 0.1) continue;
    const double aside = levelled(at - fuel.load.at).norm();
    rise = std::max(rise,
                    5.38 * std::pow(fuel.power / std::max(aside, 0.18 * height), 2.0 / 3) / height);
    speed = std::max(speed, 0.195 * std::cbrt(fuel.power) * std::sqrt(height) /
                                std::pow(std::max(aside, 0.15 * height), 5.0 / 6));
  }
  double& bulb = stage.now.bulbs[head];
  bulb += (ambient_temperature + rise - bulb) * std::sqrt(speed) /
          stage.figures.sprinkler_response * fire_time;
  if (bulb > stage.figures.sprinkler_temperature) stage.now.on[head] = true;
  if (!room || !stage.is_sprinkling(head)) return;
  Gas& smoke = stage.now.compartments[*room].upper;
  smoke.temperature -= (smoke.temperature - ambient_temperature) * fire_time / 5;
}

/// What a fixed nozzle gives now, if anything.
std::optional<Stream> stream_of(const Stage& stage, std::size_t nozzle) {
  const Control& control = stage.control(nozzle);
  const auto downwards = [&](Stream stream) {
    stream.origin = mouth_of(control);
    stream.way = -Vector3d::UnitZ();
    return stream;
  };
  const Device device = control.device();
  if (device == Device::sprinkler && stage.is_sprinkling(nozzle))
    return downwards({.agent = Agent::spray,
                      .speed = 5,
                      .flow = stage.figures.sprinkler_flow / 60,
                      .spread = 55,
                      .slowing = 1,
                      .life = 1.5});
  if (device == Device::mist_head && gives_mist(stage, control.serves))
    return downwards({.agent = Agent::mist,
                      .speed = 10,
                      .flow = stage.figures.mist_flow / 60,
                      .spread = 35,
                      .slowing = 2,
                      .weight = 0.2,
                      .life = 2.5});
  if (device == Device::foam_generator && gives_foam(stage, control.serves))
    return downwards({.agent = Agent::foam,
                      .speed = 2.5,
                      .flow = 3,
                      .spread = 15,
                      .slowing = 0.6,
                      .weight = 0.3,
                      .life = 2.5});
  if (device != Device::co2_nozzle) return {};
  const std::optional<std::size_t> room = stage.world.plant.room_called(control.serves);
  const double flow = room ? stage.state.compartments[*room].co2_flow : 0;
  if (flow == 0) return {};
  const auto nozzles = static_cast<double>(stage.world.plant.all(device).size());
  return downwards({.agent = Agent::co2,
                    .speed = 18,
                    .flow = flow / nozzles,
                    .spread = 35,
                    .slowing = 1.5,
                    .weight = 0.1,
                    .life = 2.5});
}

}  // namespace

void run_fixed_systems(const Stage& stage) {
  bool any_heat = false;
  for (std::size_t room = 0; room < stage.state.compartments.size(); ++room) {
    release_co2(stage, room);
    raise_foam(stage, room);
    Compartment& air = stage.now.compartments[room];
    if (stage.is_on(Device::mist_release, stage.world.layout.rooms[room].name()))
      air.mist_used += fire_time;
    any_heat = any_heat || air.stirred;
  }
  if (!any_heat) return;
  for (const std::size_t head : stage.world.plant.all(Device::sprinkler)) heat_bulb(stage, head);
}

void add_fixed_streams(const Stage& stage) {
  const bool floods = std::ranges::any_of(stage.state.compartments,
                                          [](const Compartment& air) { return air.co2_flow > 0; });
  for (const Device device :
       {Device::sprinkler, Device::mist_head, Device::foam_generator, Device::co2_nozzle}) {
    if (device == Device::co2_nozzle && !floods) continue;
    for (const std::size_t nozzle : stage.world.plant.all(device)) {
      if (const std::optional<Stream> stream = stream_of(stage, nozzle))
        stage.now.streams.push_back(*stream);
    }
  }
}

}  // namespace vortica::drill
