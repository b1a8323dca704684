#pragma once

#include <array>
#include <cstdint>

#include "algorithms.hpp"

namespace vortica::device {

inline constexpr unsigned hilbert_bits = 21;

/// How far along Hilbert's curve a cell lies, by Skilling's method ("Programming the Hilbert
/// curve", 2004).
VORTICA_HOST_DEVICE inline std::uint64_t hilbert_key(std::array<std::uint32_t, 3> cell) {
  std::uint64_t gray = 0;
  for (std::uint32_t bit = 1U << (hilbert_bits - 1); bit > 0; bit >>= 1U) {
    const std::uint32_t finer = bit - 1;
    for (std::uint32_t& axis : cell) {  // Each bit reflects or swaps the finer bits.
      const bool high = (axis & bit) != 0;
      const std::uint32_t differing = high ? 0 : (cell[0] ^ axis) & finer;
      cell[0] ^= high ? finer : differing;
      axis ^= differing;
      gray = 2 * gray + static_cast<std::uint64_t>(high);
    }
  }
  for (unsigned shift = 1; shift < 64; shift *= 2) gray ^= gray >> shift;
  return gray;
}

/// Orders `chosen`, which are indices into `points`, so that every stretch of them is compact.
template <Real T>
void sort_along_curve(Gpu& gpu, std::span<const Vector3<T>> points, std::span<Index> chosen) {
  const Bounds<T> bounds =
      enclose_all<T>(gpu, chosen.size(), [=] VORTICA_HOST_DEVICE(Index i) -> Extent<T> {
        return Extent<T>::of(Bounds<T>(points[chosen[i]]));
      });
  const T side = std::max(bounds.sizes().maxCoeff(), std::sqrt(std::numeric_limits<T>::min()));
  const T scale = static_cast<T>((1U << hilbert_bits) - 1) / side;

  const auto frame = gpu.frame();
  const std::span<std::uint64_t> keys = gpu.scratch<std::uint64_t>(chosen.size());
  for_each(gpu, chosen.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
    const Vector3<std::uint32_t> cell =
        (scale * (points[chosen[i]] - bounds.min())).template cast<std::uint32_t>();
    keys[i] = hilbert_key({cell.x(), cell.y(), cell.z()});
  });
  sort_by_key(gpu, keys, chosen);
}

}  // namespace vortica::device
