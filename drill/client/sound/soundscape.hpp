#pragma once

// What a listener hears, as a function of the state alone.

#include "model/state.hpp"
#include "voice.hpp"

namespace vortica::drill {

/// Those that sound for as long as their cause lasts.
std::vector<Voice> lasting_voices(const State& state, const Layout& layout, PersonId listener);

/// Those that start because of what has changed between two states of one drill.
std::vector<Voice> sudden_voices(const State& before, const State& state, const Layout& layout,
                                 PersonId listener);

}  // namespace vortica::drill
