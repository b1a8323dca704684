#include "solids/net.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <unordered_map>

#include "solids/octree.hpp"

namespace vortica::solids {
namespace {

using Point = Octree::Point;
using Cells = std::array<std::uint32_t, 4>;

/// The planes that touch the surfaces in a cell.
struct Tangents {
  Eigen::Matrix3d square = Eigen::Matrix3d::Zero();
  Vector3d pull = Vector3d::Zero();

  void add(const Vector3d& normal, const Vector3d& point) {
    square += normal * normal.transpose();
    pull += normal * normal.dot(point);
  }

  /// The point that best lies on them all, and is otherwise nearest to `centre`.
  [[nodiscard]] Vector3d meeting(const Vector3d& centre) const {
    Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d> solver;
    solver.computeDirect(square);
    const Vector3d weights = solver.eigenvalues().unaryExpr(
        [&](double value) { return value > 0.1 * solver.eigenvalues()[2] ? 1 / value : 0; });
    const Eigen::Matrix3d& axes = solver.eigenvectors();
    return centre + axes * weights.cwiseProduct(axes.transpose() * (pull - square * centre));
  }
};

class Contour {
 public:
  Contour(const Geometry& geometry, const Octree& tree) : geometry_(geometry), tree_(tree) {
    for (std::uint32_t i = 0; i < tree.cells().size(); ++i) {
      const Octree::Cell& cell = tree.cells()[i];
      if (!cell.touched || cell.first_child != 0) continue;
      net_.cells.push_back(tree.bounds_of(cell));
      for (int edge = 0; edge < 12; ++edge) cross(i, edge / 4, edge % 2, edge / 2 % 2);
    }
  }

  [[nodiscard]] std::size_t panel_count() const { return loops_.size(); }

  Net finish() && {
    for (auto& [cells, switches] : loops_) {
      Net::Panel panel{.switches = std::move(switches)};
      for (std::size_t i = 0; i < 4; ++i) panel.sides[i] = side(cells[i], cells[(i + 1) % 4]);
      if (std::ranges::any_of(panel.sides, [](Net::Side each) { return each.sense != 0; }))
        net_.panels.push_back(std::move(panel));
    }
    std::ranges::stable_partition(net_.panels,
                                  [](const Net::Panel& each) { return each.switches.empty(); });
    net_.coarseness = tree_.coarseness();
    return std::move(net_);
  }

 private:
  struct Touch {
    Vector3d point;
    Vector3d normal;
  };

  /// What blocks a line: the first surface from each end, and the solids that can be switched.
  struct Blockage {
    std::array<Contact, 2> contacts;
    std::array<bool, 2> buried{};
    bool fixed = false;
    std::vector<std::uint32_t> switches;
  };

  /// The leaves around an edge of a cell, in turn, if the edge is that cell's to deal with.
  [[nodiscard]] std::optional<Cells> around(std::uint32_t owner, const Point& start,
                                            int axis) const {
    Cells cells{};
    const int size = tree_.cells()[owner].size;
    for (std::size_t i = 0; i < 4; ++i) {
      Point probe = start;
      probe[(axis + 1) % 3] -= i == 1 || i == 2 ? 1 : 0;
      probe[(axis + 2) % 3] -= i >= 2 ? 1 : 0;
      const std::optional<std::uint32_t> leaf = tree_.leaf_at(probe);
      if (!leaf) return {};
      const Octree::Cell& other = tree_.cells()[*leaf];
      if (other.size < size || (other.size == size && other.touched && *leaf < owner)) return {};
      cells[i] = *leaf;
    }
    return cells;
  }

  [[nodiscard]] Blockage blockage(const std::array<Vector3d, 2>& ends) const {
    Blockage found;
    geometry_.collider().for_each_near({ends[0], ends[1]}, [&](const Obstacle& obstacle) {
      const bool fixed = !geometry_.is_switchable(obstacle);
      for (std::size_t i = 0; i < 2; ++i) {
        const bool inside = obstacle.depth(ends[i]) > 0;
        found.buried[i] = found.buried[i] || (inside && fixed);
        if (inside || geometry_.is_mirror(obstacle)) continue;
        const Contact contact = obstacle.contact(ends[i], ends[1 - i], 0);
        if (!contact.found()) continue;
        if (contact.time < found.contacts[i].time) found.contacts[i] = contact;
        found.fixed = found.fixed || fixed;
        if (!fixed) found.switches.push_back(obstacle.solid);
      }
    });
    if (found.fixed) found.switches.clear();
    return found;
  }

