#pragma once

#include <cmath>
#include <cstdint>

#include "vortica/core/range.hpp"

namespace vortica {

/// A step of a run.
struct Moment {
  std::uint64_t run = 0;
  std::int64_t step = -1;  ///< Negative for none.
};

/// How many steps of `dt` fit into `seconds` and the `carried` part of a step, which is left with
/// the remainder.
inline std::int64_t whole_steps(double seconds, double dt, double& carried) {
  require("seconds", seconds, {.low = 0, .high = largest_value * dt});
  const double steps = carried + seconds / dt;
  const double whole = std::floor(steps + 1e-6);  // A frame of dt in `float` is still a step.
  carried = steps - whole;
  return static_cast<std::int64_t>(whole);
}

inline void require_clock(std::int64_t step_count, double carried) {
  require("step_count", static_cast<double>(step_count), {.low = 0, .high = 1e18});
  require("carried_steps", carried, {.low = -1, .high = 1});
}

}  // namespace vortica
