#pragma once

// Viscosity, one segment at a time.

#include <array>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "vortica/core/lanes.hpp"
#include "vortica/core/range.hpp"
#include "vortica/vortex/integrators.hpp"

namespace vortica {

enum class Diffusion : std::uint8_t {
  spread,  ///< Cores grow. It slows a lone ring, and keeps its impulse.
  pse,     ///< Particle strength exchange between neighbours: the paper's equation 8.
};

constexpr auto names_of(Diffusion /*any*/) {
  return std::array<std::string_view, 2>{"spread", "pse"};
}

/// Core spreading: d² grows at 4 nu.
VORTICA_HOST_DEVICE inline double spread_core(double core_radius, double viscosity, double dt) {
  return std::sqrt(core_radius * core_radius + 4 * viscosity * dt);
}

// PSE exchanges the vector strength s = circulation l. With the width e, G_ij = exp(-r_ij² / e²),
// and volumes in proportion to share_i = 1 / sum_j G_ij:
//
//   ds_i/dt = 4 nu / e² sum_j G_ij (share_i s_j - share_j s_i)

/// Segments further apart than this many widths exchange nothing; the rate loses under 0.4%.
inline constexpr double exchange_cutoff = 3;

namespace lanes {

/// G, from the squared distance and the cut-off, both in widths.
template <class V>
VORTICA_FORMULA V exchange_kernel(const V& distance2, const V& cutoff) {
  const V limit = cutoff * cutoff;
  return choose(distance2 < limit, exponential(V(0) - lesser(distance2, limit)), V(0));
}

}  // namespace lanes

/// The width when the scene sets none: the mean core radius.
inline double default_exchange_width(double core_radius_sum, std::size_t count) {
  if (core_radius_sum == 0)
    throw RunError("PSE has no width, because no segment has a core; set pse_width");
  return core_radius_sum / static_cast<double>(count);
}

/// Enough sub-steps that none overshoots, given the largest sum of G_ij share_j.
inline int exchange_substeps(double rate, double most_shared) {
  const double substeps = std::ceil(rate * lanes::greater(most_shared, 1.0));
  if (substeps <= most_substeps) return static_cast<int>(substeps);
  throw RunError("PSE needs " + to_text(substeps) + " sub-steps where " +
                 std::to_string(most_substeps) +
                 " are allowed; try a smaller viscosity or dt, or a larger pse_width");
}

/// One Euler step, with `rate` = 4 nu dt / e² and the sums of G_ij s_j and G_ij share_j. It cannot
/// overshoot while `rate * share_sum` is at most 1.
VORTICA_HOST_DEVICE inline Vector3d exchange_strength(const Vector3d& strength, double share,
                                                      const Vector3d& strength_sum,
                                                      double share_sum, double rate) {
  return strength + rate * (share * strength_sum - share_sum * strength);
}

/// Gives a segment a new vector strength, keeping its midpoint and length. It turns by at most a
/// right angle; beyond that the circulation changes sign.
VORTICA_HOST_DEVICE inline void take_strength(const Vector3d& strength, Vector3d& left,
                                              Vector3d& right, double& circulation) {
  const Vector3d edge = right - left;
  circulation = std::copysign(strength.norm() / edge.norm(), strength.dot(edge));
  if (circulation == 0) return;
  const Vector3d turn = (strength / circulation - edge) / 2;
  left -= turn;
  right += turn;
}

}  // namespace vortica
