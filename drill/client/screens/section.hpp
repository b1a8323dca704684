#pragma once

#include "chart.hpp"

namespace vortica::drill {

inline constexpr ImU32 water_colour = IM_COL32(205, 220, 232, 255);
inline constexpr ImU32 hull_colour = IM_COL32(176, 183, 190, 255);
inline constexpr ImU32 floor_colour = IM_COL32(252, 250, 242, 255);
inline constexpr ImU32 wall_colour = IM_COL32(46, 52, 62, 255);
inline constexpr ImU32 thing_colour = IM_COL32(138, 146, 156, 255);
inline constexpr ImU32 way_colour = IM_COL32(222, 150, 20, 255);
inline constexpr ImU32 trainee_colour = IM_COL32(10, 110, 230, 255);

/// The ship from above, cut at waist height over the deck at `z`, for `span` metres about the
/// chart's centre.
void draw_section(const Chart& chart, const World& world, double z, double span);

}  // namespace vortica::drill
