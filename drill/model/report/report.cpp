#include "report.hpp"

#include <fmt/ranges.h>

namespace vortica::drill {
namespace {

bool is_scored(const Report& report, std::optional<Role> role) {
  return report.trainees.empty() || std::ranges::count(report.trainees, role) > 0;
}

void add_point(Report& report, const Criterion& criterion, bool earned) {
  auto score = std::ranges::lower_bound(report.scores, criterion.heading, {}, &Score::heading);
  if (score == report.scores.end() || score->heading != criterion.heading)
    score = report.scores.insert(score, {criterion.heading});
  score->earned += earned ? 1 : 0;
  score->unconfirmed += criterion.source.empty() ? 1 : 0;
  ++score->possible;
}

/// A step that the drill never came to is not held against anyone.
void add_scores(Report& report, const Record& record) {
  const Script& script = *report.script;
  std::set<const Criterion*> counted;
  for (std::size_t i = 0; i < script.steps.size(); ++i) {
    const StepRecord& progress = record.steps[i];
    const bool came_up = progress.faulted || (progress.standing != Standing::waiting &&
                                              progress.standing != Standing::needless);
    const Step& step = script.steps[i];
    report.steps.push_back({&step, progress, came_up && is_scored(report, step.role)});
    if (!report.steps.back().is_scored) continue;
    add_point(report, step, progress.standing == Standing::done && !progress.faulted);
    if (progress.faulted) counted.insert(&step);
  }
  std::ranges::sort(report.steps, {}, [](const StepResult& result) {
    return std::pair(result.progress.done.value_or(largest_value), result.step);
  });
  for (const Entry& entry : record.timeline) {
    if (entry.criterion != nullptr && is_scored(report, entry.role) &&
        counted.insert(entry.criterion).second)
      add_point(report, *entry.criterion, false);
  }
  Score total;
  for (const Score& score : report.scores) {
    total.earned += score.earned;
    total.possible += score.possible;
  }
  const double unmarked = report.passed() ? 100 : 0;
  report.score = total.possible > 0 ? 100.0 * total.earned / total.possible : unmarked;
}

void add_causes(Report& report, const Run& run) {
  const Narrator narrator = run.narrator();
  const Record& record = run.record();
  const auto add = [&](const std::string& cause) {
    if (!cause.empty() && std::ranges::count(report.causes, cause) == 0)
      report.causes.push_back(cause);
  };
  add(record.cut_short);
  for (const Entry& entry : record.timeline) {
    if (entry.critical && !entry.prevented && entry.role)
      add(narrator.text("causes.critical",
                        {{"role", narrator.word("roles", *entry.role)}, {"error", entry.words}}));
  }
  for (std::size_t i = 0; i < record.steps.size(); ++i) {
    const Step& step = report.script->steps[i];
    if (step.ends && record.steps[i].done) add(narrator.text("causes.ended", {{"step", step.say}}));
    // A drill that ends early may not have waited long enough to call anyone idle.
    if (record.steps[i].neglected(report.duration) > 60 && is_scored(report, step.role) &&
        !report.passed())
      add(neglect_of(step, record, narrator));
  }
  const bool had_fire = run.situation().fire_near(Vector3d::Zero()) != nullptr;
  for (const Claim& goal : report.script->goals) {
    if (had_fire && !goal.holds(run.situation(), run.state().people.front()))
      add(wording_of(goal.opposite(), narrator));
  }
  if (std::ranges::any_of(run.state().fuels, &Fuel::burns) && !report.passed()) add(record.reflash);
}

}  // namespace

Report report_on(const Run& run, std::string date) {
  Report report;
  report.script = &run.script();
  report.mode = run.mode();
  report.date = std::move(date);
  report.duration = run.state().time();
  report.timeline = run.record().timeline;
  report.heat = run.record().heat;
  for (const Person& person : run.state().people) {
    if (person.role && !person.is_bot) report.trainees.push_back(*person.role);
  }
  add_causes(report, run);
  add_scores(report, run.record());
  if (report.passed() && report.score < run.script().pass_mark)
    report.causes.push_back(run.narrator().text(
        "causes.score",
        {{"score", whole_text(report.score)}, {"mark", whole_text(run.script().pass_mark)}}));
  return report;
}

std::string verdict_of(const Report& report, const Narrator& narrator) {
  return narrator.word(
      "report", report.outcome(),
      {{"score", whole_text(report.score)}, {"time", clock_text(report.duration)}});
}

std::string remarks_on(const Entry& error, const Text& text) {
  std::vector<std::string> remarks;
  if (error.critical) remarks.push_back(text("report.critical"));
  if (error.prevented) remarks.push_back(text("report.prevented"));
  if (error.criterion != nullptr && error.criterion->source.empty())
    remarks.push_back(text("report.unconfirmed"));
  return fmt::format("{}", fmt::join(remarks, ", "));
}

}  // namespace vortica::drill
