#pragma once

#include <cmath>
#include <queue>

#include "solids/geometry.hpp"
#include "vortica/vortex/solids/walls.hpp"

namespace vortica::solids {

/// Cubes around the solids' surfaces, which are smaller the nearer they are to a focus.
class Octree {
 public:
  /// A cell is left whole if it looks no larger than this, in radians.
  static constexpr double fine_enough = 0.2;

  using Point = Vector3<int>;

  struct Cell {
    Point low;
    int size;
    bool touched = false;           ///< A surface that needs panels may pass through it.
    std::uint32_t first_child = 0;  ///< 0 for a leaf.
  };

  /// `stretch`, from 1 to 2, enlarges all the cells.
  Octree(const Geometry& geometry, std::span<const Focus> focus, double stretch)
      : geometry_(geometry), focus_(focus) {
    Bounds<double> bounds = geometry.bounds();
    if (geometry.has_other_planes()) include_planes(bounds);
    if (bounds.isEmpty()) return;
    // Odd shares, so that no corner of a cell lies in a surface.
    const double size = 1.1371 * stretch * bounds.sizes().maxCoeff();
    low_ = bounds.center() - size * Vector3d(0.51237, 0.48911, 0.50719);
    unit_ = size / whole;
    add({Point::Zero(), whole});
  }

  /// How large a cell looks from the nearest focus. No body counts as far off, least of all in
  /// wind.
  static double look_of(const Bounds<double>& cell, std::span<const Focus> focus,
                        const Bounds<double>& bodies) {
    const double span = bodies.intersects(cell) ? bodies.diagonal().norm() : largest_value;
    double distance = span;
    for (const Focus& each : focus) {
      distance = std::min(
          distance, each.is_wind() ? span / 5 : cell.exteriorDistance(each.position) + each.radius);
    }
    return cell.sizes().x() / distance;
  }

  /// Splits the cells that look largest, until `count` are touched or none looks larger than
  /// `look`. Returns whether more could be.
  bool refine(std::size_t count, double look = 0) {
    while (!waiting_.empty() && touched_ < count && waiting_.top().first > look) {
      last_split_ = waiting_.top().first;
      const std::uint32_t parent = waiting_.top().second;
      waiting_.pop();
      --touched_;
      cells_[parent].first_child = static_cast<std::uint32_t>(cells_.size());
      const Cell cell = cells_[parent];
      for (int i = 0; i < 8; ++i) {
        add({cell.low + cell.size / 2 * Point(i % 2, i / 2 % 2, i / 4), cell.size / 2});
      }
    }
    return !waiting_.empty();
  }

  /// The look of the largest-looking cell that is left.
  [[nodiscard]] double coarseness() const {
    return waiting_.empty() ? fine_enough : waiting_.top().first;
  }

  /// How many times as many cells would be touched, had all been split that look like the last.
  [[nodiscard]] double shortfall() const {
    std::size_t more = 0;
    for (auto rest = waiting_; !rest.empty() && rest.top().first > 0.999 * last_split_; rest.pop())
      more += 3;
    return 1 + static_cast<double>(more) / static_cast<double>(touched_ + 1);
  }

  [[nodiscard]] std::span<const Focus> focus() const { return focus_; }
  [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
  [[nodiscard]] Vector3d place(const Point& point) const {
    return low_ + unit_ * point.cast<double>();
  }
  [[nodiscard]] Bounds<double> bounds_of(const Cell& cell) const {
    return {place(cell.low), place(cell.low.array() + cell.size)};
  }

  /// The leaf whose low corner is at or below the point; none outside the tree.
  [[nodiscard]] std::optional<std::uint32_t> leaf_at(const Point& point) const {
    if (point.minCoeff() < 0 || point.maxCoeff() >= whole) return {};
    std::uint32_t index = 0;
    while (cells_[index].first_child != 0) {
      const Point half = (point - cells_[index].low) / (cells_[index].size / 2);
      index = cells_[index].first_child + static_cast<std::uint32_t>(half.dot(Point(1, 2, 4)));
    }
    return index;
  }

 private:
  static constexpr int whole = 1 << 29;

  /// Planes have panels as far off as the foci can feel them.
  void include_planes(Bounds<double>& bounds) const {
    Bounds<double> near;
    for (const Focus& each : focus_) {
      if (each.is_wind()) continue;
      near.extend((each.position.array() - each.radius).matrix());
      near.extend((each.position.array() + each.radius).matrix());
    }
    if (near.isEmpty()) near = bounds;
    if (near.isEmpty()) return;
    const double reach = 16 * near.sizes().maxCoeff();
    bounds.extend(Bounds<double>(near.min().array() - reach, near.max().array() + reach));
  }

  void add(Cell cell) {
    const Bounds<double> box = bounds_of(cell);
    bool buried = false;
    geometry_.collider().for_each_near(box, [&](const Obstacle& obstacle) {
      if (!cell.touched && !geometry_.is_mirror(obstacle))
        cell.touched = touches(obstacle, box, true);
      if (obstacle.shape == SolidShape::mesh || geometry_.is_switchable(obstacle)) return;
      buried = buried || (obstacle.depth(box.center()) > 0 && !touches(obstacle, box, true));
    });
    cell.touched = cell.touched && !buried;
    cells_.push_back(cell);
    if (!cell.touched) return;
    ++touched_;
    const double look = look_of(box, focus_, geometry_.bounds());
    if (look > fine_enough && cell.size > 2) waiting_.emplace(look, cells_.size() - 1);
  }

  const Geometry& geometry_;
  std::span<const Focus> focus_;
  Vector3d low_ = Vector3d::Zero();
  double unit_ = 0;  ///< m
  std::vector<Cell> cells_;
  std::priority_queue<std::pair<double, std::uint32_t>> waiting_;
  std::size_t touched_ = 0;
  double last_split_ = 0;  ///< Its look.
};

}  // namespace vortica::solids
