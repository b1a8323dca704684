#include "session.hpp"

#include <random>

#include "reports.hpp"
#include "window.hpp"

namespace vortica::drill {
namespace {

/// It stays for as long as it takes to read.
void post(std::vector<Message>& board, std::size_t most, Message message, double least_time) {
  std::erase_if(board, [&](const Message& old) { return old.words == message.words; });
  if (board.size() == most) board.erase(board.begin());
  message.left = std::max(least_time, static_cast<double>(message.words.size()) / 14);
  board.push_back(std::move(message));
}

}  // namespace

Session::Session(const World& world, const Text& words, Settings& chosen, const Library& files,
                 std::filesystem::path reports)
    : text(words),
      layout(world.layout),
      library(files),
      settings(chosen),
      reports_(std::move(reports)),
      walk_(world, files.figures()),
      id_(walk_.join()) {
  for (const std::string& file : library.languages())
    languages.emplace_back(file, library.text(file)("language"));
}

void Session::send(const Command& command) {
  if (run) return run->apply(id_, command);
  if (!std::holds_alternative<SetFire>(command)) walk_.apply(id_, command);
}

bool Session::tick() {
  if (!run) {
    walk_.tick();
    return true;
  }
  const auto own_step = [&] {
    return next_step(booking_.role.value_or(Role::master), run->script(), run->record());
  };
  const std::optional<std::size_t> before = own_step();
  run->tick();
  const bool is_called = booking_.role && own_step() && own_step() != before;
  const bool is_in_danger =
      me().dose_rate > 0.02 || (me().is_masked() && run->situation().holds(Fact::low_air, me()));
  if (haste_ > 1 && (is_called || is_in_danger)) {
    haste_ = 0;
    say(text(is_in_danger ? "guide.no_waiting" : "guide.wait_over"));
    return false;
  }
  return !run->is_over();
}

double Session::hasten(bool wait, double seconds) {
  constexpr double fastest = 150;
  const bool is_still = me().move.is_still() && !me().climb && !(me().route && me().route->walked);
  haste_ = wait && run && is_still
               ? std::min(haste_ * std::exp(1.5 * std::min(seconds, 0.5)), fastest)
               : 1;
  return std::max(haste_, 1.0);
}

void Session::start_exercise() {
  send(StartExercise{std::random_device()()});
  come_aboard();
}

void Session::start_drill(Booking booking) {
  leave_drill();
  booking_ = std::move(booking);
  const auto& [script, mode, role] = booking_;
  std::vector<Role> trainees;
  if (role) trainees.push_back(*role);
  run = std::make_unique<Run>(walk_.world(), text, script, mode, trainees);
  id_ = role ? run->id_of(*role) : run->join_as_observer();
  come_aboard();
  // In an assessment the trainee must find out what is wrong.
  if (mode != Mode::assessment && !script.summary.empty()) say(script.summary);
}

void Session::end_drill() {
  if (!run || report) return;
  run->stop();
  report = std::make_unique<Report>(report_on(*run, date_now()));
  screen = Screen::debrief;
  try {
    report_fate =
        text("debrief.saved", {{"file", save_report(*report, narrator(), reports_).string()}});
    // A later run must not overwrite a report that was given its own name.
    if (names_report(reports_)) reports_ = std::filesystem::absolute(reports_).parent_path();
  } catch (const RunError& error) {
    report_fate = text("debrief.not_saved", {{"cause", error.what()}});
    if (quitting) throw;
  }
}

void Session::leave_drill() {
  report.reset();
  run.reset();
  id_ = heard_ = 0;
  messages.clear();
  traffic.clear();
  aboard = false;
  screen = Screen::menu;
}

void Session::set_scene(const Options& options) {
  if (options.drill.empty()) return send(options.conditions);
  Script script = library.script(library.find_drill(options.drill), walk_.world());
  if (options.conditions != Conditions()) script.conditions = options.conditions;
  start_drill({std::move(script), Mode::assessment});
  while (state().time() < options.time && !run->is_over()) run->tick();
  heard_ = run->record().timeline.size();
}

bool Session::hear(double seconds) {
  for (std::vector<Message>* board : {&messages, &traffic}) {
    for (Message& message : *board) message.left -= is_paused() && run ? 0 : seconds;
    std::erase_if(*board, [](const Message& message) { return message.left < 0; });
  }
  for (const Event& event : (run ? run->drill() : walk_).take_events()) {
    if (event.person != id_ || (run && event.notice == Notice::arrived)) continue;
    if (event.notice == Notice::exercise_over) screen = Screen::results;
    say(narrator().notice(event),
        event.notice == Notice::in_danger || event.notice == Notice::low_air);
  }
  bool spoke = false;
  for (; run && heard_ < run->record().timeline.size(); ++heard_) {
    const Entry& entry = run->record().timeline[heard_];
    spoke = spoke || entry.sort == Entry::Sort::radio;
    hear_entry(entry);
  }
  if (run && run->is_over()) end_drill();
  return spoke;
}

/// An assessment tells only what the crew would report.
void Session::hear_entry(const Entry& entry) {
  const bool is_mine = entry.role && entry.role == me().role;
  const bool teaches = booking_.mode != Mode::assessment || !me().role;
  if (entry.sort == Entry::Sort::error) {
    if (is_mine && teaches)
      say(entry.why.empty() ? entry.words : entry.words + "\n" + entry.why, true);
    return;
  }
  if (entry.sort == Entry::Sort::event && booking_.mode == Mode::practice && entry.time < 1)
    return;  // It would give the fire away.
  if (!teaches &&
      (entry.sort == Entry::Sort::event || (entry.sort == Entry::Sort::step && is_mine)))
    return;
  const char* key = entry.sort == Entry::Sort::step ? "events.step" : "events.speaker";
  const std::string words =
      entry.role ? text(key, {{"role", word("roles", *entry.role)}, {"words", entry.words}})
                 : entry.words;
  const bool stands_out = entry.sort != Entry::Sort::step;
  post(traffic, 6, {words, stands_out}, stands_out ? 20 : 8);
}

void Session::say(std::string words, bool stands_out) {
  post(messages, 3, {std::move(words), stands_out}, 4);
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
  if (haste_ > 1) return text("manners.waiting");
  if (person.is_flying()) return text("manners.flying");
  if (person.route && person.route->walked) return text("manners.led");
  return text(person.climb ? "manners.climbing" : "manners.walking");
}

}  // namespace vortica::drill
