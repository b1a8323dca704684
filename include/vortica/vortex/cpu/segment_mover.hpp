#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "vortica/vortex/backend.hpp"
#include "vortica/vortex/cpu/summation.hpp"
#include "vortica/vortex/stretching.hpp"

namespace vortica::cpu {

/// Moves the ends of the segments with the flow, which also turns and stretches them.
template <Real T>
class SegmentMover {
 public:
  /// Returns the number of sub-steps.
  int advance(LiveSegments& segments, const Scene& scene, const Threads& threads) {
    int substeps = 0;
    for (double remaining = scene.dt; remaining > 0 && segments.size() > 0; ++substeps) {
      const Spin spin = sum_at_ends(segments, scene, threads);
      const double count = substeps_needed(scene, remaining, spin.rate);
      if (substeps + count > most_substeps) refuse_substeps(segments, spin, substeps + count);
      history_ = {.now = remaining / count, .last = history_.now, .older = history_.last};
      remaining -= history_.now;

      if (scene.chosen_integrator() == Integrator::adams_bashforth) extrapolate(segments);
      if (scene.chosen_integrator() == Integrator::rk3) average_stages(segments, scene, threads);
      move(segments, scene);
    }
    return substeps;
  }

  [[nodiscard]] StepHistory history() const { return history_; }
  void restore(StepHistory history) { history_ = history; }

 private:
  /// The segment whose ends are turned fastest.
  struct Spin {
    double rate = 0;  ///< rad/s
    std::size_t segment = 0;
  };

  /// Sets `velocity_` to the induced velocities of the ends.
  Spin sum_at_ends(const Segments& segments, const Scene& scene, const Threads& threads) {
    sources_.assign(segments, {.model = scene.model, .R = scene.R});
    const auto joined = [&](std::size_t i) {
      return i > 0 && segments.left[i] == segments.right[i - 1];
    };
    ends_.clear();
    for (std::size_t i = 0; i < segments.size(); ++i) {
      if (!joined(i)) ends_.emplace_back((segments.left[i] - sources_.origin()).template cast<T>());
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

    velocity_.resize(segments.size());
    Spin fastest;
    for (std::size_t i = 0, end = 0; i < segments.size(); ++i, ++end) {
      if (!joined(i)) ++end;
      const auto& left = sums_[end - 1];
      const auto& right = sums_[end];
      velocity_[i] = {left.template head<3>().template cast<double>(),
                      right.template head<3>().template cast<double>()};
      const auto rate = std::max<double>({left.w(), right.w(), own_spin(segments, i)});
      if (rate > fastest.rate) fastest = {rate, i};
    }
    return fastest;
  }

  /// How fast an endless line of this segment turns its axis. Its own ends may feel less.
  static double own_spin(const Segments& segments, std::size_t i) {
    const double core2 = segments.core_radius[i] * segments.core_radius[i];
    return core2 > 0 ? std::abs(segments.circulation[i]) / (2 * std::numbers::pi * core2) : 0;
  }

  /// Three-step Adams-Bashforth is stable up to 0.72 rad a step; this allows 0.5. For a lone line
  /// that is dt circulation / (pi d²) sub-steps. The paper takes none.
  [[nodiscard]] double substeps_needed(const Scene& scene, double time, double spin) const {
    if (scene.model == Model::paper) return 1;
    // Extrapolating far beyond the last sub-step would magnify its errors.
    const double rate = std::max(2 * spin, history_.now > 0 ? 1 / (2.5 * history_.now) : 0);
    return std::max(1.0, std::ceil(time * rate));
  }

  [[noreturn]] static void refuse_substeps(const LiveSegments& segments, Spin spin, double count) {
    throw RunError("segment " + std::to_string(segments.id[spin.segment]) + " spins at " +
                   to_text(spin.rate) + " rad/s, which needs " + to_text(count) +
                   " sub-steps where " + std::to_string(most_substeps) +
                   " are allowed; try a smaller dt or a larger core radius");
  }

  /// Turns `velocity_` into the mean over the sub-step, by Adams-Bashforth.
  void extrapolate(LiveSegments& segments) {
    for (std::size_t i = 0; i < segments.size(); ++i) {
      const EndVelocities now = velocity_[i];
      const EndVelocities last = std::exchange(segments.last_velocity[i], now);
      const EndVelocities older = std::exchange(segments.older_velocity[i], last);
      const int remembered = segments.remembered[i];
      segments.remembered[i] = static_cast<std::uint8_t>(std::min(remembered + 1, 2));
      velocity_[i] = {adams_bashforth(now.left, last.left, older.left, remembered, history_),
                      adams_bashforth(now.right, last.right, older.right, remembered, history_)};
    }
  }

  /// Turns `velocity_` into the mean over the sub-step, by RK3.
  void average_stages(const Segments& segments, const Scene& scene, const Threads& threads) {
    probe_ = segments;
    mean_.assign(segments.size(), {});
    for (const Stage stage : rk3_stages) {
      for (std::size_t i = 0; i < segments.size(); ++i) {
        mean_[i].left += stage.weight * velocity_[i].left;
        mean_[i].right += stage.weight * velocity_[i].right;
        probe_.left[i] = segments.left[i] + stage.lookahead * history_.now * velocity_[i].left;
        probe_.right[i] = segments.right[i] + stage.lookahead * history_.now * velocity_[i].right;
      }
      if (stage.lookahead > 0) sum_at_ends(probe_, scene, threads);
    }
    velocity_.swap(mean_);
  }

  void move(LiveSegments& segments, const Scene& scene) const {
    const bool paper = scene.model == Model::paper;
    const double time = paper ? scene.alpha * history_.now : history_.now;  // Equations 6 and 7.
    for (std::size_t i = 0; i < segments.size(); ++i) {
      Vector3d& left = segments.left[i];
      Vector3d& right = segments.right[i];
      const double old_length = (right - left).norm();
      left += time * (velocity_[i].left + scene.wind);
      right += time * (velocity_[i].right + scene.wind);
      if (!paper) {
        weight_growth(left, right, old_length, scene.stretch_limit * segments.birth_length[i],
                      scene.alpha);
      }
      if (!any_value.holds(left) || !any_value.holds(right)) blow_up("segment", segments.id[i]);
    }
  }

  StepHistory history_;  ///< State, like the segments' remembered velocities; the rest is scratch.
  Sources<T> sources_;
  Summation<T> summation_;
  std::vector<Vector3<T>> ends_;
  std::vector<Eigen::Matrix<T, 4, 1>> sums_;
  std::vector<EndVelocities> velocity_;
  std::vector<EndVelocities> mean_;
  Segments probe_;
};

}  // namespace vortica::cpu
