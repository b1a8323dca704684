#include "referee.hpp"

#include "achievement.hpp"

namespace vortica::drill {
namespace {

const Person& taker_of(const Referee& referee, const Step& step) {
  return referee.situation.state.people[referee.situation.person_in(step.role).value_or(0)];
}

const Claim* first_false(const std::vector<Claim>& claims, const Referee& referee,
                         const Person& person) {
  const auto found = std::ranges::find_if(
      claims, [&](const Claim& claim) { return !claim.holds(referee.situation, person); });
  return found == claims.end() ? nullptr : &*found;
}

bool are_behind(const Prerequisite& needed, const Record& record) {
  return std::ranges::all_of(needed.steps,
                             [&](std::size_t i) { return record.steps[i].is_behind(); });
}

bool are_true(const std::vector<Claim>& claims, const Referee& referee, const Step& step) {
  return claims.empty() || first_false(claims, referee, taker_of(referee, step)) == nullptr;
}

/// What one wears or holds is one's own affair, and a call is one's own to make. Anyone may work
/// a switch.
bool is_for(const Step& step, const Person& person) {
  const bool anyones = step.verb == Verb::shut || step.verb == Verb::restore ||
                       (step.verb == Verb::work && !is_taken(step.first<Device>()));
  return anyones || person.role == step.role;
}

/// The steps that must come before this one and have not, the nearest first.
std::vector<std::size_t> steps_passed_over(const Referee& referee, std::size_t index) {
  const std::vector<Step>& steps = referee.script.steps;
  std::vector<std::size_t> found = steps_awaited(index, referee.script, referee.record, false);
  // One that the state shows as done only waits to be asked for.
  std::erase_if(found, [&](std::size_t i) {
    const bool shows = steps[i].verb != Verb::fight &&
                       is_achieved(steps[i], taker_of(referee, steps[i]), referee.situation);
    return shows || !are_true(steps[i].only_if, referee, steps[i]);
  });
  return found;
}

void finish_step(const Referee& referee, std::size_t index, std::optional<Role> by) {
  const Step& step = referee.script.steps[index];
  StepRecord& progress = referee.record.steps[index];
  const double now = referee.situation.state.time();
  progress.standing = Standing::done;
  progress.done = now;
  if (step.verb != Verb::call)
    referee.log({.sort = Entry::Sort::step, .role = by, .words = step.say});
  if (step.within && referee.mode != Mode::guided &&
      now - progress.due.value_or(now) > *step.within) {
    progress.faulted = true;
    referee.log({.sort = Entry::Sort::error,
                 .role = step.role,
                 .words = referee.narrator.text(
                     "errors.late", {{"step", step.say}, {"time", clock_text(*step.within)}}),
                 .why = step.why,
                 .criterion = &step});
  }
  referee.record.is_over = referee.record.is_over || step.ends;
}

/// Names the right step: of those passed over, the gravest that can be taken now.
Entry error_of_order(const Referee& referee, const Step& step,
                     const std::vector<std::size_t>& passed) {
  const std::vector<Step>& steps = referee.script.steps;
  const Narrator& narrator = referee.narrator;
  Entry error{.sort = Entry::Sort::error, .why = step.why, .criterion = &step};
  const Claim* untrue = first_false(step.after.claims, referee, taker_of(referee, step));
  error.critical = (untrue != nullptr && step.critical) ||
                   std::ranges::any_of(passed, [&](std::size_t i) { return steps[i].critical; });
  if (untrue != nullptr) {
    error.words = narrator.text(
        "errors.not_yet", {{"step", step.say}, {"fact", wording_of(untrue->opposite(), narrator)}});
    return error;
  }
  const Step& right = steps[*std::ranges::max_element(passed, {}, [&](std::size_t i) {
    return std::pair(referee.record.steps[i].standing == Standing::due, steps[i].critical);
  })];
  error.words = narrator.text(
      "errors.too_soon",
      {{"step", step.say}, {"first", right.say}, {"role", narrator.word("roles", right.role)}});
  if (!right.why.empty()) error.why = right.why;
  return error;
}

/// Logs the error, and says whether the deed goes ahead.
bool let_through(const Referee& referee, const Person& person, Entry error, bool can_stop = true) {
  error.role = person.role;
  error.prevented = can_stop && referee.mode != Mode::assessment;
  const bool goes_ahead = !error.prevented;
  // One that goes ahead again and again within a minute is one error.
  const std::vector<Entry>& timeline = referee.record.timeline;
  const auto recent =
      std::ranges::lower_bound(timeline, referee.situation.state.time() - 60, {}, &Entry::time);
  const bool is_known = goes_ahead && std::any_of(recent, timeline.end(), [&](const Entry& entry) {
                          return entry.role == error.role && entry.words == error.words;
                        });
  if (!is_known) referee.log(std::move(error));
  return goes_ahead;
}

std::optional<Entry> mistake_in(const Referee& referee, const Person& person, const Deed& deed) {
  const Criterion* mistake = referee.script.mistake_in(deed, person, referee.situation);
  if (mistake == nullptr) return {};
  return Entry{.sort = Entry::Sort::error,
               .words = mistake->say,
               .why = mistake->why,
               .criterion = mistake,
               .critical = mistake->critical};
}

/// A step that is not asked for yet. If it passes over others, only an assessment lets it happen:
/// it then counts as taken, and the person's own that it passed over are lost.
bool take_early(const Referee& referee, const Person& person, std::size_t index, bool is_repeat) {
  const Step& step = referee.script.steps[index];
  const std::vector<std::size_t> passed = steps_passed_over(referee, index);
  if (passed.empty() && are_true(step.after.claims, referee, step)) {
    if (leaves_no_trace(step) && are_true(step.cue.claims, referee, step))
      finish_step(referee, index, person.role);
    return true;
  }
  if (is_repeat) return true;
  if (step.role == person.role) referee.record.steps[index].faulted = true;
  if (!let_through(referee, person, error_of_order(referee, step, passed))) return false;
  for (const std::size_t i : passed) {
    if (referee.script.steps[i].role == person.role)
      referee.record.steps[i].standing = Standing::skipped;
  }
  if (step.verb != Verb::fight) finish_step(referee, index, person.role);
  return true;
}

/// For a deed that is no step of the person's: it may be another's order to give, or undo a step.
/// A hydrant may always be shut.
std::optional<Entry> trespass_in(const Referee& referee, const Person& person, const Deed& deed) {
  const Narrator& narrator = referee.narrator;
  for (std::size_t i = 0; i < referee.script.steps.size(); ++i) {
    const Step& step = referee.script.steps[i];
    const auto error = [&](const char* key, bool critical) {
      return Entry{.sort = Entry::Sort::error,
                   .words = narrator.text(
                       key, {{"step", step.say}, {"role", narrator.word("roles", step.role)}}),
                   .why = step.why,
                   .criterion = &step,
                   .critical = critical};
    };
    if (deed.verb == Verb::call && step.critical && step.matches(deed))
      return error("errors.not_yours", false);
    const bool undoes = deed.verb == Verb::restore && deed.what != name_of(Device::hydrant) &&
                        referee.record.steps[i].done &&
                        step.matches({Verb::work, deed.what, deed.serves});
    if (undoes && (step.critical || !referee.situation.holds(Fact::fire_cold, person)))
      return error("errors.undone", step.critical);
  }
  return {};
}

/// A fight that was left for over a minute, and for longer than it was fought, is an error.
void advance_fight(const Referee& referee, std::size_t index) {
  const Step& step = referee.script.steps[index];
  StepRecord& progress = referee.record.steps[index];
  const Person& taker = taker_of(referee, step);
  if (is_achieved(step, taker, referee.situation)) {
    progress.fought += fire_time;
  } else if (!referee.situation.holds(Fact::fire_out, taker)) {
    progress.lapsed += fire_time;
  }
  if (!are_behind(step.until, referee.record) || !are_true(step.until.claims, referee, step))
    return;
  progress.standing = Standing::needless;
  if (progress.fought > 0) finish_step(referee, index, step.role);
  if (referee.mode == Mode::guided || progress.lapsed < std::max(60.0, progress.fought) ||
      step.until.claims.empty() || is_personal(step.until.claims[0].fact))
    return;
  progress.faulted = true;
  referee.log({.sort = Entry::Sort::error,
               .role = step.role,
               .words = referee.narrator.text(
                   "errors.lapsed", {{"step", step.say}, {"time", clock_text(progress.lapsed)}}),
               .why = step.why,
               .criterion = &step});
}

/// Says whether it is due.
bool bring_up(const Referee& referee, std::size_t index) {
  const Step& step = referee.script.steps[index];
  StepRecord& progress = referee.record.steps[index];
  if (progress.is_behind() || !are_behind(step.cue, referee.record) ||
      !are_behind(step.after, referee.record))
    return false;
  // A cue that has been given stays given.
  if (!progress.due && !are_true(step.cue.claims, referee, step)) return false;
  if (!are_true(step.only_if, referee, step)) {
    progress.standing = Standing::needless;
    if (progress.fought > 0) finish_step(referee, index, step.role);
    return false;
  }
  const bool is_due = progress.fought > 0 || are_true(step.after.claims, referee, step);
  if (is_due && progress.standing != Standing::due) progress.due = referee.situation.state.time();
  progress.standing = is_due ? Standing::due : Standing::waiting;
  return is_due;
}

void advance_step(const Referee& referee, std::size_t index) {
  if (!bring_up(referee, index)) return;
  const Step& step = referee.script.steps[index];
  if (step.verb == Verb::fight) return advance_fight(referee, index);
  if (is_achieved(step, taker_of(referee, step), referee.situation))
    finish_step(referee, index, step.role);
}

void watch_the_clock(const Referee& referee) {
  const Script& script = referee.script;
  const double now = referee.situation.state.time();
  for (std::size_t i = 0; i < script.steps.size() && referee.mode != Mode::guided; ++i) {
    if (referee.record.steps[i].neglected(now) > script.patience)
      referee.cut_short(neglect_of(script.steps[i], referee.record, referee.narrator));
  }
  if (now < script.time_limit) return;
  std::string cause =
      referee.narrator.text("causes.time_limit", {{"time", clock_text(script.time_limit)}});
  for (std::size_t i = 0; i < script.steps.size(); ++i) {
    if (referee.record.steps[i].standing != Standing::waiting || script.steps[i].optional) continue;
    cause.append(" ").append(hold_up(i, script, referee.record, referee.narrator));
    break;
  }
  if (!script.free) referee.cut_short(cause);
  referee.record.is_over = true;
}

}  // namespace

bool Referee::judge(const Person& person, const Deed& deed) const {
  if (const std::optional<Entry> mistake = mistake_in(*this, person, deed);
      mistake && !let_through(*this, person, *mistake))
    return false;
  std::optional<std::size_t> early;
  bool is_repeat = false;
  for (std::size_t i = 0; i < script.steps.size(); ++i) {
    const Step& step = script.steps[i];
    if (!step.matches(deed) || !is_for(step, person)) continue;
    if (bring_up(*this, i)) {
      if (leaves_no_trace(step)) finish_step(*this, i, person.role);
      return true;
    }
    is_repeat = is_repeat || record.steps[i].is_behind();
    if (!record.steps[i].is_behind()) early = early.value_or(i);
  }
  if (early) return take_early(*this, person, *early, is_repeat);
  const std::optional<Entry> trespass = is_repeat ? std::nullopt : trespass_in(*this, person, deed);
  return !trespass || let_through(*this, person, *trespass);
}

void Referee::note(const Person& person, const Deed& deed) const {
  if (const std::optional<Entry> mistake = mistake_in(*this, person, deed))
    let_through(*this, person, *mistake, false);
}

void Referee::review() const {
  bool all_behind = !script.free;
  for (std::size_t i = 0; i < script.steps.size(); ++i) {
    advance_step(*this, i);
    const StepRecord& progress = record.steps[i];
    all_behind = all_behind && (progress.is_behind() || (script.steps[i].optional &&
                                                         progress.standing == Standing::waiting));
  }
  const auto all_hold = [&](const std::vector<Claim>& claims) {
    return first_false(claims, *this, situation.state.people.front()) == nullptr;
  };
  const bool is_won = !script.won_if.empty() && all_hold(script.won_if);
  const bool has_more = std::ranges::any_of(
      script.fires, [&](const Outbreak& fire) { return fire.time >= situation.state.time(); });
  if ((all_behind || is_won) && !has_more && all_hold(script.goals) &&
      !std::exchange(record.is_over, true)) {
    for (StepRecord& progress : record.steps) {
      if (!progress.is_behind()) progress.standing = Standing::needless;
    }
  }
  watch_the_clock(*this);
}

void Referee::log(Entry entry) const {
  entry.time = situation.state.time();
  record.timeline.push_back(std::move(entry));
}

void Referee::cut_short(const std::string& cause) const {
  if (std::exchange(record.is_over, true)) return;
  record.cut_short = cause;
  log({.words = cause});
}

}  // namespace vortica::drill
