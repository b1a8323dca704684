#pragma once

// A two-zone model. Gas keeps its density but for buoyancy, so what leaves a room is made up by
// the same volume coming in.

#include "model/stage.hpp"

namespace vortica::drill {

/// kg/s that a plume has drawn in by this height in m, after Heskestad.
double entrainment(double power, double diameter, double height);

/// Lets this many m³ of CO2 into a room and its parts. They push out as much of the mixture.
void flood(const Stage& stage, std::size_t room, double volume);

/// Advances the air of every room by `fire_time`.
void move_air(const Stage& stage);

}  // namespace vortica::drill
