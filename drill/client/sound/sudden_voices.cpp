#include "client/crew/gait.hpp"
#include "hearing.hpp"
#include "soundscape.hpp"

namespace vortica::drill {
namespace {

constexpr Loudness handling_noise{0.45, 1.5};

std::optional<Clip> clip_of_working(Device device) {
  switch (device) {
    case Device::hydrant:
    case Device::section_valve: return Clip::handwheel;
    case Device::damper:
    case Device::damper_trip:
    case Device::fuel_valves:
    case Device::isolator:
    case Device::co2_cabinet:
    case Device::co2_valve:
    case Device::co2_cylinders:
    case Device::foam_vent: return Clip::lever;
    case Device::outfit:
    case Device::breathing_set: return Clip::taking;
    default: break;
  }
  // An item makes its own sound when it is taken.
  if (is_taken(device) || !is_worked(device)) return {};
  return Clip::click;
}

void hear_controls(Hearing& hearing, const State& before, const State& state,
                   const Layout& layout) {
  for (std::size_t i = 0; i < layout.controls.size(); ++i) {
    if (state.on[i] == before.on[i]) continue;
    if (const std::optional<Clip> clip = clip_of_working(layout.controls[i].device()))
      hearing.add_at(layout.controls[i].box.center(), {*clip}, handling_noise);
  }
}

void hear_doors(Hearing& hearing, const State& before, const State& state, const Layout& layout,
                const Vector3d& ear) {
  for (std::size_t i = 0; i < layout.doors.size(); ++i) {
    const bool shut = state.openness[i] == 0;
    if (shut == (before.openness[i] == 0)) continue;
    // A door sounds on both its sides.
    const Vector3d middle = layout.doors[i].middle();
    hearing.add_at(middle + 0.4 * levelled(ear - middle).normalized(),
                   {shut ? Clip::door_shutting : Clip::door_opening}, {0.6, 2});
  }
}

void hear_items(Hearing& hearing, const State& before, const State& state) {
  static const Item untouched;
  for (std::size_t i = 0; i < state.items.size(); ++i) {
    const Item& item = state.items[i];
    const Item& was = i < before.items.size() ? before.items[i] : untouched;
    const auto sound = [&](Clip clip) { hearing.add_at(item.position, {clip}, handling_noise); };
    if (item.holder != was.holder) sound(item.holder ? Clip::taking : Clip::dropping);
    if (was.pinned && !item.pinned) sound(Clip::pin);
    if (item.hydrant != was.hydrant || item.feeds != was.feeds) sound(Clip::coupling);
    if (item.open != was.open || item.spraying != was.spraying) sound(Clip::click);
  }
}

/// Each falls as the figure's foot does, and no two are quite alike.
void hear_footsteps(Hearing& hearing, const State& before, const State& state) {
  for (PersonId id = 0; id < std::min(state.people.size(), before.people.size()); ++id) {
    const Person& person = state.people[id];
    const double step = gait_of(person).step;
    const double steps = std::floor(person.stride / step);
    if (steps <= std::floor(before.people[id].stride / step)) continue;
    const double pitch = 0.9 + 0.2 * Random(static_cast<std::uint64_t>(steps)).uniform();
    hearing.add_at(person.stance.feet + upwards(0.1), {.clip = Clip::footstep, .pitch = pitch},
                   {0.2 * step, 1.6});
  }
}

}  // namespace

std::vector<Voice> sudden_voices(const State& before, const State& state, const Layout& layout,
                                 PersonId listener) {
  const Vector3d ear = state.people.at(listener).eye();
  Hearing hearing(state, layout, ear);
  hear_controls(hearing, before, state, layout);
  hear_doors(hearing, before, state, layout, ear);
  hear_items(hearing, before, state);
  hear_footsteps(hearing, before, state);
  return hearing.voices();
}

}  // namespace vortica::drill
