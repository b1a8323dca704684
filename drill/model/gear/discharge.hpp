#pragma once

// Agents leave their nozzles as parcels. Those that reach a flame's volume shrink it.

#include "model/stage.hpp"

namespace vortica::drill {

/// What an extinguisher, or the end of a hose, gives when it is open.
Stream stream_from(const Status& status, const Item& item);

/// Advances every stream and parcel by `gear_time`.
void discharge(const Stage& stage);

}  // namespace vortica::drill
