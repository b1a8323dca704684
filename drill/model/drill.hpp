#pragma once

#include "stage.hpp"

namespace vortica::drill {

/// Every rule of the drill. Commands go in, a fixed tick advances it, and events and the state come
/// out. It has no window and no clock, so the same commands at the same ticks give the same state.
class Drill {
 public:
  /// The world must outlive it. Throws an `InputError` if the figures lack what the ship names.
  Drill(const World& world, Figures figures);

  /// Brings someone aboard, by default at the ship's starting place.
  PersonId join(const std::optional<Stance>& stance = {});

  /// What the rules forbid gives an event. A command that makes no sense, such as one with a NaN,
  /// throws an `InputError` and changes nothing.
  void apply(PersonId id, const Command& command, const Consent& consent = always);

  /// Advances by `tick_time`.
  void tick();

  [[nodiscard]] const State& state() const { return state_; }
  /// Those since the last call.
  std::vector<Event> take_events() { return std::exchange(events_, {}); }

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] Surroundings surroundings() const { return {world_.obstacles, state_.openness}; }
  [[nodiscard]] Status status() const { return {world_, figures_, state_}; }
  /// For whoever sets the scene: fires, faults and the wind.
  [[nodiscard]] Stage stage() { return {status(), state_, events_}; }

 private:
  static bool always(const Deed& /*any*/) { return true; }

  static void obey(Person& person, const Move& move);
  static void obey(Person& person, const Look& look);
  void obey(Person& person, const Select& select);
  void obey(Person& person, const Teleport& teleport);
  void obey(Person& person, const Fly& fly);
  void obey(Person& person, const GoTo& go);
  static void obey(Person& person, const DropRoute& drop);
  void obey(Person& person, const StartExercise& request);
  void obey(Person& person, const GiveUp& give_up);
  void obey(Person& person, const Conditions& conditions);
  void obey(Person& person, const SetFire& order);
  void obey(Person& person, const Use& use, const Consent& consent);
  void obey(Person& person, Handle handle, const Consent& consent);
  void obey(Person& person, const Squeeze& squeeze, const Consent& consent);
  static void obey(Person& person, Call call, const Consent& consent);

  void work_door(std::size_t door, const Consent& consent);
  void step_to_ladder(Person& person, const Target& target);
  void swing_door(std::size_t door);
  void travel(Person& person);
  void run_clock(Person& person);
  void end_task(Person& person);
  void land(Person& person);
  /// Puts them there, or as near as a door's leaf allows.
  void put(Person& person, const Stance& stance) const;
  /// Whether the person may take a short cut now. If not, they are told why.
  bool may_skip_walking(const Person& person);
  void tell(const Person& person, Notice notice, const Target& about = {});

  const World& world_;
  Figures figures_;
  State state_;
  std::vector<Event> events_;
};

}  // namespace vortica::drill
