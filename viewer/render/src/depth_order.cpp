#include "depth_order.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

namespace vortica::render {

std::span<const std::uint32_t> DepthOrder::sort(std::span<const Disc> discs, const Vector3f& eye,
                                                const Threads& threads) {
  constexpr std::size_t most_parts = 8;
  constexpr std::uint32_t most_keys = 8192;
  if (discs.empty()) return {};
  const std::size_t part_size = std::max<std::size_t>(discs.size() / most_parts + 1, 32768);
  const std::size_t parts = (discs.size() - 1) / part_size + 1;
  keys_.resize(discs.size());
  order_.resize(discs.size());

  std::array<std::uint32_t, most_parts> lows{};
  std::array<std::uint32_t, most_parts> highs{};
  threads.for_pieces(discs.size(), part_size, [&](std::size_t begin, std::size_t end) {
    const std::array from{eye.x(), eye.y(), eye.z()};
    std::uint32_t* const keys = keys_.data();
    std::int32_t low = std::numeric_limits<std::int32_t>::max();  // Signed numbers compare in SIMD.
    std::int32_t high = 0;
    for (std::size_t i = begin; i < end; ++i) {
      float square = 0;
      for (std::size_t axis = 0; axis < 3; ++axis) {
        const float gap = discs[i].position.data()[axis] - from[axis];
        square += gap * gap;
      }
      const auto key = std::bit_cast<std::int32_t>(std::abs(square));
      keys[i] = static_cast<std::uint32_t>(key);
      low = std::min(low, key);
      high = std::max(high, key);
    }
    lows[begin / part_size] = static_cast<std::uint32_t>(low);
    highs[begin / part_size] = static_cast<std::uint32_t>(high);
  });
  const std::uint32_t farthest = std::ranges::max(highs);
  const std::uint32_t range = farthest - std::ranges::min(std::span(lows).first(parts));
  const auto shift = static_cast<unsigned>(std::bit_width(range / most_keys));
  const std::size_t key_count = (range >> shift) + 1;

  places_.assign(parts * key_count, 0);
  const auto for_each_disc = [&](const auto& use) {
    threads.for_pieces(discs.size(), part_size, [&](std::size_t begin, std::size_t end) {
      std::uint32_t* const places = &places_[begin / part_size * key_count];
      const std::uint32_t* const keys = keys_.data();
      for (std::size_t i = begin, far = farthest, bits = shift; i < end; ++i)
        use(places[(far - keys[i]) >> bits], i);
    });
  };
  for_each_disc([](std::uint32_t& count, std::size_t /*i*/) { ++count; });
  std::uint32_t total = 0;
  for (std::size_t key = 0; key < key_count; ++key) {
    for (std::size_t part = 0; part < parts; ++part)
      total += std::exchange(places_[part * key_count + key], total);
  }
  for_each_disc([order = order_.data()](std::uint32_t& place, std::size_t i) {
    order[place++] = static_cast<std::uint32_t>(i);
  });
  return order_;
}

}  // namespace vortica::render
