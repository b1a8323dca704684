#pragma once

#include <bit>
#include <cmath>
#include <cstring>

#include "pair_sum.hpp"
#include "vortica/core/random.hpp"
#include "vortica/vortex/tolerance.hpp"

namespace vortica::device {

/// The exact sum at a sample of the points. It gives the scale that the tolerance is relative to,
/// and afterwards the error that the fast sum really made.
template <Real T>
struct SpotCheck {
  static constexpr std::size_t size = 1024;

  lanes::Quantity quantity;
  std::size_t point_count;  ///< At least `size`.
  std::span<T> exact;
  double high_value = 0;  ///< Few points exceed it.
  /// The RMS value, on the low side: a sample that happens to hit rare spikes would overstate it,
  /// so none counts for more than `high_value`.
  double scale = 0;

  /// One point at random from each of equal stretches.
  [[nodiscard]] VORTICA_HOST_DEVICE std::size_t point(std::size_t slot) const {
    const std::size_t stretch = point_count / size;
    const double share = Random(point_count).stream(slot).uniform();
    return slot * point_count / size +
           static_cast<std::size_t>(share * static_cast<double>(stretch));
  }

  /// The squared distance from an exact value to that in `values`, or to zero if there are none.
  [[nodiscard]] VORTICA_HOST_DEVICE double distance2(std::size_t slot,
                                                     std::span<const T> values = {}) const {
    const std::size_t components = lanes::component_count(quantity);
    double sum = 0;
    for (std::size_t c = 0; c < lanes::checked_count(quantity); ++c) {
      const double miss = double{exact[slot * components + c]} -
                          (values.empty() ? 0 : values[point(slot) * components + c]);
      sum += miss * miss;
    }
    return sum;
  }

  /// The error of `values` at all the points, relative to the scale.
  double error_bound(Gpu& gpu, std::span<const T> values) const {
    const SpotCheck check = *this;
    const auto miss2 = [=] VORTICA_HOST_DEVICE(Index slot) -> double {
      return check.distance2(slot, values);
    };
    return sampled_error_bound(std::sqrt(reduce(gpu, size, 0.0, miss2, Sum()) / size) / scale,
                               size);
  }
};

/// In scratch memory.
template <Real T>
SpotCheck<T> take_sample(Gpu& gpu, const Sources<T>& sources, lanes::Quantity quantity,
                         std::span<const Vector3<T>> points) {
  constexpr std::size_t size = SpotCheck<T>::size;
  SpotCheck<T> check{quantity, points.size(),
                     gpu.scratch<T>(size * lanes::component_count(quantity))};
  const auto frame = gpu.frame();
  const std::span<Vector3<T>> sample = gpu.scratch<Vector3<T>>(size);
  for_each(gpu, size,
           [=] VORTICA_HOST_DEVICE(std::size_t slot) { sample[slot] = points[check.point(slot)]; });
  sum_pairs<T>(gpu, sources, quantity, {}, sample, check.exact);

  // The bits of positive numbers are in the same order as the numbers.
  const std::span<std::uint64_t> squares = gpu.scratch<std::uint64_t>(size);
  const std::span<Index> ranking = gpu.scratch<Index>(size);
  for_each(gpu, size, [=] VORTICA_HOST_DEVICE(std::size_t slot) {
    const double square = check.distance2(slot);
    std::memcpy(&squares[slot], &square, sizeof square);
    ranking[slot] = static_cast<Index>(slot);
  });
  sort_by_key(gpu, squares, ranking);
  constexpr std::size_t spikes = 12;
  const auto high2 = std::bit_cast<double>(gpu.read(squares, size - spikes));
  const auto capped = [=] VORTICA_HOST_DEVICE(Index slot) -> double {
    return lanes::lesser(check.distance2(slot), high2);
  };
  check.high_value = std::sqrt(high2);
  check.scale = std::sqrt(reduce(gpu, size, 0.0, capped, Sum()) / size);
  return check;
}

}  // namespace vortica::device
