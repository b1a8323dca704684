#pragma once

// What the air and the flames do to people. A dose of 1 would overcome half of them.

#include "model/stage.hpp"

namespace vortica::drill {

/// The fractional effective dose in a minute, from CO and the lack of oxygen, as FDS has it.
double asphyxia_rate(const Gas& gas);

/// They let go of what they hold, and lie where they are.
void overcome(const Stage& stage, Person& person, Harm harm);

/// Advances everyone's breathing and dose by `fire_time`.
void expose(const Stage& stage);

}  // namespace vortica::drill
