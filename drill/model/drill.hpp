#pragma once

#include "state.hpp"

namespace vortica::drill {

/// Every rule of the drill. Commands go in, a fixed tick advances it, and events and the state come
/// out. It has no window and no clock, so the same commands at the same ticks give the same state.
class Drill {
 public:
  /// The world must outlive it.
  explicit Drill(const World& world);

  /// Brings someone aboard, at the ship's starting place.
  PersonId join();

  /// What the rules forbid gives an event. A command that makes no sense, such as one with a NaN,
  /// throws an `InputError` and changes nothing.
  void apply(PersonId id, const Command& command);

  /// Advances by `tick_time`.
  void tick();

  [[nodiscard]] const State& state() const { return state_; }
  /// Those since the last call.
  std::vector<Event> take_events() { return std::exchange(events_, {}); }

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] Surroundings surroundings() const { return {world_.obstacles, state_.openness}; }
  /// m; from how far a thing can be selected or used.
  [[nodiscard]] double reach_of(const Target& target) const;

 private:
  static void obey(Person& person, const Move& move);
  static void obey(Person& person, const Look& look);
  void obey(Person& person, const Select& select);
  void obey(Person& person, const Use& use);
  void obey(Person& person, const Teleport& teleport);
  void obey(Person& person, const Fly& fly);
  void obey(Person& person, const GoTo& go);
  static void obey(Person& person, const DropRoute& drop);
  void obey(Person& person, const StartExercise& request);
  void obey(Person& person, const GiveUp& give_up);
  void obey(Person& person, const Conditions& conditions);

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
  State state_;
  std::vector<Event> events_;
};

}  // namespace vortica::drill
