#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <functional>

#include "vortica/core/pool.hpp"
#include "vortica/core/threads.hpp"
#include "vortica/vortex/cpu/chebyshev.hpp"
#include "vortica/vortex/cpu/local_field.hpp"
#include "vortica/vortex/cpu/probes.hpp"

namespace vortica::cpu {

template <Real T>
struct TreeSettings {
  lanes::Quantity quantity;
  std::size_t order;
  T allowance;              ///< The error that one small box may add.
  T cluster_error;          ///< And what one cluster of the sources' tree may add.
  T margin;                 ///< How far points are expected to travel between evaluations.
  std::size_t evaluations;  ///< How often each point will be evaluated.
  Care care;
};

/// The memory of one task that walks a tree.
template <Real T>
struct TreeScratch {
  static constexpr std::size_t deepest = 60;

  std::array<RowBuffer<T>, deepest + 1> values;
  std::array<RowBuffer<T>, deepest + 1> candidates;
  std::array<Approach<T>, deepest + 2> approaches;  ///< The last is for leaves.
  RowBuffer<T> offered;
  RowBuffer<T> arranged;
  RowBuffer<T> lists;
  RowBuffer<T> coefficients;
};

/// The fast sum: a k-d tree over the points, which is built as it is walked and never stored.
///
/// Each box takes its parent's polynomial, adds to it the segments that are smooth over the box,
/// and hands the rest down. It is a leaf if summing those directly costs less than a split. If the
/// sources have a tree, a box first takes from it the particles and segments that suit its size.
template <Real T>
class TargetTree {
 public:
  using Scratch = TreeScratch<T>;

  /// Receives a leaf's field, its tagged points and their number. Leaves run in parallel.
  using Visit = std::function<void(const LocalField<T>&, Rows<T>, std::size_t)>;

  TargetTree(const Sources<T>& sources, const TreeSettings<T>& settings, const Threads& threads,
             Pool<Scratch>& pool, const Visit& visit)
      : sources_(sources),
        settings_(settings),
        threads_(threads),
        pool_(pool),
        visit_(visit),
        chebyshev_(settings.order, sources.model(), settings.quantity) {}

  /// Shuffles `points`, using `spare` of the same size.
  void walk(Rows<T> points, Rows<T> spare, std::size_t count, const Bounds<T>& bounds) const {
    const Level root{.candidates = sources_.candidates(),
                     .candidate_count = clustered_ ? 0 : sources_.size(),
                     .clusters = sources_.tree().top()};
    pool_.borrow([&](Scratch& scratch) {
      descend(root, {points, spare, count, bounds}, 0, scratch);
    });
  }

 private:
  static constexpr std::size_t points_worth_a_task = 2048;

  struct Cloud {
    Rows<T> points;
    Rows<T> spare;
    std::size_t count;
    Bounds<T> bounds;
  };

  /// What a box hands to its halves.
  struct Level {
    lanes::Interpolation<T> box = {};
    Rows<T> values = {};      ///< The polynomial; null above the root.
    Rows<T> candidates = {};  ///< The segments that it lacks.
    std::size_t candidate_count = 0;
    Front<T> clusters = {};           ///< It lacks these too.
    std::size_t clustered_count = 0;  ///< About how many candidates they will bring.
    T error = 0;  ///< The sum of the errors that were measured in this box and those above it.

    [[nodiscard]] std::size_t lacking() const { return candidate_count + clustered_count; }
  };

