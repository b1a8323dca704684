#pragma once

#include "shape.hpp"

namespace vortica::drill {

inline constexpr double plate_thickness = 0.1;  ///< m; of a room's walls, outside its box
inline constexpr double rail_height = 1.1;      ///< m

/// Gives a room, a rail, a stair, a ladder or a flanged pipe the simple shapes that it is
/// made of.
void fit_out(Shape& shape);

}  // namespace vortica::drill
