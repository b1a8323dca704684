#include "systems.hpp"

namespace vortica::drill {
namespace {

constexpr double detector_lag = 8;  // s

void raise_alarm(const Stage& stage, std::optional<std::size_t> room) {
  Panel& panel = stage.now.panel;
  const std::string_view zone = stage.world.plant.zone_of(room);
  if (std::ranges::count(panel.zones, zone) > 0) return;
  panel.zones.emplace_back(zone);
  panel.sounding = true;
}

void light_panel(const Stage& stage) {
  const Panel& panel = stage.state.panel;
  for (const std::size_t i : stage.world.plant.all(Device::alarm_lamp))
    stage.now.on[i] = !panel.zones.empty();
  for (const std::size_t i : stage.world.plant.all(Device::zone_lamp))
    stage.now.on[i] = std::ranges::count(panel.zones, stage.control(i).serves) > 0;
}

bool is_tainted(const Status& status, std::size_t room) {
  const Compartment& air = status.state.compartments[room];
  if (!air.stirred || !status.world.plant.services(room).detectors) return false;
  const double obscured = -100 * std::expm1(-air.upper.extinction());  // % in a metre
  return obscured > status.figures.detector_smoke ||
         air.upper.temperature > status.figures.detector_heat;
}

}  // namespace

bool senses_fire(const Status& status) {
  for (std::size_t room = 0; room < status.state.compartments.size(); ++room) {
    if (is_tainted(status, room)) return true;
  }
  return false;
}

/// The detectors take half a minute to come back, so a live alarm that is reset goes quiet.
void reset_panel(const Stage& stage) {
  stage.now.panel = {};
  for (Compartment& air : stage.now.compartments) air.tainted = -30;
  for (const std::size_t i : stage.world.plant.all(Device::call_point)) stage.now.on[i] = false;
}

void watch_for_fire(const Stage& stage) {
  State& state = stage.now;
  for (std::size_t room = 0; room < state.compartments.size(); ++room) {
    double& tainted = state.compartments[room].tainted;
    tainted = tainted < 0 || is_tainted(stage, room) ? tainted + fire_time : 0;
    if (tainted > detector_lag) raise_alarm(stage, room);
  }
  for (const Device device : {Device::call_point, Device::sprinkler}) {
    for (const std::size_t i : stage.world.plant.all(device)) {
      if (!state.on[i]) continue;
      const Control& control = stage.control(i);
      raise_alarm(stage, stage.world.layout.room_at(control.box.center() + 0.1 * control.front() -
                                                    upwards(0.1)));
    }
  }
  Panel& panel = state.panel;
  const double before =
      std::exchange(panel.unheeded, panel.sounding ? panel.unheeded + fire_time : 0);
  if (before < stage.figures.panel_patience && panel.unheeded >= stage.figures.panel_patience) {
    for (const std::size_t i : stage.world.plant.all(Device::general_alarm)) state.on[i] = true;
  }
  light_panel(stage);
}

}  // namespace vortica::drill
