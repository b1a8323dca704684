// Included once for each instruction set: see dispatch.cpp.
#if defined(VORTICA_SIMD_SIFTING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VORTICA_SIMD_SIFTING_INL
#undef VORTICA_SIMD_SIFTING_INL
#else
#define VORTICA_SIMD_SIFTING_INL
#endif

#include <limits>

#include "simd/shuffle-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vortica::cpu::HWY_NAMESPACE {

/// The sum of the `errors` that are below `limit`.
template <Real T>
HWY_INLINE T sum_below(const T* errors, std::size_t count, T limit) {
  using P = Pack<T>;
  P total(0);
  for (std::size_t i = 0; i < count; i += P::width) {
    const P error = P::load(errors + i);
    total = total + choose(error < P(limit), error, P(0));
  }
  return total.sum();
}

template <Real T>
HWY_FLATTEN Sifted<T> sift(const lanes::Interpolation<T>& interpolation, Allowance<T> allowance,
                           Rows<T> candidates, std::size_t count, Rows<T> lists) {
  using P = Pack<T, true>;
  const lanes::Interpolation<T> box = interpolation;  // A copy that the stores cannot alias.
  T* errors = lists[error_row];
  for (std::size_t i = 0; i < count; i += P::width) {
    const lanes::Candidate<P> segment{.left = load_triple<P>(candidates, i),
                                      .edge = load_triple<P>(candidates, i, 3),
                                      .smoothing = P::load(candidates[6] + i),
                                      .strength = P::load(candidates[7] + i),
                                      .inverse_length = P::load(candidates[8] + i)};
    choose(Test<T>{hn::FirstN(P::d, std::min(P::width, count - i))},
           lanes::interpolation_error(segment, box), P(std::numeric_limits<T>::max()))
        .store(errors + i);
  }

  // Many small errors can pull the same way, as those of a finely cut line do.
  T limit = allowance.each;
  T total = sum_below(errors, count, limit);
  while (total > allowance.total) {
    limit *= T(0.75) * allowance.total / total;
    total = sum_below(errors, count, limit);
  }

  std::size_t smooth_count = 0;
  for (std::size_t i = 0; i < count; i += P::width) {
    const Test<T> taken = P::load(errors + i) < P(limit);
    const T* tags = candidates[candidate_tag_row] + i;
    Shuffle<T>::to_front(taken)(tags).store(lists[smooth_row] + smooth_count);
    Shuffle<T>::to_front({hn::Not(taken.mask)})(tags).store(lists[near_row] + (i - smooth_count));
    smooth_count += hn::CountTrue(P::d, taken.mask);
  }
  return {smooth_count, limit, total};
}

template <Real T>
HWY_FLATTEN void hand_down(Rows<T> candidates, std::size_t count, Rows<T> lists, T limit,
                           Rows<T> to) {
  using P = Pack<T>;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; i += P::width) {
    const Test<T> near{hn::Not((P::load(lists[error_row] + i) < P(limit)).mask)};
    const auto shuffle = Shuffle<T>::to_front(near);
    VORTICA_UNROLL
    for (std::size_t row = 0; row <= candidate_tag_row; ++row) {
      shuffle(candidates[row] + i).store(to[row] + kept);
    }
    kept += hn::CountTrue(P::d, near.mask);
  }
}

}  // namespace vortica::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
