#include "hands.hpp"

namespace vortica::drill {
namespace {

/// A click on one of these is the first half of a double click, and must not fire the nozzle.
bool points_at_usable(const Status& status, const Person& person) {
  using Sort = Target::Sort;
  const Target target = status.target(person, person.gaze());
  const bool is_usable =
      target.sort == Sort::door || target.sort == Sort::control || target.sort == Sort::item;
  return is_usable && target.distance <= status.reach_of(target);
}

}  // namespace

void Hands::act(Session& session, const Intents& intents) {
  const Person& me = session.me();
  const Status status = session.drill().status();
  session.send(intents.move);
  session.send(intents.look);
  const Item* held = status.held_by(me);
  const bool has_lever =
      held != nullptr && (held->kind == Device::extinguisher || held->kind == Device::hose);
  if (intents.has(Action::handle)) session.send(next_handling(held).value_or(Handle::pull_pin));
  if (intents.squeeze != std::exchange(squeezing_, intents.squeeze) && has_lever) {
    const bool is_key = intents.has(Action::select);
    session.send(Squeeze{intents.squeeze && (is_key || !points_at_usable(status, me))});
  }
  if (intents.select && !has_lever) session.send(Select{me.gaze()});
  if (intents.use) session.send(Use{me.gaze()});
  if (intents.has(Action::mask)) session.send(next_with_set(me));
  if (intents.has(Action::put_down)) session.send(Handle::put_down);
  if (intents.has(Action::ignite)) session.send(SetFire{me.gaze(), session.material});
  if (intents.secondary_ends) session.send(Teleport{me.gaze()});
  if (intents.has(Action::fly)) session.send(Fly{!me.is_flying()});
  if (intents.has(Action::cancel))
    session.send(me.exercise.is_running() ? Command(GiveUp()) : DropRoute());
  const auto [night, blackout] = status.state.conditions;
  if (intents.has(Action::night)) session.send(Conditions{!night, blackout});
}

std::optional<Handle> next_handling(const Item* held) {
  if (held == nullptr) return {};
  if (held->kind == Device::hose) return held->spraying ? Handle::jet : Handle::spray;
  if (held->kind != Device::extinguisher || (!held->pinned && held->lifted)) return {};
  return held->pinned ? Handle::pull_pin : Handle::lift;
}

Handle next_with_set(const Person& person) {
  if (person.is_masked()) return Handle::mask_off;
  return person.breathing_set && person.breathing_set->checked ? Handle::mask_on
                                                               : Handle::check_set;
}

}  // namespace vortica::drill
