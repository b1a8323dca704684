#pragma once

// What the clips are made of. Waves add and multiply sample by sample.

#include <Eigen/Core>
#include <cmath>
#include <numbers>

#include "clip.hpp"
#include "vortica/core/random.hpp"

namespace vortica::drill {

using Wave = Eigen::ArrayXd;

/// The moments of one clip. Times are in s, and frequencies in Hz. A wave joins up with its own
/// start if it makes a whole number of cycles; noise always does.
class Timeline {
 public:
  explicit Timeline(double seconds) : time_(std::lround(seconds * sample_rate)) {
    for (Eigen::Index i = 0; i < time_.size(); ++i) time_[i] = static_cast<double>(i) / sample_rate;
  }

  [[nodiscard]] Wave silence() const { return Wave::Zero(time_.size()); }

  /// `waver` is added to its phase, in radians.
  [[nodiscard]] Wave tone(double frequency, const Wave& waver) const {
    return (radians_per_cycle * frequency * time_ + waver).sin();
  }
  [[nodiscard]] Wave tone(double frequency) const { return tone(frequency, silence()); }

  /// From 0 to 1 and back; the sharper, the briefer its peaks.
  [[nodiscard]] Wave throb(double frequency, double sharpness) const {
    return (0.5 + 0.5 * tone(frequency)).pow(sharpness);
  }

  /// White noise through a resonator, with a mean square of 1. `width` is in units of `middle`.
  [[nodiscard]] Wave noise(double middle, double width) const {
    const double kept = std::exp(-std::numbers::pi * width * middle / sample_rate);
    const double pull = 2 * kept * std::cos(radians_per_cycle * middle / sample_rate);
    Wave wave = silence();
    double last = 0;
    double before = 0;
    // The second round starts as the first ended, and so ends as it starts.
    for (int round = 0; round < 2; ++round) {
      Random random(static_cast<std::uint64_t>(middle));
      for (double& sample : wave) {
        const double next = random.uniform() - 0.5 + pull * last - kept * kept * before;
        sample = next - before;
        before = last;
        last = next;
      }
    }
    return wave / std::sqrt(wave.square().mean());
  }

  /// 1 between the two times, but for a `ramp` inside each, and else 0.
  [[nodiscard]] Wave gate(double from, double to, double ramp) const {
    return ((time_ - from).min(to - time_) / ramp).max(0).min(1);
  }

  /// It leaps to 1, and falls by e in `decay`.
  [[nodiscard]] Wave blow(double at, double decay) const {
    return gate(at, time_.maxCoeff(), 0.001) * ((at - time_).min(0) / decay).exp();
  }

  /// Struck metal: the first three modes of a free bar, and the knock itself.
  [[nodiscard]] Wave clank(double at, double frequency, double decay) const {
    return blow(at, decay) * tone(frequency) + 0.6 * blow(at, decay / 2) * tone(2.756 * frequency) +
           0.4 * blow(at, decay / 3) * tone(5.404 * frequency) +
           0.5 * blow(at, 0.005) * noise(3 * frequency, 1);
  }

 private:
  static constexpr double radians_per_cycle = 2 * std::numbers::pi;

  Wave time_;
};

/// Squares a tone off, as a reed or a diaphragm does.
inline Wave brassy(const Wave& tone) { return (2.5 * tone + 0.4).tanh() - 0.11; }

}  // namespace vortica::drill
