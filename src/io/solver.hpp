#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace vortica::io {

/// What a scene file or a checkpoint is for.
enum class Solver : std::uint8_t { vortex, grid };

constexpr auto names_of(Solver /*any*/) {
  return std::array<std::string_view, 2>{"vortex", "grid"};
}

}  // namespace vortica::io
