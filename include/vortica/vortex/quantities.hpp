#pragma once

// What sums add up, in terms of the kernels.

#include <array>
#include <cstdint>

#include "vortica/vortex/kernels.hpp"

namespace vortica::lanes {

enum class Quantity : std::uint8_t {
  velocity,
  /// Velocity, then how fast (rad/s) the cores that overlap the point turn it, their senses
  /// ignored. That sets the sub-step.
  velocity_and_spin,
  gradient,   ///< du_i/dx_j, at 3 i + j.
  potential,  ///< The vector potential of the core kernel.
};

VORTICA_HOST_DEVICE constexpr std::size_t component_count(Quantity quantity) {
  if (quantity == Quantity::gradient) return 9;
  return quantity == Quantity::velocity_and_spin ? 4 : 3;
}

/// The components that a tolerance applies to. They come first.
VORTICA_HOST_DEVICE constexpr std::size_t checked_count(Quantity quantity) {
  return quantity == Quantity::gradient ? 9 : 3;
}

enum class Kernel : std::uint8_t { short_core, thin_core, paper, particle };

template <Kernel kernel, class V, class Origin>
VORTICA_FORMULA Influence<V> influence(const Origin& source, const Triple<V>& x) {
  if constexpr (kernel == Kernel::short_core) return core_influence(source, short_terms(source, x));
  if constexpr (kernel == Kernel::thin_core) return core_influence(source, thin_terms(source, x));
  if constexpr (kernel == Kernel::paper) return paper_influence(source, x);
  if constexpr (kernel == Kernel::particle) return particle_influence(source, x);
}

template <class V, std::size_t size>
VORTICA_FORMULA void add_scaled(std::array<V, size>& total, std::size_t first, const V& scale,
                                const Triple<V>& term) {
  total[first] = mul_add(scale, term.x, total[first]);
  total[first + 1] = mul_add(scale, term.y, total[first + 1]);
  total[first + 2] = mul_add(scale, term.z, total[first + 2]);
}

/// Adds one segment's or particle's share of `quantity` at `x` to `total`.
template <Kernel kernel, Quantity quantity, class V, template <class> class Origin, Real T>
VORTICA_FORMULA void accumulate(const Origin<T>& source, const Triple<V>& x,
                                std::array<V, component_count(quantity)>& total) {
  const Triple<V> moment = broadcast<V>(source.moment);
  if constexpr (quantity == Quantity::potential && kernel == Kernel::particle) {
    const Triple<V> a = broadcast<V>(source.position) - x;
    add_scaled(total, 0, inverse_root(dot_add(a, a, V(source.smoothing))), moment);
  } else if constexpr (quantity == Quantity::potential) {
    // circulation / (4 pi) l / |l| ln((A + B + |l|) / (A + B - |l|))
    const CoreTerms<V> terms = thin_terms(source, x);
    const T length = root(source.length2);
    const V logarithm = log_one_plus(V(2 * length) * (terms.sum + V(length)) * terms.inverse_e);
    add_scaled(total, 0, logarithm * V(1 / (2 * length)), moment);
  } else if constexpr (quantity == Quantity::gradient) {
    const auto [arm, factor, slope, overlap] = influence<kernel>(source, x);
    const Triple<V> swirl = cross(arm, moment);
    add_scaled(total, 0, swirl.x, slope);
    add_scaled(total, 3, swirl.y, slope);
    add_scaled(total, 6, swirl.z, slope);
    const Triple<V> turn = factor * moment;  // d(a x moment)_i/dx_j = -epsilon_ijk moment_k
    total[1] = total[1] - turn.z;
    total[2] = total[2] + turn.y;
    total[3] = total[3] + turn.z;
    total[5] = total[5] - turn.x;
    total[6] = total[6] - turn.y;
    total[7] = total[7] + turn.x;
  } else {
    const auto [arm, factor, slope, overlap] = influence<kernel>(source, x);
    add_scaled(total, 0, factor, cross(arm, moment));
    if constexpr (quantity == Quantity::velocity_and_spin) {
      total[3] = mul_add(factor * overlap, V(source.spin), total[3]);
    }
  }
}

}  // namespace vortica::lanes
