#include "achievement.hpp"

#include "model/gear/discharge.hpp"

namespace vortica::drill {
namespace {

bool has_taken(const Step& step, const Person& person, const Status& status) {
  const auto device = step.first<Device>();
  if (device == Device::outfit) return person.outfit.has_value();
  if (device == Device::breathing_set) return status.has_fresh_set(person);
  const Item* held = status.held_by(person);
  return held != nullptr && held->kind == device && suits(step, held->source, status);
}

bool is_worked_as_asked(const Step& step, const Person& person, const Status& status) {
  const auto device = step.first<Device>();
  if (is_taken(device)) return has_taken(step, person, status);
  if (device == Device::acknowledge)
    return !status.state.panel.zones.empty() && !status.state.panel.sounding;
  if (!is_switch(device)) return false;
  int on = 0;
  int off = 0;
  for (const std::size_t i : status.world.plant.all(device)) {
    if (suits(step, i, status)) ++(status.state.on[i] ? on : off);
  }
  if (step.verb == Verb::restore) return on == 0;
  return device == Device::damper ? off == 0 : on > 0;
}

bool is_handled(Handle handle, const Person& person, const Item* held) {
  switch (handle) {
    case Handle::pull_pin: return held != nullptr && !held->pinned;
    case Handle::lift: return held != nullptr && held->lifted;
    case Handle::jet:
    case Handle::spray:
      return held != nullptr && held->kind == Device::hose &&
             held->spraying == (handle == Handle::spray);
    case Handle::put_down: return !person.holding && !person.carrying && !person.backing;
    case Handle::check_set: return person.breathing_set && person.breathing_set->checked;
    default: return person.is_masked() == (handle == Handle::mask_on);
  }
}

bool is_connected(std::string_view to, const Person& person, const State& state) {
  return std::ranges::any_of(state.items, [&](const Item& item) {
    if (to == "container")
      return item.pierces && std::ranges::any_of(state.fuels, [&](const Fuel& fuel) {
               return fuel.container == item.pierces && fuel.ignitions > 0;
             });
    if (!item.owner || &state.people[*item.owner] != &person) return false;
    return to == "hydrant" || (item.feeds && name_of(state.items[*item.feeds].kind) == to);
  });
}

bool has_arrived(const std::string& name, const Person& person, const Situation& situation) {
  const Layout& layout = situation.world.layout;
  const std::optional<std::size_t> place = layout.find_place(name);
  if (!place) return situation.holds(Fact::sees_fire, person);
  const Vector3d& feet = layout.places[*place].feet;
  const Vector3d apart = feet - person.stance.feet;
  return apart.norm() < 5 && std::abs(apart.z()) < 1 &&
         situation.room_of(person) == layout.room_at(feet + upwards(1));
}

}  // namespace

bool is_achieved(const Step& step, const Person& person, const Situation& situation) {
  switch (step.verb) {
    case Verb::work:
    case Verb::restore: return is_worked_as_asked(step, person, situation);
    case Verb::handle: return is_handled(step.first<Handle>(), person, situation.held_by(person));
    case Verb::connect: return is_connected(step.what[0], person, situation.state);
    case Verb::back_up:
      return person.backing && situation.state.items[*person.backing].holder ==
                                   situation.person_in(step.first<Role>());
    case Verb::carry:
      return person.carrying && person.carrying == situation.person_in(step.first<Role>());
    case Verb::shut: return situation.open_doors().empty();
    case Verb::go: return has_arrived(step.what[0], person, situation);
    case Verb::fight: {
      const Item* held = situation.held_by(person);
      return held != nullptr && held->open && person.last_hit &&
             situation.state.time() - *person.last_hit < 1 &&
             step.names(name_of(stream_from(situation, *held).agent));
    }
    default: return false;
  }
}

bool leaves_no_trace(const Step& step) {
  if (step.verb != Verb::work) return step.verb == Verb::call;
  return !is_switch(step.first<Device>()) && !is_taken(step.first<Device>());
}

bool suits(const Step& step, std::size_t control, const Status& status) {
  const Control& found = status.control(control);
  return step.allows(found.device() == Device::hydrant ? status.user_of(control) : found.serves);
}

}  // namespace vortica::drill
