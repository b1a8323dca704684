#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "vortica/core/channels.hpp"
#include "vortica/vortex/cpu/simd.hpp"

namespace vortica::cpu {

/// Cuts points into compact groups that fill a SIMD register or two, and finds for each group every
/// point within a radius of its bounds.
class Neighbours {
 public:
  static constexpr std::size_t group_size = widest_register;

  struct Point {
    Vector3d position;
    std::size_t owner;  ///< For the caller to know it by.
  };

  /// Reorders `points`, so that group g starts at `g * group_size`.
  void arrange(std::span<Point> points, const Threads& threads) {
    points_ = points;
    bounds_.resize(2 * group_count());
    if (!points.empty()) build(0, {0, group_count()}, threads);
  }

  [[nodiscard]] std::size_t group_count() const {
    return (points_.size() + group_size - 1) / group_size;
  }
  [[nodiscard]] Run members(std::size_t group) const { return members({group, group + 1}); }

  /// Sets `found` to indices into the reordered points, the group's own included. The lists are not
  /// kept, because where points crowd they would take memory as the square of their number.
  void find(std::size_t group, double radius, std::vector<std::uint32_t>& found) const {
    found.clear();
    collect(0, {0, group_count()}, bounds_of({group, group + 1}), radius * radius, found);
  }

 private:
  /// A node of the k-d tree covers a run of groups. Its children follow it, in pre-order.
  static std::array<std::pair<std::size_t, Run>, 2> children(std::size_t node, Run groups) {
    const std::size_t half = groups.size() / 2;
    return {{{node + 1, {groups.begin, groups.begin + half}},
             {node + 2 * half, {groups.begin + half, groups.end}}}};
  }

  [[nodiscard]] Run members(Run groups) const {
    return {groups.begin * group_size, std::min(groups.end * group_size, points_.size())};
  }

  [[nodiscard]] Bounds<double> bounds_of(Run groups) const {
    Bounds<double> bounds;
    const Run run = members(groups);
    for (const Point& point : points_.subspan(run.begin, run.size())) bounds.extend(point.position);
    return bounds;
  }

  // NOLINTBEGIN(misc-no-recursion): the tree is balanced.
  void build(std::size_t node, Run groups, const Threads& threads) {
    bounds_[node] = bounds_of(groups);
    if (groups.size() == 1) return;
    Eigen::Index axis = 0;
    bounds_[node].sizes().maxCoeff(&axis);
    const auto halves = children(node, groups);
    std::nth_element(
        points_.data() + members(groups).begin, points_.data() + members(halves[1].second).begin,
        points_.data() + members(groups).end,
        [&](const Point& a, const Point& b) { return a.position[axis] < b.position[axis]; });
    threads.for_pieces(2, groups.size() < 64 ? 2 : 1, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) build(halves[i].first, halves[i].second, threads);
    });
  }

  void collect(std::size_t node, Run groups, const Bounds<double>& around, double radius2,
               std::vector<std::uint32_t>& found) const {
    if (gap2(around, bounds_[node].min(), bounds_[node].max()) > radius2) return;
    if (groups.size() > 1) {
      for (const auto& [child, half] : children(node, groups)) {
        collect(child, half, around, radius2, found);
      }
      return;
    }
    const Run run = members(groups);
    std::size_t size = found.size();
    found.resize(size + run.size());
    for (std::size_t i = run.begin; i < run.end; ++i) {  // No branch: the test is a toss-up.
      found[size] = static_cast<std::uint32_t>(i);
      size += static_cast<std::size_t>(gap2(around, points_[i].position, points_[i].position) <=
                                       radius2);
    }
    found.resize(size);
  }
  // NOLINTEND(misc-no-recursion)

  static double gap2(const Bounds<double>& box, const Vector3d& low, const Vector3d& high) {
    return (box.min() - high).cwiseMax(low - box.max()).cwiseMax(0).squaredNorm();
  }

  std::span<Point> points_;
  std::vector<Bounds<double>> bounds_;
};

}  // namespace vortica::cpu
