// Included once for each instruction set: see dispatch.cpp.
#if defined(VORTICA_SIMD_PACK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VORTICA_SIMD_PACK_INL
#undef VORTICA_SIMD_PACK_INL
#else
#define VORTICA_SIMD_PACK_INL
#endif

#include <hwy/highway.h>
// Needs highway.h first.
#include <hwy/contrib/math/math-inl.h>

#include "vortica/vortex/cpu/simd.hpp"

HWY_BEFORE_NAMESPACE();
namespace vortica::cpu::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using lanes::Triple;

/// The relative error of the processor's reciprocal and inverse root, where one Newton step brings
/// them to `float` precision (x86); otherwise 0, and they are not used.
inline constexpr double estimate_error = !HWY_ARCH_X86 || HWY_TARGET >= HWY_EMU128 ? 0
                                         : HWY_TARGET <= HWY_AVX3                  ? 0x1p-14
                                                                                   : 0x1.8p-12;

/// Whether the processor has those estimates for `T`. Only AVX-512 has them for `double`.
template <Real T>
inline constexpr bool can_estimate = estimate_error > 0 &&
                                     (std::same_as<T, float> || HWY_TARGET <= HWY_AVX3);

/// A SIMD register as a lane type for the formulas (see core/lanes.hpp).
///
/// Its operations must not be forced inline: a formula has no instruction set until it has itself
/// been inlined into a loop. `HWY_FLATTEN` on the loops does the rest.
template <Real T, bool rough = false>
struct Pack {
  using Scalar = T;
  using Descriptor = hn::ScalableTag<T>;
  using Register = hn::Vec<Descriptor>;
  static constexpr Descriptor d{};
  static constexpr std::size_t width = hn::MaxLanes(d);
  static constexpr bool estimates = can_estimate<T> && (rough || std::same_as<T, float>);
  static_assert(widest_register % width == 0);

  Register v;

  Pack() = default;
  explicit Pack(T value) : v(hn::Set(d, value)) {}
  explicit Pack(const Register& lanes) : v(lanes) {}

  static Pack load(const T* from) { return Pack(hn::LoadU(d, from)); }
  static Pack iota() { return Pack(hn::Iota(d, 0)); }
  static Pack load_bytes(const std::uint8_t* from) {
    const hn::Rebind<std::int32_t, Descriptor> whole;
    const auto wide = hn::PromoteTo(whole, hn::LoadU(hn::Rebind<std::uint8_t, Descriptor>(), from));
    if constexpr (std::same_as<T, float>) {
      return Pack(hn::ConvertTo(d, wide));
    } else {
      return Pack(hn::PromoteTo(d, wide));
    }
  }
  void store(T* to) const { hn::StoreU(v, d, to); }

  [[nodiscard]] T sum() const { return hn::GetLane(hn::SumOfLanes(d, v)); }
  [[nodiscard]] T lowest() const { return hn::GetLane(hn::MinOfLanes(d, v)); }
  [[nodiscard]] T highest() const { return hn::GetLane(hn::MaxOfLanes(d, v)); }
};

template <Real T>
struct Test {
  hn::Mask<hn::ScalableTag<T>> mask;
};

// clang-format off
template <Real T> inline Test<T> operator&(const Test<T>& a, const Test<T>& b) { return {hn::And(a.mask, b.mask)}; }
template <Real T> inline Test<T> operator|(const Test<T>& a, const Test<T>& b) { return {hn::Or(a.mask, b.mask)}; }
template <Real T> inline Test<T> operator^(const Test<T>& a, const Test<T>& b) { return {hn::Xor(a.mask, b.mask)}; }
template <Real T> inline bool any(const Test<T>& test) { return !hn::AllFalse(Pack<T>::d, test.mask); }
template <Real T> inline int first_of(const Test<T>& test) { return static_cast<int>(hn::FindKnownFirstTrue(Pack<T>::d, test.mask)); }

