#pragma once

#include "bot.hpp"
#include "model/drill.hpp"
#include "referee.hpp"

namespace vortica::drill {

/// One playing of a drill: the ship's rules, the bots, and the referee over them. Like the `Drill`,
/// it gives the same result for the same commands at the same ticks.
class Run {
 public:
  /// Trainees take these roles, and bots the rest. The world, the text and the script must outlive
  /// it. Throws an `InputError` for a role that the drill does not offer.
  Run(const World& world, const Text& text, const Script& script, Mode mode,
      std::span<const Role> trainees = {});

  /// Someone who only watches, and whom nothing harms. Of their commands, only moving counts.
  PersonId join_as_observer();
  [[nodiscard]] PersonId id_of(Role role) const {
    return drill_.status().person_in(role).value_or(0);
  }

  void apply(PersonId id, const Command& command);
  /// Tells the bot in a role what to do.
  void order(PersonId by, Role role, Order order);
  void tick();
  /// Ends it before its time.
  void stop();

  [[nodiscard]] bool is_over() const { return record_.is_over; }
  [[nodiscard]] const Record& record() const { return record_; }
  [[nodiscard]] const Script& script() const { return script_; }
  [[nodiscard]] Mode mode() const { return mode_; }
  [[nodiscard]] const std::vector<Bot>& bots() const { return bots_; }
  [[nodiscard]] Drill& drill() { return drill_; }
  [[nodiscard]] const Drill& drill() const { return drill_; }
  [[nodiscard]] const State& state() const { return drill_.state(); }
  [[nodiscard]] Situation situation() const { return {drill_.status(), script_.space}; }
  [[nodiscard]] Narrator narrator() const { return {text_, drill_.status()}; }

 private:
  [[nodiscard]] Referee referee() { return {script_, mode_, situation(), narrator(), record_}; }
  void set_scene();
  void start_fires();
  void broadcast(const Person& person, Call call);
  void watch_people();
  void watch_fires();
  void watch_facts();

  const Text& text_;
  const Script& script_;
  Mode mode_;
  Drill drill_;
  Record record_;
  std::vector<Bot> bots_;

  // As they were when last watched.
  std::vector<std::optional<std::size_t>> rooms_;  ///< Of each of the crew.
  std::vector<int> ignitions_;                     ///< Of each fuel.
  std::vector<Fact> facts_;
};

}  // namespace vortica::drill
