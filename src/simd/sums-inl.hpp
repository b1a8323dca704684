// Included once for each instruction set: see dispatch.cpp.
#if defined(VORTICA_SIMD_SUMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VORTICA_SIMD_SUMS_INL
#undef VORTICA_SIMD_SUMS_INL
#else
#define VORTICA_SIMD_SUMS_INL
#endif

#include "simd/pack-inl.hpp"
#include "vortica/vortex/diffusion.hpp"

HWY_BEFORE_NAMESPACE();
namespace vortica::cpu::HWY_NAMESPACE {

using lanes::Kernel;
using lanes::Quantity;

/// The segments or particles that tags point to.
template <Kernel kernel, Real T>
using Origins =
    Tagged<std::conditional_t<kernel == Kernel::particle, lanes::Particle<T>, lanes::Source<T>>>;

/// Sums the sources at several registers of points, which share each source's loads and hide each
/// other's latency. The values of register r start at column `r * spacing`.
template <Kernel kernel, Quantity quantity, class P, std::size_t registers, Real T>
HWY_INLINE void add_to_registers(Origins<kernel, T> sources, std::span<const T> tags,
                                 const std::array<Triple<P>, registers>& x, Rows<T> values,
                                 std::size_t spacing) {
  constexpr std::size_t components = lanes::component_count(quantity);
  std::array<std::array<P, components>, registers> total;
  VORTICA_UNROLL
  for (std::size_t i = 0; i < registers * components; ++i) {
    total[i / components][i % components] = P(0);
  }
  for (const T tag : tags) {
    const auto& source = sources.first[from_tag(tag) - sources.first_tag];
    VORTICA_UNROLL
    for (std::size_t r = 0; r < registers; ++r) {
      lanes::accumulate<kernel, quantity>(source, x[r], total[r]);
    }
  }
  VORTICA_UNROLL
  for (std::size_t r = 0; r < registers; ++r) {
    VORTICA_UNROLL
    for (std::size_t c = 0; c < components; ++c) {
      T* to = values[c] + r * spacing;
      (P::load(to) + total[r][c]).store(to);
    }
  }
}

/// Takes the points `registers` at a time, and the rest in fewer.
template <Kernel kernel, Quantity quantity, class P, std::size_t registers, Real T>
HWY_INLINE void add_to_points(Origins<kernel, T> sources, std::span<const T> tags,
                              const Targets<T>& targets, Rows<T> values, std::size_t first = 0) {
  for (; first + (registers - 1) * P::width < targets.count; first += registers * P::width) {
    std::array<Triple<P>, registers> x;
    VORTICA_UNROLL
    for (std::size_t r = 0; r < registers; ++r) {
      x[r] = load_triple<P>(targets.points, first + r * P::width);
    }
    add_to_registers<kernel, quantity>(sources, tags, x, values.from(first), P::width);
  }
  if constexpr (registers > 1) {
    add_to_points<kernel, quantity, P, registers / 2>(sources, tags, targets, values, first);
  }
}

/// Takes `registers` planes at a time, so that the compiler does the work in x and y once for all.
template <Kernel kernel, Quantity quantity, class P, std::size_t registers, Real T>
HWY_INLINE void add_to_planes(Origins<kernel, T> sources, std::span<const T> tags,
                              const Targets<T>& targets, Rows<T> values, std::size_t first = 0) {
  const std::size_t spacing = padded(targets.count);
  for (; first + registers <= targets.planes; first += registers) {
    for (std::size_t i = 0; i < targets.count; i += P::width) {
      std::array<Triple<P>, registers> x;
      VORTICA_UNROLL
      for (std::size_t r = 0; r < registers; ++r) {
        x[r] = {P::load(targets.points[0] + i), P::load(targets.points[1] + i),
                P(targets.points[2][first + r])};
      }
      add_to_registers<kernel, quantity>(sources, tags, x, values.from(first * spacing + i),
                                         spacing);
    }
  }
  if constexpr (registers > 2) {  // Orders are even.
    add_to_planes<kernel, quantity, P, 2>(sources, tags, targets, values, first);
  }
}

template <Kernel kernel, Quantity quantity, class P, Real T>
HWY_NOINLINE HWY_FLATTEN void add_tiles(Origins<kernel, T> sources, std::span<const T> tags,
                                        const Targets<T>& targets, Rows<T> values) {
  // A tile stays in the first-level cache, and summing by tiles keeps rounding errors small.
  constexpr std::size_t tile_size = 256;
  constexpr bool light = (kernel == Kernel::short_core || kernel == Kernel::particle) &&
                         quantity != Quantity::gradient;
  for (std::size_t first = 0; first < tags.size(); first += tile_size) {
    const auto tile = tags.subspan(first, std::min(tile_size, tags.size() - first));
    if (targets.planes == 0) {
      add_to_points<kernel, quantity, P, light ? 2 : 1>(sources, tile, targets, values);
    } else {
      add_to_planes<kernel, quantity, P, light ? 4 : 2>(sources, tile, targets, values);
    }
  }
}

template <Quantity quantity, Real T>
auto tile_loop(Formula formula) {
  if (formula.kernel == Kernel::paper) return add_tiles<Kernel::paper, quantity, Pack<T>, T>;
  if (formula.kernel == Kernel::thin_core) {
    return add_tiles<Kernel::thin_core, quantity, Pack<T>, T>;
  }
  if constexpr (can_estimate<T> && quantity != Quantity::gradient) {
    if (formula.rough) return add_tiles<Kernel::short_core, quantity, Pack<T, true>, T>;
  }
  return add_tiles<Kernel::short_core, quantity, Pack<T>, T>;
}

template <Real T>
void add_sources(Formula formula, const lanes::Source<T>* sources, std::span<const T> tags,
                 const Targets<T>& targets, Rows<T> values) {
  auto loop = add_tiles<Kernel::thin_core, Quantity::potential, Pack<T>, T>;
  if (formula.quantity == Quantity::velocity) {
    loop = tile_loop<Quantity::velocity, T>(formula);
  } else if (formula.quantity == Quantity::velocity_and_spin) {
    loop = tile_loop<Quantity::velocity_and_spin, T>(formula);
  } else if (formula.quantity == Quantity::gradient) {
    loop = tile_loop<Quantity::gradient, T>(formula);
  }
  loop({sources, 0}, tags, targets, values);
}

template <Real T>
void add_particles(Formula formula, Tagged<lanes::Particle<T>> particles, std::span<const T> tags,
                   const Targets<T>& targets, Rows<T> values) {
  using Rough = Pack<T, can_estimate<T>>;
  auto loop = add_tiles<Kernel::particle, Quantity::potential, Pack<T>, T>;
  if (formula.quantity == Quantity::velocity) {
    loop = formula.rough ? add_tiles<Kernel::particle, Quantity::velocity, Rough, T>
                         : add_tiles<Kernel::particle, Quantity::velocity, Pack<T>, T>;
  } else if (formula.quantity == Quantity::velocity_and_spin) {
    loop = formula.rough ? add_tiles<Kernel::particle, Quantity::velocity_and_spin, Rough, T>
                         : add_tiles<Kernel::particle, Quantity::velocity_and_spin, Pack<T>, T>;
  } else if (formula.quantity == Quantity::gradient) {
    loop = add_tiles<Kernel::particle, Quantity::gradient, Pack<T>, T>;
  }
  loop(particles, tags, targets, values);
}

template <Real T>
HWY_FLATTEN void sum_gaussians(const Blob<T>* blobs, std::span<const std::uint32_t> list, T cutoff,
                               Rows<T> points, std::size_t count, Rows<T> values) {
  using P = Pack<T>;
  for (std::size_t i = 0; i < count; i += P::width) {
    const Triple<P> x = load_triple<P>(points, i);
    std::array<P, 4> total{P(0), P(0), P(0), P(0)};
    for (const std::uint32_t j : list) {
      const Triple<P> offset = lanes::broadcast<P>(blobs[j].centre) - x;
      const P gaussian = lanes::exchange_kernel(dot(offset, offset), P(cutoff));
      VORTICA_UNROLL
      for (std::size_t c = 0; c < total.size(); ++c) {
        total[c] = mul_add(gaussian, P(blobs[j].weight[c]), total[c]);
      }
    }
    for (std::size_t c = 0; c < total.size(); ++c) total[c].store(values[c] + i);
  }
}

}  // namespace vortica::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
