#pragma once

// What a step is waiting for.

#include "model/narrator.hpp"
#include "record.hpp"

namespace vortica::drill {

/// The steps that one waits for, directly or through others, the nearest first. Without `cues`,
/// only those that it is an error to pass over.
std::vector<std::size_t> steps_awaited(std::size_t step, const Script& script, const Record& record,
                                       bool cues = true);

/// What is so, when the claim holds.
std::string wording_of(const Claim& claim, const Narrator& narrator);

/// What holds a step up, in words: someone's step that is due, or else a fact.
std::string hold_up(std::size_t step, const Script& script, const Record& record,
                    const Narrator& narrator);

/// That a step was never taken, and who is to blame.
std::string neglect_of(const Step& step, const Record& record, const Narrator& narrator);

}  // namespace vortica::drill
