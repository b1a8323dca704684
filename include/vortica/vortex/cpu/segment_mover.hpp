#pragma once

#include <vector>

#include "vortica/vortex/backend.hpp"
#include "vortica/vortex/cpu/summation.hpp"

namespace vortica::cpu {

/// Moves the ends of the segments with the flow, which also turns and stretches them.
template <Real T>
class SegmentMover {
 public:
  Pace substep(LiveSegments& segments, const Scene& scene, const Pace& before,
               const Threads& threads) {
    sum_at_ends(segments, scene, threads);
    Spin fastest;
    for (std::size_t i = 0; i < segments.size(); ++i) {
      fastest = faster(
          fastest, spin_of(segments, i, sums_[right_end_[i] - 1].w(), sums_[right_end_[i]].w()));
    }
    const Pace pace = before.next(scene, fastest);
    if (scene.chosen_integrator() == Integrator::rk3)
      average_stages(segments, scene, pace.history.now, threads);

    const Motion move(scene, pace.history);
    for (std::size_t i = 0; i < segments.size(); ++i) {
      if (!move(segments, i, velocity_[i])) blow_up("segment", segments.id[i]);
    }
    return pace;
  }

 private:
  /// Sets `velocity_` to the induced velocities of the ends.
  void sum_at_ends(const Segments& segments, const Scene& scene, const Threads& threads) {
    sources_.assign(segments, {.model = scene.model, .R = scene.R});
    ends_.clear();
    right_end_.clear();
    for (std::size_t i = 0; i < segments.size(); ++i) {
      if (!joined(segments, i))
        ends_.emplace_back((segments.left[i] - sources_.origin()).template cast<T>());
      right_end_.push_back(ends_.size());
      ends_.emplace_back((segments.right[i] - sources_.origin()).template cast<T>());
    }
    sums_.resize(ends_.size());
    const Run all{0, ends_.size()};
    summation_.run(sources_,
                   {.points = ends_,
                    .runs = {&all, 1},
                    .origin = Vector3d::Zero(),
                    .result = sums_.front().data(),
                    .quantity = lanes::Quantity::velocity_and_spin,
                    .tolerance = scene.tolerance},
                   threads);

    velocity_.clear();
    for (const std::size_t end : right_end_) {
      velocity_.push_back({sums_[end - 1].template head<3>().template cast<double>(),
                           sums_[end].template head<3>().template cast<double>()});
    }
  }

  /// Turns `velocity_` into the mean over a sub-step of this `length`, by RK3.
  void average_stages(const Segments& segments, const Scene& scene, double length,
                      const Threads& threads) {
    probes_ = segments;
    mean_.assign(segments.size(), {});
    for (const Stage stage : rk3_stages) {
      for (std::size_t i = 0; i < segments.size(); ++i) {
        take_stage(segments, i, stage, length, velocity_[i], mean_[i], probes_);
      }
      if (stage.lookahead > 0) sum_at_ends(probes_, scene, threads);
    }
    velocity_.swap(mean_);
  }

  Sources<T> sources_;
  Summation<T> summation_;
  std::vector<Vector3<T>> ends_;
  std::vector<std::size_t> right_end_;  ///< Indices into `ends_`; the left end comes just before.
  std::vector<Eigen::Matrix<T, 4, 1>> sums_;
  std::vector<EndVelocities> velocity_;
  std::vector<EndVelocities> mean_;
  Segments probes_;
};

}  // namespace vortica::cpu
