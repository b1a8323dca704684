#pragma once

// The textures, made from noise. Each repeats seamlessly.

#include "model/ship/shape.hpp"

namespace vortica::drill {

inline constexpr int layer_size = 512;  ///< Texels each way.

/// A shade, where 204 leaves the paint as it is. The fourth part says how much of the paint is
/// left; or, of what is clear, how much it covers.
using Texel = std::array<std::uint8_t, 4>;
inline constexpr std::uint8_t neutral_shade = 204;

/// Rows from the bottom.
using Layer = std::vector<Texel>;

/// The layers of the patterns come first, in their order, and then this one: the slopes of waves in
/// its first two parts, foam in the third, and clouds in the fourth.
inline constexpr std::size_t weather_layer = names_of(Pattern()).size();

std::vector<Layer> draw_patterns();

/// m; the width and the height after which it repeats.
Vector2d tile_of(Pattern pattern);

}  // namespace vortica::drill
