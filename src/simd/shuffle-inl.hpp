// Included once for each instruction set: see dispatch.cpp.
#if defined(VORTICA_SIMD_SHUFFLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef VORTICA_SIMD_SHUFFLE_INL
#undef VORTICA_SIMD_SHUFFLE_INL
#else
#define VORTICA_SIMD_SHUFFLE_INL
#endif

#include "simd/pack-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vortica::cpu::HWY_NAMESPACE {

/// For each mask of eight lanes, the numbers of the lanes that are set, in four bits each.
inline constexpr auto lanes_in_mask = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t mask = 0; mask < table.size(); ++mask) {
    for (std::uint32_t lane = 8; lane-- > 0;) {
      if ((mask >> lane & 1U) != 0) table[mask] = table[mask] << 4U | lane;
    }
  }
  return table;
}();

/// A rearrangement of lanes. It is worked out once and applied to every row, which is quicker than
/// compressing each.
template <Real T>
struct Shuffle {
  static constexpr typename Pack<T>::Descriptor d{};
  static constexpr hn::RebindToUnsigned<typename Pack<T>::Descriptor> integers{};

  hn::Vec<decltype(integers)> from;

  /// Brings the lanes in `mask` to the front, in order.
  static Shuffle to_front(const Test<T>& test) {
    const auto lanes = hn::Iota(integers, 0);
    if constexpr (Pack<T>::width > 8) {
      return {hn::Compress(lanes, hn::RebindMask(integers, test.mask))};
    } else {  // Here Highway 1.0 uses a table too, but GCC copies it to the stack for each call.
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(d, test.mask, bits.data());
      const auto packed = hn::Set(integers, lanes_in_mask[bits[0]]);
      return {hn::And(hn::Shr(packed, hn::ShiftLeft<2>(lanes)), hn::Set(integers, 7))};
    }
  }

  /// Brings the `front_count` lanes in `front` to the front, and those in `back` to the back.
  static Shuffle to_ends(const Test<T>& front, std::size_t front_count, const Test<T>& back) {
    return {hn::IfThenElse(hn::FirstN(integers, front_count), to_front(front).from,
                           hn::Reverse(integers, to_front(back).from))};
  }

  Pack<T> operator()(const T* values) const {
    return Pack<T>(hn::TableLookupLanes(Pack<T>::load(values).v, hn::IndicesFromVec(d, from)));
  }
};

}  // namespace vortica::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
