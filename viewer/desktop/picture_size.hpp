#pragma once

#include <sstream>
#include <utility>

#include "vortica/core/range.hpp"
#include "vortica/render/headless.hpp"

namespace vortica::desktop {

/// The width and the height in the option --size.
inline std::pair<int, int> parse_size(const std::string& text) {
  std::istringstream parts(text);
  int width = 0;
  int height = 0;
  char times = 0;
  parts >> width >> times >> height;
  if (parts.fail() || !parts.eof() || (times != 'x' && times != 'X')) {
    throw SettingError("--size", "is \"" + text + "\"; it must look like 1280x720");
  }
  require("the width", width, {.low = 16, .high = render::largest_picture});
  require("the height", height, {.low = 16, .high = render::largest_picture});
  return {width, height};
}

}  // namespace vortica::desktop
