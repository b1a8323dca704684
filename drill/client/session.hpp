#pragma once

// What the screens share: the drill, the trainee's place in it, and words for its things.

#include "library.hpp"
#include "model/drill.hpp"
#include "settings.hpp"

namespace vortica::drill {

enum class Screen : std::uint8_t { menu, settings, help, ship, plan, destinations, results };

/// Each has its wording in the text's `screens`.
constexpr auto names_of(Screen /*any*/) {
  return std::array<std::string_view, 7>{"menu", "settings",     "help",   "ship",
                                         "plan", "destinations", "results"};
}

struct Message {
  std::string words;
  double age = 0;  ///< s
};

class Session {
 public:
  Session(const World& world, const Text& words, Settings& chosen, const Library& library);

  const Text& text;
  const Layout& layout;
  Settings& settings;
  Drill drill;
  std::vector<std::pair<std::string, std::string>>
      languages;  ///< Each one's file, and its own name.
  Screen screen = Screen::menu;
  bool aboard = false;  ///< Whether the trainee has left the start menu yet.
  bool quitting = false;
  std::vector<Message> messages;

  [[nodiscard]] const Person& me() const { return drill.state().people[id_]; }
  void send(const Command& command) { drill.apply(id_, command); }
  void come_aboard() {
    aboard = true;
    screen = Screen::ship;
  }
  void go(const Destination& destination, GoTo::How how) {
    send(GoTo{destination, how});
    come_aboard();
  }
  void start_exercise();

  /// Turns the drill's events into messages, and ages the old ones.
  void hear(double seconds);
  void say(std::string words);

  /// `section.name`, for an enumerator.
  template <class Enum>
  [[nodiscard]] std::string word(std::string_view section, Enum value,
                                 Text::Values values = {}) const {
    return text(std::string(section).append(".").append(name_of(value)), values);
  }

  [[nodiscard]] std::string where(const Vector3d& point) const;
  [[nodiscard]] std::string what(const Target& target) const;
  /// Equipment with its whereabouts.
  [[nodiscard]] std::string what(const Destination& destination) const;
  [[nodiscard]] std::string key_for(Action action) const;
  /// Walking, climbing, flying, or being walked.
  [[nodiscard]] std::string manner() const;

 private:
  PersonId id_;
};

/// Minutes and seconds, as "2:05".
std::string clock_text(double seconds);

}  // namespace vortica::drill
