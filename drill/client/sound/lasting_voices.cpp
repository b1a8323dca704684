#include <algorithm>

#include "hearing.hpp"
#include "soundscape.hpp"

namespace vortica::drill {
namespace {

void hear_machines(Hearing& hearing, const State& state, const Layout& layout) {
  for (std::size_t i = 0; i < layout.controls.size(); ++i) {
    const Device device = layout.controls[i].device();
    const Vector3d at = layout.controls[i].box.center();
    if (device == Device::acknowledge && state.panel.sounding)
      hearing.add_at(at, {Clip::buzzer, i}, {0.25, 4});
    if (!state.on[i]) continue;
    if (device == Device::emergency_pump ||
        (device == Device::fire_pump && !state.conditions.blackout))
      hearing.add_at(at, {Clip::pump, i}, {0.25, 1.5});
    if (device == Device::emergency_generator) hearing.add_at(at, {Clip::generator, i}, {0.5, 2});
  }
}

/// What is served by those controls of this kind that are on.
std::vector<std::string_view> switched_on(Device device, const State& state, const Layout& layout) {
  std::vector<std::string_view> served;
  for (std::size_t i = 0; i < layout.controls.size(); ++i) {
    if (state.on[i] && layout.controls[i].device() == device)
      served.push_back(layout.controls[i].serves);
  }
  return served;
}

void hear_rooms(Hearing& hearing, const State& state, const Layout& layout) {
  const std::vector<std::string_view> warned = switched_on(Device::co2_cabinet, state, layout);
  for (std::size_t i = 0; i < layout.rooms.size(); ++i) {
    const std::string& name = layout.rooms[i].name();
    if (name.empty()) continue;
    if (std::ranges::count(warned, name) > 0) hearing.add_in(i, Clip::siren, {0.5, 8});
    if (state.compartments[i].co2_flow > 0) hearing.add_in(i, Clip::flooding, {1, 8});
    const auto space = layout.ship.spaces.find(name);
    if (space != layout.ship.spaces.end() && space->second.generators && !state.conditions.blackout)
      hearing.add_in(i, Clip::engine, {0.45, 5});
  }
}

/// A larger fire is louder and deeper.
void hear_fires(Hearing& hearing, const State& state) {
  for (std::size_t i = 0; i < state.fuels.size(); ++i) {
    const Fuel& fuel = state.fuels[i];
    if (!fuel.burns()) continue;
    const double size = std::cbrt(fuel.power / 1000);  // 1 at a megawatt
    hearing.add_at(fuel.load.at + upwards(0.2),
                   {.clip = Clip::fire, .number = i, .pitch = 0.7 + 0.6 / (1 + size)},
                   {std::min(0.8 * size, 1.0), 2 + 2 * size});
  }
}

void hear_streams(Hearing& hearing, const State& state) {
  constexpr std::array<Clip, agent_count> by_agent{Clip::gas, Clip::powder, Clip::foam, Clip::foam,
                                                   Clip::jet, Clip::spray,  Clip::spray};
  std::array<std::size_t, clip_count> counts{};
  for (const Stream& stream : state.streams) {
    const Clip clip = by_agent.at(static_cast<std::size_t>(stream.agent));
    hearing.add_at(stream.origin, {clip, counts.at(static_cast<std::size_t>(clip))++},
                   {std::min(0.4 + 0.15 * std::sqrt(stream.flow), 0.8), 2});
  }
}

void hear_breathing_sets(Hearing& hearing, const State& state, PersonId listener) {
  for (PersonId id = 0; id < state.people.size(); ++id) {
    const Person& person = state.people[id];
    if (!person.breathing_set) continue;
    if (person.breathing_set->whistles) hearing.add_at(person.eye(), {Clip::whistle, id}, {0.2, 3});
    if (id == listener && person.is_masked() && person.breathing_set->air > 0) {
      const double effort = std::min(person.pace / running_speed, 1.0);
      hearing.add({.clip = Clip::breathing, .gain = 0.3, .pitch = 1 + 0.35 * effort});
    }
  }
}

}  // namespace

std::vector<Voice> lasting_voices(const State& state, const Layout& layout, PersonId listener) {
  Hearing hearing(state, layout, state.people.at(listener).eye());
  if (!switched_on(Device::general_alarm, state, layout).empty())
    hearing.add({.clip = Clip::general_alarm, .gain = 0.35});
  hear_machines(hearing, state, layout);
  hear_rooms(hearing, state, layout);
  hear_fires(hearing, state);
  hear_streams(hearing, state);
  hear_breathing_sets(hearing, state, listener);
  return hearing.voices();
}

}  // namespace vortica::drill
