#pragma once

#include "model/state.hpp"
#include "skeleton.hpp"

namespace vortica::drill {

/// Of someone who stands, walks, climbs or lies on the floor. A hand with no grip is free.
Posture posture_of(const Person& person, const Grips& grips);

/// Of someone who hangs over the bearer's right shoulder.
Posture posture_carried_by(const Posture& bearer);

}  // namespace vortica::drill
