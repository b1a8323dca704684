#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "vortica/vortex/backend.hpp"
#include "vortica/vortex/cpu/neighbours.hpp"
#include "vortica/vortex/diffusion.hpp"

namespace vortica::cpu {

/// Particle strength exchange over a step (see diffusion.hpp), always in `double`.
class StrengthExchange {
 public:
  void advance(LiveSegments& segments, const Scene& scene, double dt, const Threads& threads) {
    if (segments.size() < 2) return;
    const double width = scene.pse_width ? *scene.pse_width : mean_core_radius(segments);
    arrange(segments, width, threads);
    if (blobs_.empty()) return;

    sum_weights(threads);  // The weights are (s, 1), and then (s, share).
    for (std::size_t i = 0; i < blobs_.size(); ++i) blobs_[i].weight[3] = 1 / sums_.rows()[3][i];
    sum_weights(threads);

    const double rate = 4 * scene.viscosity * dt / (width * width);
    const int substeps =
        exchange_substeps(rate, std::ranges::max(std::span(sums_.rows()[3], blobs_.size())));
    for (int substep = 0; substep < substeps; ++substep) {
      if (substep > 0) sum_weights(threads);
      exchange(rate / substeps);
    }

    for (std::size_t i = 0; i < blobs_.size(); ++i) {
      const std::size_t owner = points_[i].owner;
      take_strength(Vector3d(blobs_[i].weight.data()), segments.left[owner], segments.right[owner],
                    segments.circulation[owner]);
    }
  }

 private:
  static double mean_core_radius(const Segments& segments) {
    const double sum =
        std::accumulate(segments.core_radius.begin(), segments.core_radius.end(), 0.0);
    return default_exchange_width(sum, segments.size());
  }

  /// Lengths from here on are in widths. A segment of no length cannot hold strength, and sits out.
  void arrange(const Segments& segments, double width, const Threads& threads) {
    points_.clear();
    for (std::size_t i = 0; i < segments.size(); ++i) {
      if (segments.left[i] == segments.right[i]) continue;
      points_.push_back({(segments.left[i] + segments.right[i]) / (2 * width), i});
    }
    neighbours_.arrange(points_, threads);

    blobs_.clear();
    centres_.reshape(3, points_.size());
    sums_.reshape(4, points_.size());
    for (const auto& [centre, owner] : points_) {
      const Vector3d s =
          segments.circulation[owner] * (segments.right[owner] - segments.left[owner]);
      for (std::size_t c = 0; c < 3; ++c) centres_.rows()[c][blobs_.size()] = centre.data()[c];
      blobs_.push_back({lanes::to_triple<double>(centre), {s.x(), s.y(), s.z(), 1}});
    }
    if (!points_.empty()) fill_padding(centres_.rows(), points_.size());
  }

  void sum_weights(const Threads& threads) {
    const auto sum_gaussians = simd<double>().sum_gaussians;
    threads.for_pieces(neighbours_.group_count(), 16, [&](std::size_t begin, std::size_t end) {
      std::vector<std::uint32_t> near;
      for (std::size_t group = begin; group < end; ++group) {
        // The kernel applies the cut-off itself. The margin makes sure that i sees j if j sees i.
        neighbours_.find(group, exchange_cutoff * (1 + 1e-9), near);
        const Run run = neighbours_.members(group);
        sum_gaussians(blobs_.data(), near, exchange_cutoff, centres_.rows().from(run.begin),
                      run.size(), sums_.rows().from(run.begin));
      }
    });
  }

  void exchange(double rate) {
    const Rows<double> sums = sums_.rows();
    for (std::size_t i = 0; i < blobs_.size(); ++i) {
      auto strength = Vector3d::Map(blobs_[i].weight.data());
      strength = exchange_strength(strength, blobs_[i].weight[3],
                                   {sums[0][i], sums[1][i], sums[2][i]}, sums[3][i], rate);
    }
  }

  std::vector<Neighbours::Point> points_;
  Neighbours neighbours_;
  std::vector<Blob<double>> blobs_;
  RowBuffer<double> centres_;
  RowBuffer<double> sums_;
};

}  // namespace vortica::cpu
