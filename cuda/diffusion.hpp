#pragma once

// Viscosity (see vortex/diffusion.hpp), always in `double`. In PSE, lengths are in widths.

#include <thrust/binary_search.h>

#include <array>

#include "table.hpp"

namespace vortica::device {

/// Cubic cells as wide as the cut-off, so that a segment exchanges only with the 27 around it.
struct Cell {
  std::array<std::uint64_t, 3> place;

  VORTICA_HOST_DEVICE explicit Cell(const Vector3d& point) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const double whole = std::floor(point.data()[axis] / exchange_cutoff);
      place[axis] = static_cast<std::uint64_t>(
          static_cast<std::int64_t>(std::fmax(-0x1p62, std::fmin(whole, 0x1p62))));
    }
  }

  /// Of the cell that lies `x - 1`, `y - 1` and `z - 1` on. Cells far apart may share a key, which
  /// the cut-off makes harmless.
  [[nodiscard]] VORTICA_HOST_DEVICE std::uint64_t key(std::size_t x = 1, std::size_t y = 1,
                                                      std::size_t z = 1) const {
    constexpr std::uint64_t size = 1U << 21U;
    return ((place[2] + z - 1) % size * size + (place[1] + y - 1) % size) * size +
           (place[0] + x - 1) % size;
  }
};

/// The segments in the order of their cells.
struct Exchange {
  /// The threads that share a segment's neighbours: one for each row of three cells.
  static constexpr std::size_t rows = 9;

  struct Weights {
    Vector3d strength;
    double share;
  };

  std::span<std::uint64_t> keys;
  std::span<Index> owners;
  std::span<Vector3d> centres;
  std::span<Weights> weights;
  std::span<Weights> row_sums;

  [[nodiscard]] VORTICA_HOST_DEVICE std::size_t size() const { return keys.size(); }

  VORTICA_HOST_DEVICE void sum_row(std::size_t thread) const {
    const std::size_t row = thread / size();
    const Vector3d& centre = centres[thread % size()];
    const Cell cell(centre);
    Weights total{Vector3d(0, 0, 0), 0};
    for (std::size_t x = 0; x < 3; ++x) {
      const std::uint64_t key = cell.key(x, row % 3, row / 3);
      auto j = static_cast<std::size_t>(
          thrust::lower_bound(thrust::seq, keys.data(), keys.data() + size(), key) - keys.data());
      for (; j < size() && keys[j] == key; ++j) {
        const double distance2 = (centres[j] - centre).squaredNorm();
        if (!(distance2 < exchange_cutoff * exchange_cutoff)) continue;
        const double gaussian = lanes::exchange_kernel(distance2, double{exchange_cutoff});
        total.strength += gaussian * weights[j].strength;
        total.share += gaussian * weights[j].share;
      }
    }
    row_sums[thread] = total;
  }

  /// The neighbours' weights, each times G.
  [[nodiscard]] VORTICA_HOST_DEVICE Weights sum(std::size_t i) const {
    Weights total{Vector3d(0, 0, 0), 0};
    for (std::size_t row = 0; row < rows; ++row) {
      total.strength += row_sums[row * size() + i].strength;
      total.share += row_sums[row * size() + i].share;
    }
    return total;
  }
};

/// In scratch memory, with shares of 1. A segment of no length cannot hold strength, and has none.
inline Exchange arrange_exchange(Gpu& gpu, const SegmentTable<Span>& segments, double width) {
  const std::size_t count = segments.size();
  const Exchange exchange{gpu.scratch<std::uint64_t>(count), gpu.scratch<Index>(count),
                          gpu.scratch<Vector3d>(count), gpu.scratch<Exchange::Weights>(count),
                          gpu.scratch<Exchange::Weights>(Exchange::rows * count)};
  for_each(gpu, count, [=] VORTICA_HOST_DEVICE(std::size_t i) {
    exchange.keys[i] = Cell((segments.left[i] + segments.right[i]) / (2 * width)).key();
    exchange.owners[i] = static_cast<Index>(i);
  });
  sort_by_key(gpu, exchange.keys, exchange.owners);
  for_each(gpu, count, [=] VORTICA_HOST_DEVICE(std::size_t i) {
    const Vector3d& left = segments.left[exchange.owners[i]];
    const Vector3d& right = segments.right[exchange.owners[i]];
    exchange.centres[i] = (left + right) / (2 * width);
    exchange.weights[i] = {segments.circulation[exchange.owners[i]] * (right - left),
                           left == right ? 0.0 : 1.0};
  });
  return exchange;
}

inline void sum_neighbours(Gpu& gpu, const Exchange& exchange) {
  for_each(gpu, exchange.row_sums.size(),
           [=] VORTICA_HOST_DEVICE(std::size_t thread) { exchange.sum_row(thread); });
}

inline double mean_core_radius(Gpu& gpu, std::span<const double> radii) {
  const auto radius = [=] VORTICA_HOST_DEVICE(Index i) -> double { return radii[i]; };
  return default_exchange_width(reduce(gpu, radii.size(), 0.0, radius, Sum()), radii.size());
}

inline void exchange_strengths(Gpu& gpu, const SegmentTable<Span>& segments, const Scene& scene,
                               double dt) {
  if (segments.size() < 2) return;
  const double width =
      scene.pse_width ? *scene.pse_width : mean_core_radius(gpu, segments.core_radius);
  const Exchange exchange = arrange_exchange(gpu, segments, width);
  sum_neighbours(gpu, exchange);
  for_each(gpu, exchange.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
    if (exchange.weights[i].share > 0) exchange.weights[i].share = 1 / exchange.sum(i).share;
  });
  sum_neighbours(gpu, exchange);

  const auto shared = [=] VORTICA_HOST_DEVICE(Index i) -> double {
    return exchange.weights[i].share > 0 ? exchange.sum(i).share : 0;
  };
  const double rate = 4 * scene.viscosity * dt / (width * width);
  const int substeps =
      exchange_substeps(rate, reduce(gpu, exchange.size(), 0.0, shared, Largest()));
  for (int substep = 0; substep < substeps; ++substep) {
    if (substep > 0) sum_neighbours(gpu, exchange);
    for_each(gpu, exchange.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
      Exchange::Weights& own = exchange.weights[i];
      const Exchange::Weights sum = exchange.sum(i);
      own.strength =
          exchange_strength(own.strength, own.share, sum.strength, sum.share, rate / substeps);
    });
  }
  for_each(gpu, exchange.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
    if (!(exchange.weights[i].share > 0)) return;
    const Index owner = exchange.owners[i];
    take_strength(exchange.weights[i].strength, segments.left[owner], segments.right[owner],
                  segments.circulation[owner]);
  });
}

inline void spread_cores(Gpu& gpu, std::span<double> radii, double viscosity, double dt) {
  for_each(gpu, radii.size(), [=] VORTICA_HOST_DEVICE(std::size_t i) {
    radii[i] = spread_core(radii[i], viscosity, dt);
  });
}

}  // namespace vortica::device
