#pragma once

// How far a drill has come.

#include "script.hpp"

namespace vortica::drill {

/// Each has its wording in the text's `modes`.
enum class Mode : std::uint8_t { guided, practice, assessment };

constexpr auto names_of(Mode /*any*/) {
  return std::array<std::string_view, 3>{"guided", "practice", "assessment"};
}

/// The last three are behind. Each has its wording in the text's `standings`.
enum class Standing : std::uint8_t { waiting, due, done, skipped, needless };

constexpr auto names_of(Standing /*any*/) {
  return std::array<std::string_view, 5>{"waiting", "due", "done", "skipped", "needless"};
}

struct StepRecord {
  Standing standing = Standing::waiting;
  std::optional<double> due = {};   ///< s
  std::optional<double> done = {};  ///< s
  double fought = 0;                ///< s for which the agent reached the fire
  double lapsed = 0;                ///< s for which it did not, while the fire burnt
  bool faulted = false;             ///< It was tried too soon, or done late.

  [[nodiscard]] bool is_behind() const { return standing >= Standing::done; }
  /// s for which it has been due and left undone.
  [[nodiscard]] double neglected(double now) const {
    if (standing != Standing::due) return 0;
    return fought > 0 ? lapsed : now - due.value_or(now);
  }
};

/// A line of the timeline.
struct Entry {
  enum class Sort : std::uint8_t { event, step, radio, error };
  double time = 0;  ///< s
  Sort sort = Sort::event;
  std::optional<Role> role = {};
  std::string words = {};

  // An error.
  std::string why = {};
  const Criterion* criterion = nullptr;
  bool critical = false;
  bool prevented = false;
};

constexpr auto names_of(Entry::Sort /*any*/) {
  return std::array<std::string_view, 4>{"event", "step", "radio", "error"};
}

struct Record {
  static constexpr double sampling = 2;  ///< s

  std::vector<StepRecord> steps = {};
  std::vector<Entry> timeline = {};
  std::vector<double> heat = {};       ///< kW of all the fires, at each sampling
  std::string reflash = {};            ///< The last time that a fire caught again, and why.
  std::map<Role, Role> diverted = {};  ///< Bots that are under orders, and who gave them.
  bool is_over = false;
  std::string cut_short = {};  ///< Why it ended before its steps did, if so.
};

}  // namespace vortica::drill