  void cross(std::uint32_t owner, int axis, int across, int up) {
    const Octree::Cell& cell = tree_.cells()[owner];
    const Point start = cell.low + cell.size * (across * Point::Unit((axis + 1) % 3) +
                                                up * Point::Unit((axis + 2) % 3));
    const std::optional<Cells> cells = around(owner, start, axis);
    if (!cells) return;
    const std::array ends{tree_.place(start), tree_.place(start + cell.size * Point::Unit(axis))};
    Blockage found = blockage(ends);
    std::vector<Touch> touches;
    for (std::size_t i = 0; i < 2; ++i) {
      const Contact& contact = found.contacts[i];
      if (found.buried[i] || !contact.found()) continue;
      const Vector3d point = ends[i] + contact.time * (ends[1 - i] - ends[i]);
      if (geometry_.mirror().height(point) >= 0) touches.push_back({point, contact.normal});
    }
    if (touches.empty()) return;
    // A wall thinner than a cell is one sheet, which should be the face that the flow meets.
    if (touches.size() == 2 && faces_focus(touches[0]) != faces_focus(touches[1]))
      touches.erase(touches.begin() + (faces_focus(touches[0]) ? 1 : 0));
    for (const auto& [point, normal] : touches) {
      for (const std::uint32_t each : *cells) tangents_[each].add(normal, point);
    }
    loops_.emplace_back(*cells, std::move(found.switches));
  }

  [[nodiscard]] bool faces_focus(const Touch& touch) const {
    const auto nearest = std::ranges::min_element(tree_.focus(), {}, [&](const Focus& each) {
      return (each.position - touch.point).norm() + each.radius;
    });
    return nearest != tree_.focus().end() && !nearest->is_wind() &&
           touch.normal.dot(nearest->position - touch.point) > 0;
  }

  struct Vertex {
    Vector3d position;
    double spacing;
    bool grounded;  ///< It lies in the mirror.
  };

  [[nodiscard]] Vertex vertex(std::uint32_t cell) const {
    const Bounds<double> box = tree_.bounds_of(tree_.cells()[cell]);
    const double size = box.sizes().x();
    const Mirror& mirror = geometry_.mirror();
    Vector3d position = tangents_.at(cell).meeting(box.center());
    position = position.array().max(box.min().array() - size / 2).min(box.max().array() + size / 2);
    const bool grounded = mirror.height(box.center()) < mirror.normal.lpNorm<1>() * size / 2;
    if (grounded) position -= mirror.height(position) * mirror.normal;
    return {position, size, grounded};
  }

  Net::Side side(std::uint32_t from, std::uint32_t to) {
    if (from == to) return {};
    const auto [low, high] = std::minmax(from, to);
    const auto [entry, is_new] = sides_.try_emplace(std::uint64_t{low} << 32U | high);
    if (is_new) {
      const Vertex left = vertex(low);
      const Vertex right = vertex(high);
      if (!left.grounded || !right.grounded) {  // Otherwise its image cancels it.
        entry->second = {static_cast<std::uint32_t>(net_.edges.size()), 1};
        net_.edges.push_back(
            {left.position, right.position, std::sqrt(left.spacing * right.spacing)});
      }
    }
    return {entry->second.edge, from < to ? entry->second.sense : -entry->second.sense};
  }

  const Geometry& geometry_;
  const Octree& tree_;
  Net net_;
  std::vector<std::pair<Cells, std::vector<std::uint32_t>>> loops_;
  std::unordered_map<std::uint32_t, Tangents> tangents_;
  std::unordered_map<std::uint64_t, Net::Side> sides_;
};

}  // namespace

Net cast_net(const Geometry& geometry, std::span<const Focus> focus, std::size_t budget) {
  // A touched cell has up to three panels, and none if it holds only hidden or tiny surfaces.
  Octree tree(geometry, focus, 1);
  for (std::size_t cells = budget / 3;;) {
    const bool unfinished = tree.refine(cells);
    Contour contour(geometry, tree);
    const std::size_t panels = contour.panel_count();
    if (unfinished && 10 * panels < 9 * budget && cells <= 4 * budget) {
      cells += std::min(2 * cells, (budget - panels) * cells / (panels + 1) * 9 / 10 + 1);
      continue;
    }
    if (tree.shortfall() < 1.01) return std::move(contour).finish();

    // A patchwork of two sizes is less exact than one size between them.
    const double stretch = std::sqrt(tree.shortfall());
    Octree even(geometry, focus, stretch);
    even.refine(2 * cells, 0.99 * stretch * tree.coarseness());
    return Contour(geometry, even).finish();
  }
}

}  // namespace vortica::solids
