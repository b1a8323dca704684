#include "session.hpp"

#include <fmt/format.h>

#include <random>

#include "window.hpp"

namespace vortica::drill {
namespace {

std::string two_figures(int number) { return fmt::format("{:02}", number); }

}  // namespace

Session::Session(const World& world, const Text& words, Settings& chosen, const Library& library)
    : text(words), layout(world.layout), settings(chosen), drill(world), id_(drill.join()) {
  for (const std::string& file : library.languages())
    languages.emplace_back(file, library.text(file)("language"));
}

void Session::start_exercise() {
  send(StartExercise{std::random_device()()});
  come_aboard();
}

void Session::hear(double seconds) {
  constexpr double shown_for = 4;  // s
  for (Message& message : messages) message.age += seconds;
  std::erase_if(messages, [](const Message& message) { return message.age > shown_for; });
  for (const auto& [person, notice, about] : drill.take_events()) {
    if (person != id_) continue;
    if (notice == Notice::exercise_over) screen = Screen::results;
    say(word("notices", notice,
             {{"thing", what(about)}, {"reach", fmt::format("{:g}", drill.reach_of(about))}}));
  }
}

void Session::say(std::string words) {
  std::erase_if(messages, [&](const Message& message) { return message.words == words; });
  if (messages.size() == 3) messages.erase(messages.begin());
  messages.push_back({std::move(words)});
}

std::string Session::where(const Vector3d& point) const {
  const auto [name, bay] = layout.whereabouts(point);
  const std::string place = text(std::string("places.").append(name));
  return bay == 0 ? place : text("things.at_bay", {{"place", place}, {"bay", two_figures(bay)}});
}

std::string Session::what(const Target& target) const {
  switch (target.sort) {
    case Target::Sort::control:
    case Target::Sort::item:
    case Target::Sort::person:
    case Target::Sort::nothing: return {};
    case Target::Sort::door: return text("things.door");
    case Target::Sort::ladder: return text("things.ladder");
    case Target::Sort::equipment: return text("equipment." + layout.equipment[target.index].name());
    case Target::Sort::container: break;
  }
  const auto [bay, row, tier] = layout.containers[target.index].slot;
  return text("things.container",
              {{"bay", two_figures(bay)}, {"row", two_figures(row)}, {"tier", two_figures(tier)}});
}

std::string Session::what(const Destination& destination) const {
  if (destination.sort == Destination::Sort::place)
    return text("places." + layout.places[destination.index].name());
  return text("things.equipment",
              {{"thing", what(Target{Target::Sort::equipment, destination.index})},
               {"place", where(layout.equipment[destination.index].box.center())}});
}

std::string Session::key_for(Action action) const {
  const int key = settings.keys.at(static_cast<std::size_t>(action));
  if (std::string letter = letter_on(key); !letter.empty()) return letter;
  std::string name = name_of_key(key);
  if (text.has("keys." + name)) return text("keys." + name);
  if (name.starts_with("pad_")) return text("keys.pad", {{"number", name.substr(4)}});
  name[0] = std::toupper(name[0], std::locale::classic());
  return name;
}

std::string Session::manner() const {
  const Person& person = me();
  if (person.is_flying()) return text("manners.flying");
  if (person.route && person.route->walked) return text("manners.led");
  return text(person.climb ? "manners.climbing" : "manners.walking");
}

std::string clock_text(double seconds) {
  const auto whole = static_cast<int>(std::round(seconds));
  return fmt::format("{}:{:02}", whole / 60, whole % 60);
}

}  // namespace vortica::drill
