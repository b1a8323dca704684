#pragma once

#include <cstdint>

#include "vortica/core/portable.hpp"

namespace vortica {

/// Counter-based random numbers (SplitMix64). Every element draws from a stream of its own, so the
/// result does not depend on which thread or device makes it, or in what order.
class Random {
 public:
  VORTICA_HOST_DEVICE explicit constexpr Random(std::uint64_t seed) : state_(mix(seed)) {}

  /// An independent stream for each `number`.
  [[nodiscard]] VORTICA_HOST_DEVICE constexpr Random stream(std::uint64_t number) const {
    return Random(state_ + (number + 1) * golden_ratio);
  }

  /// Evenly spread over [0, 1).
  VORTICA_HOST_DEVICE constexpr double uniform() {
    state_ += golden_ratio;
    return static_cast<double>(mix(state_) >> 11U) * 0x1p-53;
  }

 private:
  static constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;

  VORTICA_HOST_DEVICE static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace vortica
