#pragma once

#include "model/narrator.hpp"
#include "record.hpp"

namespace vortica::drill {

/// Holds what people do against the procedure, and writes it into the record.
struct Referee {
  const Script& script;
  Mode mode;
  Situation situation;
  Narrator narrator;
  Record& record;

  /// Notes the deed, and says whether it may happen. Only an assessment lets an error through.
  [[nodiscard]] bool judge(const Person& person, const Deed& deed) const;
  /// Notes the mistake, if any, in what has happened already.
  void note(const Person& person, const Deed& deed) const;
  /// Moves the steps on as the state allows, and ends the drill when its time has come.
  void review() const;

  void log(Entry entry) const;
  void cut_short(const std::string& cause) const;
};

/// The steps that one waits for, directly or through others, the nearest first. Without `cues`,
/// only those that it is an error to pass over.
std::vector<std::size_t> steps_awaited(std::size_t step, const Script& script, const Record& record,
                                       bool cues = true);

/// What is so, when the claim holds.
std::string wording_of(const Claim& claim, const Narrator& narrator);

}  // namespace vortica::drill
