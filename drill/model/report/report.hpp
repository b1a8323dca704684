#pragma once

// What a run comes to. The debrief, the page and the JSON all show this.

#include "model/script/run.hpp"

namespace vortica::drill {

inline constexpr int report_format_version = 1;

struct Score {
  Heading heading = Heading::fighting;
  int earned = 0;
  int possible = 0;
  int unconfirmed = 0;  ///< Of those possible.
};

struct StepResult {
  const Step* step = nullptr;
  StepRecord progress;
  bool is_scored = false;
};

/// It points into the run's script.
struct Report {
  const Script* script = nullptr;
  Mode mode = Mode::guided;
  std::vector<Role> trainees;       ///< With none, the scores are the whole crew's.
  std::string date;                 ///< ISO 8601, in UTC.
  double duration = 0;              ///< s
  std::vector<std::string> causes;  ///< Of failure.
  double score = 0;                 ///< %
  std::vector<Score> scores;
  std::vector<StepResult> steps;
  std::vector<Entry> timeline;
  std::vector<double> heat;  ///< kW, at each `Record::sampling`

  [[nodiscard]] bool passed() const { return causes.empty(); }
  [[nodiscard]] std::string_view outcome() const { return passed() ? "passed" : "failed"; }
};

/// A step earns its point if it was done in order and in time. Each other kind of error costs one.
Report report_on(const Run& run, std::string date);

/// The outcome, the score and the time, in a line.
std::string verdict_of(const Report& report, const Narrator& narrator);
/// What makes an error worse or better: critical, stopped in time, or unconfirmed.
std::string remarks_on(const Entry& error, const Text& text);

std::string json_of(const Report& report);
/// A page that needs no other file.
std::string page_of(const Report& report, const Narrator& narrator);

}  // namespace vortica::drill
