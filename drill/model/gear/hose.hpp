#pragma once

// Hoses, by position-based dynamics (Müller et al., 2007).

#include "model/stage.hpp"

namespace vortica::drill {

/// Lays the hose in a coil before its hydrant, with its end led to the nozzle.
void unroll(const Stage& stage, Item& item);

/// Advances a coupled hose by `gear_time`. A nozzle that nobody holds goes with its end.
void drag_hose(const Stage& stage, Item& item);

}  // namespace vortica::drill
