#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "vortica/vortex/segments.hpp"

namespace vortica {

/// Links each segment to one that starts where it ends, within a millionth of its length. They take
/// the ids from `first_id`. `buoyancy` is empty for none.
inline ChainedSegments chain(const Segments& segments, std::uint64_t first_id,
                             std::span<const double> buoyancy = {}) {
  ChainedSegments chained{segments, {buoyancy.begin(), buoyancy.end()}, {}, {}};
  grow(chained, 0);
  const std::size_t count = segments.size();
  for (std::size_t i = 0; i < count; ++i) chained.previous[i] = chained.next[i] = first_id + i;
  const auto slack = [&](std::size_t i) {
    return 1e-6 * (segments.right[i] - segments.left[i]).norm();
  };
  const auto link = [&](std::size_t i, std::size_t j) {
    if (i == j || chained.previous[j] != first_id + j ||
        (segments.left[j] - segments.right[i]).norm() > slack(i)) {
      return false;
    }
    chained.next[i] = first_id + j;
    chained.previous[j] = first_id + i;
    return true;
  };

  // Most lines come in order, and close on their own start.
  for (std::size_t i = 0, start = 0; i < count; ++i) {
    if (link(i, start) || i + 1 == count || !link(i, i + 1)) start = i + 1;
  }

  // The rest are found by sorting along a direction that nothing is likely to line up across.
  const Vector3d way = Vector3d(0.5377, 0.6813, 0.4967).normalized();
  std::vector<std::pair<double, std::size_t>> starts;
  for (std::size_t j = 0; j < count; ++j) {
    if (chained.previous[j] == first_id + j) starts.emplace_back(way.dot(segments.left[j]), j);
  }
  std::ranges::sort(starts);
  for (std::size_t i = 0; i < count; ++i) {
    if (chained.next[i] != first_id + i) continue;
    const double place = way.dot(segments.right[i]);
    auto start = std::ranges::lower_bound(starts, std::pair(place - slack(i), std::size_t{0}));
    for (int tries = 0; tries < 16 && start != starts.end(); ++tries, ++start) {
      if (start->first > place + slack(i) || link(i, start->second)) break;
    }
  }
  return chained;
}

}  // namespace vortica
