#pragma once

#include "vortica/render/colouring.hpp"

namespace vortica::viewer {

/// In the lower right corner.
void draw_legend(render::ColourBy quantity, const render::ColourScale& scale);

}  // namespace vortica::viewer
