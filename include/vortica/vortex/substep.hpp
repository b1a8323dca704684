#pragma once

// One sub-step of the segments: how long it is, and what it does to each of them.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include "vortica/vortex/buoyancy.hpp"
#include "vortica/vortex/scene.hpp"
#include "vortica/vortex/solids/collider.hpp"
#include "vortica/vortex/stretching.hpp"

namespace vortica {

/// How fast the ends of a segment are turned.
struct Spin {
  double rate = 0;  ///< rad/s
  std::uint64_t id = 0;
};

/// `left` and `right` are the rates that the sums found. An endless line of this segment turns its
/// axis at circulation / (2 pi d²), of which its own ends may feel less.
template <class Table>
VORTICA_HOST_DEVICE Spin spin_of(const Table& segments, std::size_t i, double left, double right) {
  const double core2 = segments.core_radius[i] * segments.core_radius[i];
  const double own =
      core2 > 0 ? std::abs(segments.circulation[i]) / (2 * std::numbers::pi * core2) : 0;
  return {lanes::greater(lanes::greater(left, right), own), segments.id[i]};
}

/// Of equal spins, that of the older segment.
VORTICA_HOST_DEVICE inline Spin faster(const Spin& a, const Spin& b) {
  return b.rate > a.rate || (b.rate == a.rate && b.id < a.id) ? b : a;
}

/// How far the segments have got through a step.
struct Pace {
  StepHistory history;
  double remaining;  ///< s
  int substeps = 0;

  /// The pace after the next sub-step, whose length is then `history.now`.
  [[nodiscard]] Pace next(const Scene& scene, const Spin& fastest) const {
    const double count = scene.model == Model::paper ? 1 : substeps_needed(fastest.rate);
    if (substeps + count > most_substeps) {
      throw RunError("segment " + std::to_string(fastest.id) + " spins at " +
                     to_text(fastest.rate) + " rad/s, which needs " + to_text(substeps + count) +
                     " sub-steps where " + std::to_string(most_substeps) +
                     " are allowed; try a smaller dt or a larger core radius");
    }
    const double length = remaining / count;
    return {{.now = length, .last = history.now, .older = history.last},
            remaining - length,
            substeps + 1};
  }

 private:
  /// Three-step Adams-Bashforth is stable up to 0.72 rad a step; this allows 0.5. For a lone line
  /// that is dt circulation / (pi d²) sub-steps.
  [[nodiscard]] double substeps_needed(double spin) const {
    // Extrapolating far beyond the last sub-step would magnify its errors.
    const double rate = std::max(2 * spin, history.now > 0 ? 1 / (2.5 * history.now) : 0);
    return std::max(1.0, std::ceil(remaining * rate));
  }
};

/// The segment that ends where this one starts, so that one sum serves both; `i` for none. `at`
/// places the segments.
template <class Places, class Table>
VORTICA_HOST_DEVICE std::size_t joined_to(const Places& at, const Table& live, std::size_t i) {
  if (i > 0 && at.left[i] == at.right[i - 1]) return i - 1;
  const std::size_t before = find_neighbour(live, i, live.previous[i]);
  return at.left[i] == at.right[before] ? before : i;
}

/// A stage of RK3 for one segment: adds its share to `mean`, and places the segment for the next.
template <class Table, class Probes>
VORTICA_HOST_DEVICE void take_stage(const Table& segments, std::size_t i, Stage stage,
                                    double length, const EndVelocities& velocity,
                                    EndVelocities& mean, Probes& probes) {
  mean.left += stage.weight * velocity.left;
  mean.right += stage.weight * velocity.right;
  probes.left[i] = segments.left[i] + stage.lookahead * length * velocity.left;
  probes.right[i] = segments.right[i] + stage.lookahead * length * velocity.right;
}

/// Moves and stretches segments over a sub-step. A device can take it by value.
class Motion {
 public:
  Motion(const Scene& scene, const StepHistory& history, Collider collider)
      : history_(history),
        collider_(std::move(collider)),
        wind_(scene.wind),
        alpha_(scene.segment_budget ? 0 : scene.alpha),
        stretch_limit_(scene.segment_budget ? longest_under_budget(scene.stretch_limit)
                                            : scene.stretch_limit),
        budgeted_(scene.segment_budget.has_value()),
        paper_(scene.model == Model::paper),
        extrapolates_(scene.chosen_integrator() == Integrator::adams_bashforth) {}

  /// `induced` is the velocity now, or with RK3 its mean. Returns whether the ends stay in range.
  template <class Table>
  VORTICA_HOST_DEVICE bool operator()(Table& segments, std::size_t i,
                                      const EndVelocities& induced) const {
    const EndVelocities velocity = extrapolates_ ? extrapolate(segments, i, induced) : induced;
    const double time = paper_ ? alpha_ * history_.now : history_.now;  // Equations 6 and 7.
    Vector3d& left = segments.left[i];
    Vector3d& right = segments.right[i];
    const Vector3d old_left = left;
    const Vector3d old_right = right;
    const double old_length = (right - left).norm();
    left += time * (velocity.left + wind_);
    right += time * (velocity.right + wind_);
    if (!paper_) {
      const double withheld =
          weight_growth(left, right, old_length, stretch_limit_ * segments.birth_length[i], alpha_);
      // Open lines gain energy as they turn. What would have gone to finer scales is lost instead.
      if (budgeted_) segments.circulation[i] *= 1 - withheld;
    }
    if (!Range().holds(left) || !Range().holds(right)) return false;
    if (collider_.empty()) return true;
    collider_.confine_segment(segments, i, old_left, old_right);
    drag_on_ceiling(segments, i, collider_, time);
    return true;
  }

 private:
  /// The mean over the sub-step, by Adams-Bashforth.
  template <class Table>
  [[nodiscard]] VORTICA_HOST_DEVICE EndVelocities extrapolate(Table& segments, std::size_t i,
                                                              const EndVelocities& now) const {
    const EndVelocities last = segments.last_velocity[i];
    const EndVelocities older = segments.older_velocity[i];
    const int remembered = segments.remembered[i];
    segments.last_velocity[i] = now;
    segments.older_velocity[i] = last;
    segments.remembered[i] = remembered == 0 ? 1 : 2;
    return {adams_bashforth(now.left, last.left, older.left, remembered, history_),
            adams_bashforth(now.right, last.right, older.right, remembered, history_)};
  }

  StepHistory history_;
  Collider collider_;
  Vector3d wind_;
  double alpha_;
  double stretch_limit_;
  bool budgeted_;
  bool paper_;
  bool extrapolates_;
};

}  // namespace vortica
