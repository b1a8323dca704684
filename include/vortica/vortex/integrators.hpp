#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "vortica/core/lanes.hpp"

namespace vortica {

/// How the ends of segments are moved. Tracers always take `rk3`.
enum class Integrator : std::uint8_t {
  adams_bashforth,  ///< Third order, one sum a step.
  euler,            ///< First order, one sum a step: the paper's equation 6.
  rk3,              ///< Third order, three sums a step.
};

constexpr auto names_of(Integrator /*any*/) {
  return std::array<std::string_view, 3>{"adams-bashforth", "euler", "rk3"};
}

/// A step that would need more sub-steps than this is refused.
inline constexpr int most_substeps = 10'000;

/// One stage of a Runge-Kutta method in which each stage looks ahead along the one before.
struct Stage {
  double weight;     ///< This stage's share of the step's mean velocity.
  double lookahead;  ///< The next stage samples at x + lookahead dt u.
};

/// Ralston's third-order method: the paper's equation 10.
inline constexpr std::array<Stage, 3> rk3_stages{{{2.0 / 9, 0.5}, {3.0 / 9, 0.75}, {4.0 / 9, 0}}};

namespace lanes {

/// Adds `step` to `position`, and keeps what rounding loses for the next time (Kahan's sum).
template <class V>
VORTICA_FORMULA void add_compensated(V& position, V& remainder, const V& step) {
  const V owed = step + remainder;
  const V moved = position + owed;
  remainder = owed - (moved - position);
  position = moved;
}

}  // namespace lanes

/// The lengths (s) of a sub-step and of the two before it.
struct StepHistory {
  double now = 0;
  double last = 0;
  double older = 0;
};

/// The mean over the coming step of the polynomial through the present velocity and the
/// `remembered` (0 to 2) earlier ones. With equal steps it is (23 now - 16 last + 5 older) / 12.
VORTICA_HOST_DEVICE inline Vector3d adams_bashforth(const Vector3d& now, const Vector3d& last,
                                                    const Vector3d& older, int remembered,
                                                    const StepHistory& h) {
  if (remembered == 0) return now;
  const Vector3d slope = (now - last) / h.last;
  if (remembered == 1) return now + h.now / 2 * slope;
  const Vector3d curvature = (slope - (last - older) / h.older) / (h.last + h.older);
  return now + h.now / 2 * slope + h.now * (h.now / 3 + h.last / 2) * curvature;
}

}  // namespace vortica
