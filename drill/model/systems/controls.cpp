#include "systems.hpp"

namespace vortica::drill {
namespace {

void set_all(const Stage& stage, Device device, std::string_view serves, bool on) {
  for (const std::size_t i : stage.world.plant.all(device)) {
    if (stage.control(i).serves == serves && !(on && stage.state.jammed[i])) stage.now.on[i] = on;
  }
}

/// Why the ship itself will not have it.
std::optional<Notice> interlock_of(const Stage& stage, const Control& control) {
  const Device device = control.device();
  if ((device == Device::co2_valve || device == Device::co2_cylinders) &&
      !stage.is_on(Device::co2_cabinet, control.serves))
    return Notice::cabinet_shut;
  if (device == Device::spare_heads && !stage.is_on(Device::section_valve, control.serves))
    return Notice::section_open;
  return {};
}

void press_button(const Stage& stage, const Control& control) {
  if (control.device() == Device::acknowledge) stage.now.panel.sounding = false;
  if (control.device() == Device::reset) reset_panel(stage);
  if (control.device() != Device::spare_heads) return;
  set_all(stage, Device::sprinkler, control.serves, false);
  std::ranges::fill(stage.now.bulbs, ambient_temperature);
}

}  // namespace

void work_control(const Stage& stage, const Person& person, const Target& target,
                  const Consent& consent) {
  const Control& control = stage.control(target.index);
  const Device device = control.device();
  const bool on = !is_switch(device) || !stage.state.on[target.index];
  if (const std::optional<Notice> refusal = interlock_of(stage, control))
    return stage.tell(person, *refusal, target);
  const std::string_view serves =
      device == Device::hydrant ? stage.user_of(target.index) : control.serves;
  if (!consent({on ? Verb::work : Verb::restore, name_of(device), serves})) return;

  stage.now.on[target.index] = on;
  if (is_shared(device)) set_all(stage, device, control.serves, on);
  if (device == Device::damper_trip) set_all(stage, Device::damper, control.serves, on);
  press_button(stage, control);
  const Notice switched = on ? Notice::switched_on : Notice::switched_off;
  const Notice used = is_read(device) ? Notice::reading : Notice::pressed;
  stage.tell(person, is_switch(device) ? switched : used, target);
}

void move_controls(const Stage& stage) {
  State& state = stage.now;
  for (std::size_t i = 0; i < state.on.size(); ++i) {
    double& travel = state.travel[i];
    if (travel == 0 && !state.on[i]) continue;
    const Device device = stage.control(i).device();
    const bool is_wheel = device == Device::hydrant || device == Device::section_valve;
    const double lever_time = is_switch(device) ? 0.5 : 0.15;  // s
    const double step = tick_time / (is_wheel ? 3 : lever_time);
    travel = std::clamp(travel + (state.on[i] ? step : -step), 0.0, 1.0);
    if (travel == 1 && is_worked(device) && !is_switch(device) && !is_taken(device))
      state.on[i] = false;
  }
}

void run_ship(const Stage& stage) {
  constexpr double run_down = 20;  // s on the fuel that is left in the pipes
  State& state = stage.now;
  bool starving = false;
  for (std::size_t room = 0; room < state.compartments.size(); ++room)
    starving =
        starving || (stage.world.plant.services(room).generators && stage.fuel_supply(room) == 0);
  const bool was_out = state.starved > run_down;
  state.starved = starving ? state.starved + fire_time : 0;
  if (was_out != (state.starved > run_down)) state.conditions.blackout = !was_out;

  // The helm brings the wind abeam, so that it blows over the side on which the fire is.
  Vector3d wind = state.wind_on_course;
  if (stage.is_on(Device::helm) && !state.fuels.empty()) {
    const Fuel& worst = *std::ranges::max_element(state.fuels, {}, &Fuel::temperature);
    wind = Vector3d(0, std::copysign(wind.norm() / 2, worst.load.at.y()), 0);
  }
  state.wind += (wind - state.wind) * fire_time / 20;
}

}  // namespace vortica::drill
