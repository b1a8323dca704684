#pragma once

#include "client/guide.hpp"
#include "client/intents.hpp"

namespace vortica::drill {

void draw_menu(Session& session);
void draw_help(Session& session);
void draw_results(Session& session);

/// What lies over the view: where one is, what one points at, the task, messages and hints.
void draw_hud(const Session& session);
void draw_messages(const Session& session);
/// And in a drill: the clock, the next step, the radio traffic and one's gear.
void draw_drill_hud(const Session& session, const Guide& guide);

/// The call that `step` asks for, if any, stands out.
void draw_radio(Session& session, const Step* step);
void draw_debrief(Session& session);

/// The choice of a drill, a role and a mode.
class DrillsScreen {
 public:
  void draw(Session& session);

 private:
  void load(const Session& session);
  void draw_choices(Session& session, const Script& script);

  bool is_loaded_ = false;
  std::vector<Script> scripts_;
  std::vector<std::string> problems_;  ///< Of the files that could not be read.
  std::size_t chosen_ = 0;
  std::optional<Role> role_;
  Mode mode_ = Mode::guided;
};

class SettingsScreen {
 public:
  void draw(Session& session, const DeskInput& input);
  /// Whether the next key is to be given to an action.
  [[nodiscard]] bool waits_for_key() const { return rebinding_.has_value(); }

 private:
  void draw_keys(Session& session);

  std::optional<Action> rebinding_;
};

/// The list of all places and equipment, to go to.
class DestinationsScreen {
 public:
  explicit DestinationsScreen(const Session& session);
  void draw(Session& session);

 private:
  struct Entry {
    std::string name;
    Destination destination;
  };

  std::vector<Entry> entries_;
  std::array<char, 128> search_{};
};

}  // namespace vortica::drill
