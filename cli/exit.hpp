#pragma once

#include <cstdint>

namespace vortica::cli {

/// A run that a signal has ended gives 128 plus that signal.
enum class Exit : std::uint8_t { done = 0, failed = 1, bad_input = 2 };

}  // namespace vortica::cli
