#pragma once

// What the screens share: the drill, the trainee's place in it, and what they have been told.

#include "model/report/report.hpp"
#include "options.hpp"
#include "screens/screen.hpp"

namespace vortica::drill {

struct Message {
  std::string words;
  bool stands_out = false;
  double left = 0;  ///< s for which it is still shown
};

/// A drill as a trainee chose it. With no role they watch.
struct Booking {
  Script script;
  Mode mode = Mode::guided;
  std::optional<Role> role = {};
};

class Session {
 public:
  /// Reports go to `reports`, as `save_report` has it.
  Session(const World& world, const Text& words, Settings& chosen, const Library& files,
          std::filesystem::path reports);

  const Text& text;
  const Layout& layout;
  const Library& library;
  Settings& settings;
  std::vector<std::pair<std::string, std::string>>
      languages;  ///< Each one's file, and its own name.
  Screen screen = Screen::menu;
  bool aboard = false;  ///< Whether the trainee has left the start menu yet.
  bool quitting = false;
  std::vector<Message> messages;
  std::vector<Message> traffic;     ///< What the crew say and do.
  std::unique_ptr<Run> run;         ///< None while the trainee only walks the ship.
  std::unique_ptr<Report> report;   ///< Of the run, once it is over.
  std::string report_fate;          ///< Where it was saved, or why it was not.
  std::string material = "diesel";  ///< Of the fires that they set.

  [[nodiscard]] const Drill& drill() const { return run ? run->drill() : walk_; }
  [[nodiscard]] const State& state() const { return drill().state(); }
  [[nodiscard]] Narrator narrator() const { return {text, drill().status()}; }
  [[nodiscard]] PersonId id() const { return id_; }
  [[nodiscard]] const Person& me() const { return state().people[id_]; }
  [[nodiscard]] bool is_paused() const { return aboard && screen < Screen::ship; }

  void send(const Command& command);
  /// Returns false if something has come up that ends a wait.
  bool tick();
  /// How many times as fast as the clock the drill is to run. It gathers speed while they wait.
  double hasten(bool wait, double seconds);

  void come_aboard() {
    aboard = true;
    screen = Screen::ship;
  }
  void go(const Destination& destination, GoTo::How how) {
    send(GoTo{destination, how});
    come_aboard();
  }
  void start_exercise();
  void start_drill(Booking booking);
  void start_again() { start_drill(booking_); }
  /// Stops the run if it is not over, and saves and shows its report.
  void end_drill();
  void leave_drill();
  /// For pictures and timings: the options' conditions, and their drill as bots have played it.
  void set_scene(const Options& options);

  /// Turns what has happened into messages, and ages the old ones. Says whether the radio spoke.
  bool hear(double seconds);
  void say(std::string words, bool stands_out = false);

  /// `section.name`, for an enumerator.
  template <class Enum>
  [[nodiscard]] std::string word(std::string_view section, Enum value,
                                 Text::Values values = {}) const {
    return narrator().word(section, value, values);
  }

  [[nodiscard]] std::string key_for(Action action) const;
  /// Walking, climbing, flying, waiting, or being walked.
  [[nodiscard]] std::string manner() const;

 private:
  void hear_entry(const Entry& entry);

  std::filesystem::path reports_;
  Drill walk_;
  PersonId id_;
  Booking booking_;
  std::size_t heard_ = 0;  ///< Entries of the timeline.
  double haste_ = 1;       ///< 0 when a wait has been ended, and its key is still held.
};

}  // namespace vortica::drill
