#pragma once

#include "client/intents.hpp"
#include "client/session.hpp"

namespace vortica::drill {

void draw_menu(Session& session);
void draw_help(Session& session);
void draw_results(Session& session);

/// What lies over the view: where one is, what one points at, the task, messages and hints.
void draw_hud(const Session& session, const Target& target);
void draw_messages(const Session& session);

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