#define VORTICA_OPERATION template <Real T, bool r, class P = Pack<T, r>> inline
VORTICA_OPERATION P operator+(const Pack<T, r>& a, const Pack<T, r>& b) { return P(hn::Add(a.v, b.v)); }
VORTICA_OPERATION P operator-(const Pack<T, r>& a, const Pack<T, r>& b) { return P(hn::Sub(a.v, b.v)); }
VORTICA_OPERATION P operator*(const Pack<T, r>& a, const Pack<T, r>& b) { return P(hn::Mul(a.v, b.v)); }
VORTICA_OPERATION Test<T> operator<(const Pack<T, r>& a, const Pack<T, r>& b) { return {hn::Lt(a.v, b.v)}; }
VORTICA_OPERATION Test<T> operator==(const Pack<T, r>& a, const Pack<T, r>& b) { return {hn::Eq(a.v, b.v)}; }
VORTICA_OPERATION P mul_add(const Pack<T, r>& a, const Pack<T, r>& b, const Pack<T, r>& c) { return P(hn::MulAdd(a.v, b.v, c.v)); }
VORTICA_OPERATION P mul_sub(const Pack<T, r>& a, const Pack<T, r>& b, const Pack<T, r>& c) { return P(hn::MulSub(a.v, b.v, c.v)); }
VORTICA_OPERATION P sub_mul(const Pack<T, r>& a, const Pack<T, r>& b, const Pack<T, r>& c) { return P(hn::NegMulAdd(b.v, c.v, a.v)); }
VORTICA_OPERATION P choose(const Test<T>& test, const Pack<T, r>& yes, const Pack<T, r>& no) { return P(hn::IfThenElse(test.mask, yes.v, no.v)); }
VORTICA_OPERATION P lesser(const Pack<T, r>& a, const Pack<T, r>& b) { return P(hn::Min(a.v, b.v)); }
VORTICA_OPERATION P greater(const Pack<T, r>& a, const Pack<T, r>& b) { return P(hn::Max(a.v, b.v)); }
VORTICA_OPERATION P magnitude(const Pack<T, r>& a) { return P(hn::Abs(a.v)); }
VORTICA_OPERATION P round_down(const Pack<T, r>& a) { return P(hn::Floor(a.v)); }
VORTICA_OPERATION P root(const Pack<T, r>& a) { return P(hn::Sqrt(a.v)); }
VORTICA_OPERATION P exponential(const Pack<T, r>& a) { return P(hn::Exp(P::d, a.v)); }
VORTICA_OPERATION P log_one_plus(const Pack<T, r>& a) { return P(hn::Log1p(P::d, a.v)); }

VORTICA_OPERATION P estimate_reciprocal(const Pack<T, r>& a) { return P(hn::ApproximateReciprocal(a.v)); }
VORTICA_OPERATION P estimate_inverse_root(const Pack<T, r>& a) { return P(hn::ApproximateReciprocalSqrt(a.v)); }
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3  // Highway 1.0.3 lacks these.
using RoughDoubles = Pack<double, true>;
inline RoughDoubles estimate_reciprocal(const RoughDoubles& a) { return RoughDoubles(RoughDoubles::Register{_mm512_rcp14_pd(a.v.raw)}); }
inline RoughDoubles estimate_inverse_root(const RoughDoubles& a) { return RoughDoubles(RoughDoubles::Register{_mm512_rsqrt14_pd(a.v.raw)}); }
#endif
// clang-format on

VORTICA_OPERATION P quotient(const Pack<T, r>& a, const Pack<T, r>& b) {
  if constexpr (P::estimates && r) {
    return a * estimate_reciprocal(b);
  } else {  // The divider works beside the multipliers, which a Newton step would load further.
    return P(hn::Div(a.v, b.v));
  }
}

VORTICA_OPERATION P reciprocal(const Pack<T, r>& a) { return quotient(P(1), a); }

VORTICA_OPERATION P inverse_root(const Pack<T, r>& a) {
  if constexpr (P::estimates && r) {
    return estimate_inverse_root(a);
  } else if constexpr (P::estimates) {
    const P guess = estimate_inverse_root(a);
    // Halving by a subtraction from the exponent spares the multipliers.
    const hn::RebindToUnsigned<typename P::Descriptor> bits;
    const P half(hn::BitCast(P::d, hn::Sub(hn::BitCast(bits, guess.v), hn::Set(bits, 1U << 23U))));
    return mul_add(half, sub_mul(P(1), a * guess, guess), guess);
  } else {
    return reciprocal(root(a));
  }
}

/// The sums of neighbouring lanes, of `low` and then of `high`.
VORTICA_OPERATION P pair_sums(const Pack<T, r>& low, const Pack<T, r>& high) {
#if HWY_TARGET == HWY_SCALAR
  return low + high;
#else
  return P(hn::Add(hn::ConcatEven(P::d, high.v, low.v), hn::ConcatOdd(P::d, high.v, low.v)));
#endif
}

/// Lanes 0, 0, 1, 1 and so on.
VORTICA_OPERATION P each_twice(const Pack<T, r>& a) {
  const auto numbers = hn::Iota(hn::RebindToUnsigned<typename P::Descriptor>(), 0);
  return P(hn::TableLookupLanes(a.v, hn::IndicesFromVec(P::d, hn::ShiftRight<1>(numbers))));
}
#undef VORTICA_OPERATION

template <class P, Real T>
HWY_INLINE Triple<P> load_triple(Rows<T> rows, std::size_t column, std::size_t first_row = 0) {
  return {P::load(rows[first_row] + column), P::load(rows[first_row + 1] + column),
          P::load(rows[first_row + 2] + column)};
}

template <class P, Real T>
HWY_INLINE void store_triple(const Triple<P>& value, Rows<T> rows, std::size_t column) {
  value.x.store(rows[0] + column);
  value.y.store(rows[1] + column);
  value.z.store(rows[2] + column);
}

}  // namespace vortica::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
