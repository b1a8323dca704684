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
  referee.log(std::move(error));
  return goes_ahead;
}

std::optional<Entry> mistake_in(const Referee& referee, const Person& person, const Deed& deed) {
  for (const Criterion& mistake : referee.script.mistakes) {
    if (mistake.matches(deed) && first_false(mistake.only_if, referee, person) == nullptr)
      return Entry{.sort = Entry::Sort::error,
                   .words = mistake.say,
                   .why = mistake.why,
                   .criterion = &mistake,
                   .critical = mistake.critical};
  }
  return {};
}

/// In an assessment it counts as taken, and the person's own steps that it passed over are lost.
bool take_early(const Referee& referee, const Person& person, std::size_t index) {
  const Step& step = referee.script.steps[index];
  const std::vector<std::size_t> passed = steps_passed_over(referee, index);
  if (passed.empty() && are_true(step.after.claims, referee, step)) return true;
  if (step.role == person.role) referee.record.steps[index].faulted = true;
  if (!let_through(referee, person, error_of_order(referee, step, passed))) return false;
  for (const std::size_t i : passed) {
    if (referee.script.steps[i].role == person.role)
      referee.record.steps[i].standing = Standing::skipped;
  }
  if (step.verb != Verb::fight) finish_step(referee, index, person.role);
  return true;
}

void advance_step(const Referee& referee, std::size_t index) {
  const Step& step = referee.script.steps[index];
  StepRecord& progress = referee.record.steps[index];
  if (progress.is_behind() || !are_behind(step.cue, referee.record) ||
      !are_behind(step.after, referee.record))
    return;
  if (!are_true(step.only_if, referee, step)) {
    progress.standing = Standing::needless;
    if (progress.begun) finish_step(referee, index, step.role);
    return;
  }
  // A cue that has been given stays given.
  const bool is_cued = progress.due || are_true(step.cue.claims, referee, step);
  if (!is_cued || (!progress.begun && !are_true(step.after.claims, referee, step))) {
    progress.standing = Standing::waiting;
    return;
  }
  if (std::exchange(progress.standing, Standing::due) != Standing::due)
    progress.due = referee.situation.state.time();
  const bool achieved = is_achieved(step, taker_of(referee, step), referee.situation);
  if (step.verb != Verb::fight) {
    if (achieved) finish_step(referee, index, step.role);
    return;
  }
  progress.begun = progress.begun || achieved;
  if (!are_behind(step.until, referee.record) || !are_true(step.until.claims, referee, step))
    return;
  progress.standing = Standing::needless;
  if (progress.begun) finish_step(referee, index, step.role);
}

void watch_the_clock(const Referee& referee) {
  const Script& script = referee.script;
  const double now = referee.situation.state.time();
  for (std::size_t i = 0; i < script.steps.size() && referee.mode != Mode::guided; ++i) {
    const StepRecord& progress = referee.record.steps[i];
    if (progress.standing == Standing::due && !progress.begun &&
        now - progress.due.value_or(now) > script.patience)
      referee.cut_short(referee.narrator.text(
          "causes.idle", {{"role", referee.narrator.word("roles", script.steps[i].role)},
                          {"step", script.steps[i].say}}));
  }
  if (now < script.time_limit) return;
  if (!script.free)
    referee.cut_short(
        referee.narrator.text("causes.time_limit", {{"time", clock_text(script.time_limit)}}));
  referee.record.is_over = true;
}

}  // namespace

bool Referee::judge(const Person& person, const Deed& deed) const {
  if (const std::optional<Entry> mistake = mistake_in(*this, person, deed);
      mistake && !let_through(*this, person, *mistake))
    return false;
  std::optional<std::size_t> early;
  const Step* anothers = nullptr;
  bool is_repeat = false;
  for (std::size_t i = 0; i < script.steps.size(); ++i) {
    const Step& step = script.steps[i];
    if (!step.matches(deed)) continue;
    if (!is_for(step, person)) {
      anothers = &step;
      continue;
    }
    advance_step(*this, i);
    if (record.steps[i].standing == Standing::due) {
      if (leaves_no_trace(step)) finish_step(*this, i, person.role);
      return true;
    }
    is_repeat = is_repeat || record.steps[i].is_behind();
    early = early.value_or(i);
  }
  if (is_repeat) return true;
  if (early) return take_early(*this, person, *early);
  if (anothers == nullptr || deed.verb != Verb::call || !anothers->critical) return true;
  return let_through(*this, person,
                     {.sort = Entry::Sort::error,
                      .words = narrator.text("errors.not_yours",
                                             {{"step", anothers->say},
                                              {"role", narrator.word("roles", anothers->role)}}),
                      .why = anothers->why,
                      .criterion = anothers});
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
    all_behind = all_behind && (progress.is_behind() ||
                                (script.steps[i].ends && progress.standing == Standing::waiting));
  }
  const auto all_hold = [&](const std::vector<Claim>& claims) {
    return first_false(claims, *this, situation.state.people.front()) == nullptr;
  };
  const bool is_won = !script.won_if.empty() && all_hold(script.won_if);
  if ((all_behind || is_won) && all_hold(script.goals)) record.is_over = true;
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

std::vector<std::size_t> steps_awaited(std::size_t step, const Script& script, const Record& record,
                                       bool cues) {
  std::vector<std::size_t> found{step};
  std::vector<bool> seen(script.steps.size());
  const auto add = [&](const Prerequisite& needed) {
    for (const std::size_t i : needed.steps) {
      if (!seen[i] && !record.steps[i].is_behind()) found.push_back(i);
      seen[i] = true;
    }
  };
  for (std::size_t next = 0; next < found.size();
       ++next) {  // NOLINT(modernize-loop-convert): it grows.
    const Step& each = script.steps[found[next]];
    add(each.after);
    if (cues) add(each.cue);
  }
  found.erase(found.begin());
  return found;
}

std::string wording_of(const Claim& claim, const Narrator& narrator) {
  return narrator.word(claim.wanted ? "facts" : "not_facts", claim.fact);
}

}  // namespace vortica::drill
