#pragma once

#include "waiting.hpp"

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

}  // namespace vortica::drill