  // NOLINTNEXTLINE(misc-no-recursion): at most `Scratch::deepest` levels.
  void descend(Level parent, const Cloud& cloud, std::size_t depth, Scratch& scratch) const {
    if (depth > 0 && cloud.count * settings_.evaluations < chebyshev_.size()) {
      return finish(parent, parent.candidates[candidate_tag_row], cloud, scratch);
    }
    scratch.values[depth].reshape(components_, chebyshev_.size());
    Level level{.box = chebyshev_.box_around(cloud.bounds, settings_.margin),
                .values = scratch.values[depth].rows()};
    if (!parent.clusters.empty())
      draw_on_clusters(parent, level, cloud, scratch.approaches[depth], scratch.offered);
    scratch.lists.reshape(near_row + 1, parent.candidate_count);
    const Rows<T> lists = scratch.lists.rows();
    const Sifted<T> sifted = absorb(parent, cloud.count, scratch, level);
    if (depth > 0) chebyshev_.inherit(parent.box, parent.values, level.box, level.values);
    level.candidate_count = parent.candidate_count - sifted.smooth_count;

    if (depth == Scratch::deepest || !worth_splitting(cloud, level)) {
      return finish(level, lists[near_row], cloud, scratch);
    }
    scratch.candidates[depth].reshape(candidate_tag_row + 1,
                                      level.candidate_count + widest_register);
    level.candidates = scratch.candidates[depth].rows();
    simd_.hand_down(parent.candidates, parent.candidate_count, lists, sifted.limit,
                    level.candidates);

    const std::array<Cloud, 2> halves = split(cloud);
    if (cloud.count * std::max<std::size_t>(1, level.lacking() / 256) < points_worth_a_task) {
      for (const Cloud& half : halves) descend(level, half, depth + 1, scratch);
      return;
    }
    std::atomic_flag scratch_taken;  // It is free again for a half that waited its turn.
    threads_.for_each(2, [&](std::size_t i) {
      const auto descend_with = [&](Scratch& own) { descend(level, halves[i], depth + 1, own); };
      if (scratch_taken.test_and_set()) return pool_.borrow(descend_with);
      descend_with(scratch);
      scratch_taken.clear();
    });
  }

  /// Adds to the parent's candidates, and leaves the level the clusters that must wait.
  void draw_on_clusters(Level& parent, Level& level, const Cloud& cloud, Approach<T>& found,
                        RowBuffer<T>& offered) const {
    const Bounds<T> reach = reach_of(cloud);
    found.find(parent.clusters, {reach, settings_.quantity, settings_.cluster_error,
                                 T(1.5) * reach.diagonal().norm()});
    sources_.tree().append(found, parent.candidates, parent.candidate_count, offered);
    parent.candidates = offered.rows();
    parent.candidate_count += found.taken_count;
    level.clusters = found.waiting;
    level.clustered_count = found.waiting_count;
  }

  [[nodiscard]] Bounds<T> reach_of(const Cloud& cloud) const {
    return {cloud.bounds.min().array() - settings_.margin,
            cloud.bounds.max().array() + settings_.margin};
  }

  [[nodiscard]] std::span<const T> in_order(std::span<const T> tags, Scratch& scratch) const {
    return clustered_ ? sources_.arrange(tags, settings_.care, scratch.arranged) : tags;
  }

  /// Sets the level's polynomial to the sum of the candidates that are smooth over its box.
  ///
  /// Their errors mostly cancel, so the estimates may add up to far more than the box is allowed.
  /// The probes catch the cases in which they pull together, as those of a bundle of rings do.
  Sifted<T> absorb(const Level& parent, std::size_t points, Scratch& scratch, Level& level) const {
    const Rows<T> lists = scratch.lists.rows();
    const T allowed = allowed_error(parent, points);
    // These factors are tuned for speed, within what keeps the tolerance on hard inputs.
    Allowance<T> allowance{.each = T(3.5) * allowed, .total = T(34) * allowed};
    level.error = parent.error;
    Block<T, 3> places;
    Block<T, most_components> exact;
    for (;;) {
      const Sifted<T> sifted =
          simd_.sift(level.box, allowance, parent.candidates, parent.candidate_count, lists);
      const auto smooth = in_order({lists[smooth_row], sifted.smooth_count}, scratch);
      const auto sum = [&](const Targets<T>& targets, Rows<T> values, std::size_t size) {
        clear(values, components_, size);
        sources_.add(smooth, settings_.quantity, settings_.care, targets, values);
      };
      sum(chebyshev_.nodes(level.box, places.rows()), level.values, chebyshev_.size());
      if (sifted.estimate <= allowed) return sifted;
      sum(probes_.place(level.box, places.rows()), exact.rows(), probe_count);
      const T error = probes_.error(level.box, level.values, exact.rows());
      if (error <= allowed) {
        level.error += error;
        return sifted;
      }
      allowance.total = sifted.estimate * std::max(T(0.1), T(0.7) * allowed / error);
    }
  }

