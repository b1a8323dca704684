#pragma once

// How the fast sums of all back ends turn a tolerance into polynomials, and hold themselves to it.

#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

#include "vortica/core/vector.hpp"

namespace vortica {

/// The orders of polynomial, from the loosest tolerance to the strictest.
inline constexpr std::array<std::size_t, 3> orders{4, 6, 8};
inline constexpr std::size_t highest_order = orders.back();

/// An index into `orders`.
constexpr std::size_t strictness(double tolerance) {
  if (tolerance >= 5e-4) return 0;
  return tolerance >= 2e-5 ? 1 : 2;
}

/// Whether the tolerance leaves a fast sum any room beyond rounding.
template <Real T>
constexpr bool above_rounding(double tolerance) {
  return tolerance >= 32 * std::numeric_limits<T>::epsilon();
}

/// The RMS error of a sample, raised by what a sample of this size could miss.
inline double sampled_error_bound(double error, std::size_t sample_size) {
  return error * (1 + 5 / std::sqrt(static_cast<double>(sample_size)));
}

/// Calls `attempt(allowance)`, which returns its error in tolerances, with ever smaller allowances.
/// Returns whether one came within the tolerance.
template <class Attempt>
bool tighten_until_within(double allowance, const Attempt& attempt) {
  for (int tries = 0; tries < 3 && allowance > 0; ++tries) {
    const double excess = attempt(allowance);
    if (excess <= 1) return true;
    allowance /= 1.5 * excess;
  }
  return false;
}

}  // namespace vortica
