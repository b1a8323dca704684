#pragma once

#include "particle_system.hpp"

namespace vortica::drill {

/// The wisps over hot fuels, and the smoke that spills under the lintels of open doors.
std::vector<Outflow> vapours_of(const Layout& layout, const State& state);

}  // namespace vortica::drill
