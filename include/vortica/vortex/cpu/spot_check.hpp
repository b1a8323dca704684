#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <vector>

#include "vortica/core/random.hpp"
#include "vortica/core/threads.hpp"
#include "vortica/vortex/cpu/local_field.hpp"

namespace vortica::cpu {

/// The exact sum at a sample of the points. It gives the scale that the tolerance is relative to,
/// and afterwards the error that the fast sum really made.
///
/// The sample comes in rounds, each spread over all the points. Rounds after the first are summed
/// only while the verdict is in doubt.
template <Real T>
class SpotCheck {
 public:
  /// Marks the tag of a sampled point, so that it is known again after sorting.
  static constexpr std::size_t flag = std::size_t{1} << 31U;

  static constexpr std::size_t round_size = 128;
  static constexpr std::size_t most_rounds = 8;

  /// `count` must be at least `round_size`.
  SpotCheck(const LocalField<T>& exact, Rows<T> points, std::size_t count, const Threads& threads)
      : field_(exact),
        threads_(threads),
        columns_(round_size *
                 std::bit_floor(std::clamp<std::size_t>(count / 2048, 1, most_rounds))),
        tags_(columns_.size()) {
    // One point at random from each of equal stretches, which the rounds share at random.
    Random random(count);
    const auto below = [&](std::size_t end) {
      return static_cast<std::size_t>(random.uniform() * static_cast<double>(end));
    };
    const std::size_t rounds = size() / round_size;
    for (std::size_t i = 0; i < round_size; ++i) {
      const std::size_t turn = below(rounds);
      for (std::size_t round = 0; round < rounds; ++round) {
        const std::size_t stretch = i * rounds + ((round + turn) & (rounds - 1));
        columns_[round * round_size + i] = stretch * count / size() + below(count / size());
      }
    }
    for (std::size_t slot = 0; slot < size(); ++slot) {
      for (std::size_t c = 0; c < 3; ++c) points_.rows()[c][slot] = points[c][columns_[slot]];
      tags_[slot] = points[point_tag_row][columns_[slot]];
    }
    sum_up_to(round_size);
  }

  /// The RMS value, on the low side: a sample that happens to hit rare spikes would overstate it,
  /// so none counts for more than `high_value()`.
  [[nodiscard]] double scale() const {
    const double high2 = square(high_value());
    double sum = 0;
    for (const double value2 : squares_) sum += std::min(value2, high2);
    return std::sqrt(sum / static_cast<double>(summed()));
  }

  /// The mean square of the values over the square of their mean: 1 if they are all of one size.
  [[nodiscard]] double unevenness() const {
    const double spike2 = 2 * square(high_value());
    double sum = 0;
    double sum2 = 0;
    for (const double value2 : squares_) {
      sum += std::sqrt(std::min(value2, spike2));
      sum2 += std::min(value2, spike2);
    }
    return sum > 0 ? sum2 * static_cast<double>(summed()) / square(sum) : 1;
  }

  /// A value that few points exceed.
  [[nodiscard]] double high_value() const { return std::sqrt(squares_[summed() - 6]); }

  void flag_sample(Rows<T> points) const {
    for (std::size_t slot = 0; slot < size(); ++slot) {
      points[point_tag_row][columns_[slot]] = to_tag<T>(slot | flag);
    }
  }

  /// Notes the values of the flagged points, and restores their tags. Safe on many threads.
  void record(T* tags, Rows<T> values, std::size_t count) {
    for (std::size_t first = 0; first < count; first += widest_register) {
      const std::size_t end = std::min(first + widest_register, count);
      if (end - first == widest_register && !any_flag(tags + first)) continue;
      for (std::size_t i = first; i < end; ++i) {
        if ((from_tag(tags[i]) & flag) == 0) continue;
        const std::size_t slot = from_tag(tags[i]) & ~flag;
        tags[i] = tags_[slot];
        for (std::size_t c = 0; c < checked_; ++c) fast_.rows()[c][slot] = values[c][i];
      }
    }
  }

  /// The relative error of the recorded values, raised by what a sample of this size could miss.
  double error_bound(double tolerance) {
    for (std::size_t count = summed();; count *= 2) {
      sum_up_to(count);
      double sum = 0;
      for (std::size_t c = 0; c < checked_; ++c) {
        for (std::size_t slot = 0; slot < count; ++slot) {
          sum += square(fast_.rows()[c][slot] - exact_.rows()[c][slot]);
        }
      }
      const double error = std::sqrt(sum / static_cast<double>(count)) / scale();
      const double bound = sampled_error_bound(error, count);
      if (bound <= tolerance || error > tolerance || count == size()) return bound;
    }
  }

 private:
  static double square(double value) { return value * value; }

  static bool any_flag(const T* tags) {
    Tag<T> any = 0;
    for (std::size_t i = 0; i < widest_register; ++i) any |= std::bit_cast<Tag<T>>(tags[i]);
    return (any & flag) != 0;
  }

  [[nodiscard]] std::size_t size() const { return columns_.size(); }
  [[nodiscard]] std::size_t summed() const { return squares_.size(); }

  void sum_up_to(std::size_t count) {
    const std::size_t first = summed();
    const std::size_t piece = field_.near.size() < 512 ? block_size : 2 * widest_register;
    threads_.for_pieces(count - first, piece, [&](std::size_t begin, std::size_t end) {
      field_(points_.rows().from(first + begin), end - begin, exact_.rows().from(first + begin));
    });
    squares_.resize(count);
    for (std::size_t c = 0; c < checked_; ++c) {
      for (std::size_t slot = first; slot < count; ++slot) {
        squares_[slot] += square(exact_.rows()[c][slot]);
      }
    }
    if (count > first) std::ranges::sort(squares_);
  }

  LocalField<T> field_;
  const Threads& threads_;
  std::size_t checked_ = lanes::checked_count(field_.quantity);
  std::vector<std::size_t> columns_;
  std::vector<T> tags_;
  RowBuffer<T> points_{3, size()};
  RowBuffer<T> exact_{most_components, size()};
  RowBuffer<T> fast_{checked_, size()};
  std::vector<double> squares_;  ///< Of the exact values so far, in rising order.
};

}  // namespace vortica::cpu
