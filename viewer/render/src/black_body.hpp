#pragma once

#include "vortica/core/vector.hpp"

namespace vortica::render {

/// The colour of a black body in linear sRGB, with a luminance of 1. Below 1,900 K it lies outside
/// that gamut, and its blue is negative.
Vector3d black_body_colour(double kelvin);

}  // namespace vortica::render
