#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace vortica {

/// Where work is done. docs/gpu.md has the details.
enum class BackendChoice : std::uint8_t {
  /// On a GPU that passes a self-check, or else on the CPU. The variable VORTICA_BACKEND, if set,
  /// chooses instead.
  automatic,
  cpu,
  cuda,  ///< On a GPU, or else it is an error.
};

constexpr auto names_of(BackendChoice /*any*/) {
  return std::array<std::string_view, 3>{"auto", "cpu", "cuda"};
}

}  // namespace vortica