  /// A point gathers error from every box above it, so a box may use a third of what those have
  /// left. Large boxes are few, and it costs little to keep them well below that.
  [[nodiscard]] T allowed_error(const Level& parent, std::size_t points) const {
    const bool large = points * settings_.evaluations > 50 * chebyshev_.size();
    return std::min((large ? T(0.4) : 1) * settings_.allowance,
                    (4 * settings_.allowance - parent.error) / 3);
  }

  /// Costs are in sums of one segment at one point. A split moves about a quarter of the candidates
  /// from the points to the nodes of the two halves, at the price of a sort and two boxes.
  [[nodiscard]] bool worth_splitting(const Cloud& cloud, const Level& level) const {
    const T smallest = std::max(settings_.margin / 2, 64 * level.box.node_rounding);
    if (cloud.count < 2 * widest_register || cloud.bounds.sizes().maxCoeff() <= smallest) {
      return false;
    }
    const auto points = static_cast<double>(cloud.count);
    const auto nodes = static_cast<double>(chebyshev_.size());
    const double saved = static_cast<double>(level.lacking()) / 4 *
                         (points * static_cast<double>(settings_.evaluations) - 2 * nodes);
    return saved > 2 * points + 15 * nodes + 1900;
  }

  /// Cuts the longest side in the middle, or `evenly`, with whole registers of points below the
  /// cut.
  [[nodiscard]] std::array<Cloud, 2> split(const Cloud& cloud, bool evenly = false) const {
    Eigen::Index axis = 0;
    cloud.bounds.sizes().maxCoeff(&axis);
    T pivot = cloud.bounds.center()[axis];
    if (evenly) {
      T* const first = cloud.spare[0];
      T* const middle = first + padded(cloud.count / 2 - widest_register / 2);
      std::nth_element(first, middle, std::copy_n(cloud.points[axis], cloud.count, first));
      pivot = *middle;
    }
    const auto [below, bounds] = simd_.partition(
        cloud.points, cloud.count, static_cast<std::size_t>(axis), pivot, cloud.spare);
    return {{{cloud.spare, cloud.points, below, bounds[0]},
             {cloud.spare.from(below), cloud.points.from(below), cloud.count - below, bounds[1]}}};
  }

  void finish(const Level& level, const T* candidates, const Cloud& cloud, Scratch& scratch) const {
    scratch.coefficients.reshape(components_, chebyshev_.size());
    chebyshev_.fit(level.values, scratch.coefficients.rows());
    visit_in_parts(level, {candidates, level.candidate_count}, cloud, scratch);
  }

  /// Clusters that are too near for a whole leaf may be far enough from a part of it. Points that
  /// travel stay together, because only those that stray from the whole leaf are caught.
  // NOLINTNEXTLINE(misc-no-recursion): each level about halves the points.
  void visit_in_parts(const Level& level, std::span<const T> near, const Cloud& cloud,
                      Scratch& scratch) const {
    if (settings_.evaluations == 1 && cloud.count > 48 &&
        level.clustered_count > near.size() + 500) {
      const std::array<Cloud, 2> parts = split(cloud, true);
      if (parts[0].count > 0) {  // Unless most of them tie.
        for (const Cloud& part : parts) visit_in_parts(level, near, part, scratch);
        return;
      }
    }
    if (clustered_) {
      Approach<T>& found = scratch.approaches.back();
      found.find(level.clusters, {reach_of(cloud), settings_.quantity, settings_.cluster_error});
      near = sources_.arrange(near, found, settings_.care, scratch.offered, scratch.arranged);
    }
    visit_({.sources = sources_,
            .quantity = settings_.quantity,
            .near = near,
            .care = settings_.care,
            .box = &level.box,
            .coefficients = scratch.coefficients.rows(),
            .cluster_error = settings_.cluster_error},
           cloud.points, cloud.count);
  }

  const Sources<T>& sources_;
  const Simd<T>& simd_ = sources_.loops();
  bool clustered_ = !sources_.tree().top().empty();
  TreeSettings<T> settings_;
  const Threads& threads_;
  Pool<Scratch>& pool_;
  const Visit& visit_;
  Chebyshev<T> chebyshev_;
  Probes<T> probes_{chebyshev_.table()};
  std::size_t components_ = lanes::component_count(settings_.quantity);
};

}  // namespace vortica::cpu
