#pragma once

#include "ship.hpp"

namespace vortica::drill {

/// The plating above the water, the upper deck, and the rails and the bulwark around it. Throws an
/// `InputError` if the stations make no hull.
Shape shapes_of(const Hull& hull);

/// One of the stations' lines around the whole ship, anticlockwise from the port quarter.
std::vector<Vector2d> outline_of(const Hull& hull, Vector2d Station::*line);

/// From the keel to the deck.
Box bounds_of(const Hull& hull);

}  // namespace vortica::drill
