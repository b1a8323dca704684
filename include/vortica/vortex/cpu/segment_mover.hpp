#pragma once

#include <vector>

#include "vortica/vortex/backend.hpp"
#include "vortica/vortex/cpu/reaction.hpp"
#include "vortica/vortex/cpu/summation.hpp"

namespace vortica::cpu {

/// Moves the ends of the segments with the flow, which also turns and stretches them.
template <Real T>
class SegmentMover {
 public:
  Pace substep(LiveSegments& segments, const Conditions& conditions, const Pace& before,
               const Threads& threads) {
    const Scene& scene = conditions.scene;
    sum_at_ends(segments, segments, conditions, threads);
    Spin fastest;
    for (std::size_t i = 0; i < segments.size(); ++i) {
      fastest = faster(fastest, spin_of(segments, i, sums_[left_end_[i]].w(), sums_[i].w()));
    }
    const Pace pace = before.next(scene, fastest);
    if (scene.chosen_integrator() == Integrator::rk3)
      average_stages(segments, conditions, pace.history.now, threads);

    const Motion move(scene, pace.history, conditions.walls.collider());
    for (std::size_t i = 0; i < segments.size(); ++i) {
      if (!move(segments, i, velocity_[i])) blow_up("segment", segments.id[i]);
    }
    return pace;
  }

 private:
  /// Sets `velocity_` to the velocities of the ends through the wind, with the segments placed
  /// `at`.
  void sum_at_ends(const Segments& at, const LiveSegments& live, const Conditions& conditions,
                   const Threads& threads) {
    sources_.assign(reaction_.sources(at, conditions),
                    {.model = conditions.scene.model, .R = conditions.scene.R}, threads);
    ends_.clear();
    left_end_.clear();
    for (const Vector3d& end : at.right)
      ends_.emplace_back((end - sources_.origin()).template cast<T>());
    for (std::size_t i = 0; i < at.size(); ++i) {
      const std::size_t before = joined_to(at, live, i);
      left_end_.push_back(before == i ? ends_.size() : before);
      if (before == i) ends_.emplace_back((at.left[i] - sources_.origin()).template cast<T>());
    }
    sums_.resize(ends_.size());
    const Run all{0, ends_.size()};
    summation_.run(sources_,
                   {.points = ends_,
                    .runs = {&all, 1},
                    .origin = Vector3d::Zero(),
                    .result = sums_.front().data(),
                    .quantity = lanes::Quantity::velocity_and_spin,
                    .tolerance = conditions.scene.tolerance},
                   threads);

    velocity_.clear();
    for (std::size_t i = 0; i < at.size(); ++i) {
      velocity_.push_back({sums_[left_end_[i]].template head<3>().template cast<double>(),
                           sums_[i].template head<3>().template cast<double>()});
      add_buoyancy(at, live, i, velocity_.back());
    }
  }

  /// Turns `velocity_` into the mean over a sub-step of this `length`, by RK3.
  void average_stages(const LiveSegments& segments, const Conditions& conditions, double length,
                      const Threads& threads) {
    probes_ = segments;
    mean_.assign(segments.size(), {});
    for (const Stage stage : rk3_stages) {
      for (std::size_t i = 0; i < segments.size(); ++i) {
        take_stage(segments, i, stage, length, velocity_[i], mean_[i], probes_);
      }
      if (stage.lookahead > 0) sum_at_ends(probes_, segments, conditions, threads);
    }
    velocity_.swap(mean_);
  }

  Sources<T> sources_;
  Summation<T> summation_;
  std::vector<Vector3<T>> ends_;
  std::vector<std::size_t> left_end_;  ///< Indices into `ends_`, which starts with the right ones.
  std::vector<Eigen::Matrix<T, 4, 1>> sums_;
  std::vector<EndVelocities> velocity_;
  std::vector<EndVelocities> mean_;
  Segments probes_;
  Reaction reaction_;
};

}  // namespace vortica::cpu
