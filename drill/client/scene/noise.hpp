#pragma once

#include <algorithm>

#include "patterns.hpp"
#include "vortica/core/random.hpp"

namespace vortica::drill {

inline constexpr std::size_t row_length = layer_size;

/// 0 at `from`, 1 at `to`, and smooth between.
inline double ramp(double from, double to, double x) {
  const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

/// Value noise about 0, with a spread of about 1.
class Noise {
 public:
  /// The coarsest of its octaves has this many cells across and up.
  Noise(std::uint64_t seed, std::size_t across, std::size_t up, int octaves,
        double roughness = 0.55)
      : values_(row_length * row_length) {
    Random random(seed);
    for (double size = 3.4; octaves-- > 0; size *= roughness, across *= 2, up *= 2)
      add_octave(random, std::min(across, row_length), std::min(up, row_length), size);
  }

  double operator()(std::size_t x, std::size_t y) const {
    return values_[y % row_length * row_length + x % row_length];
  }

 private:
  void add_octave(Random& random, std::size_t across, std::size_t up, double size) {
    std::vector<float> rows(up * row_length);
    std::vector<double> knots(across);
    const auto between = [](std::size_t at, std::size_t cells) {
      const std::size_t cell = at * cells / row_length;
      return std::tuple(cell, (cell + 1) % cells,
                        ramp(0, row_length, static_cast<double>(at * cells % row_length)));
    };
    for (std::size_t row = 0; row < up; ++row) {
      for (double& knot : knots) knot = size * (random.uniform() - 0.5);
      for (std::size_t x = 0; x < row_length; ++x) {
        const auto [left, right, share] = between(x, across);
        rows[row * row_length + x] =
            static_cast<float>(knots[left] + share * (knots[right] - knots[left]));
      }
    }
    for (std::size_t y = 0; y < row_length; ++y) {
      const auto [low, high, share] = between(y, up);
      const auto t = static_cast<float>(share);
      for (std::size_t x = 0; x < row_length; ++x)
        values_[y * row_length + x] +=
            (1 - t) * rows[low * row_length + x] + t * rows[high * row_length + x];
    }
  }

  std::vector<float> values_;
};

}  // namespace vortica::drill
