#pragma once

#include <ostream>

#include "vortica/render/headless.hpp"

namespace vortica::desktop {

void write_png(std::ostream& file, const render::Image& image);

}  // namespace vortica::desktop
