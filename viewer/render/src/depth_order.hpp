#pragma once

#include "cloud.hpp"

namespace vortica::render {

/// Orders discs by their distance from an eye, which holds whichever way the eye looks.
///
/// It is one pass of a counting sort. The keys are the leading bits of the squared distance, and so
/// nearly its logarithm: near discs are told apart as finely, for their size in the picture, as far
/// ones, and a stray costs little. Discs with the same key keep their order.
class DepthOrder {
 public:
  /// Indices, from the farthest to the nearest.
  std::span<const std::uint32_t> sort(std::span<const Disc> discs, const Vector3f& eye,
                                      const Threads& threads);

 private:
  std::vector<std::uint32_t> keys_;
  std::vector<std::uint32_t> places_;  ///< For each part of the discs, where each key goes next.
  std::vector<std::uint32_t> order_;
};

}  // namespace vortica::render
