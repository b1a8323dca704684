// Included once for each instruction set: see dispatch.cpp.
#if defined(VORTICA_SIMD_STEPPING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VORTICA_SIMD_STEPPING_INL
#undef VORTICA_SIMD_STEPPING_INL
#else
#define VORTICA_SIMD_STEPPING_INL
#endif

#include "simd/pack-inl.hpp"
#include "vortica/core/range.hpp"
#include "vortica/vortex/integrators.hpp"

HWY_BEFORE_NAMESPACE();
namespace vortica::cpu::HWY_NAMESPACE {

template <Real T>
HWY_FLATTEN void combine(const Triple<T>& scale, Rows<T> from, const Triple<T>& offset,
                         Rows<T> base, std::size_t count, Rows<T> to) {
  using P = Pack<T>;
  const Triple<P> factor = lanes::broadcast<P>(scale);
  const Triple<P> shift = lanes::broadcast<P>(offset);
  for (std::size_t i = 0; i < count; i += P::width) {
    const Triple<P> value = load_triple<P>(from, i);
    const Triple<P> term{mul_add(factor.x, value.x, shift.x), mul_add(factor.y, value.y, shift.y),
                         mul_add(factor.z, value.z, shift.z)};
    store_triple(base.data == nullptr ? term : term + load_triple<P>(base, i), to, i);
  }
}

template <Real T>
HWY_FLATTEN bool displace(std::span<Vector3<T>> points, Vector3<T>* remainders,
                          const Vector3<T>* velocity, const Triple<T>& wind, T dt) {
  // The points are taken as one row of numbers, along which the wind repeats.
  using P = Pack<T>;
  std::array<T, 3 * P::width> winds;
  for (std::size_t i = 0; i < winds.size(); ++i)
    winds[i] = std::array{wind.x, wind.y, wind.z}[i % 3];
  T* x = points.front().data();
  T* rest = remainders->data();
  const T* u = velocity->data();
  const auto limit = static_cast<T>(largest_value);
  P escaped(0);
  std::size_t i = 0;
  while (i + winds.size() <= 3 * points.size()) {
    for (std::size_t part = 0; part < winds.size(); part += P::width, i += P::width) {
      P moved = P::load(x + i);
      P remainder = P::load(rest + i);
      lanes::add_compensated(moved, remainder, P(dt) * (P::load(u + i) + P::load(&winds[part])));
      moved.store(x + i);
      remainder.store(rest + i);
      escaped = choose(magnitude(moved) < P(limit), escaped, P(1));
    }
  }
  bool in_range = escaped.highest() == 0;
  for (; i < 3 * points.size(); ++i) {
    lanes::add_compensated(x[i], rest[i], dt * (u[i] + winds[i % 3]));
    in_range = in_range && std::abs(x[i]) < limit;
  }
  return in_range;
}

}  // namespace vortica::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
