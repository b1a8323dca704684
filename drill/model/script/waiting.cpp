#include "waiting.hpp"

namespace vortica::drill {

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
  for (std::size_t next = 0; next < found.size();) {
    const Step& each = script.steps[found[next++]];
    add(each.after);
    if (cues) add(each.cue);
  }
  found.erase(found.begin());
  return found;
}

std::string wording_of(const Claim& claim, const Narrator& narrator) {
  return narrator.word(claim.wanted ? "facts" : "not_facts", claim.fact);
}

std::string hold_up(std::size_t step, const Script& script, const Record& record,
                    const Narrator& narrator) {
  std::vector<std::size_t> awaited = steps_awaited(step, script, record);
  for (const std::size_t i : awaited) {
    if (record.steps[i].standing == Standing::due)
      return narrator.text(
          "guide.waits_for",
          {{"role", narrator.word("roles", script.steps[i].role)}, {"step", script.steps[i].say}});
  }
  awaited.push_back(step);
  const Situation situation{narrator.status, script.space};
  for (const std::size_t i : awaited) {
    if (!steps_awaited(i, script, record).empty()) continue;
    const Step& held = script.steps[i];
    const Person& taker = situation.state.people[situation.person_in(held.role).value_or(0)];
    for (const Prerequisite* needed : {&held.cue, &held.after}) {
      const auto untrue = std::ranges::find_if(
          needed->claims, [&](const Claim& claim) { return !claim.holds(situation, taker); });
      if (untrue != needed->claims.end())
        return narrator.text("guide.waits_until", {{"fact", wording_of(*untrue, narrator)}});
    }
  }
  return {};
}

std::string neglect_of(const Step& step, const Record& record, const Narrator& narrator) {
  const auto keeper = record.diverted.find(step.role);
  const bool was_kept = keeper != record.diverted.end();
  return narrator.text(was_kept ? "causes.diverted" : "causes.idle",
                       {{"role", narrator.word("roles", step.role)},
                        {"step", step.say},
                        {"by", was_kept ? narrator.word("roles", keeper->second) : ""}});
}

}  // namespace vortica::drill
