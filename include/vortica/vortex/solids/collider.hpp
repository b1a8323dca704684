#pragma once

// Keeps tracers and segments out of the solids, whatever the flow does.

#include <array>
#include <cstdint>
#include <limits>
#include <optional>

#include "vortica/vortex/solids/obstacle.hpp"

namespace vortica {

/// A node of a bounding-volume tree, whose children follow it.
struct ObstacleNode {
  Bounds<double> bounds;
  std::uint32_t end;       ///< The node after all that are below it.
  std::uint32_t obstacle;  ///< Of a leaf.
};

template <template <class> class Channel>
struct ObstacleTable {
  Channel<Obstacle> planes;
  Channel<Obstacle> bodies;
  Channel<ObstacleNode> nodes;     ///< Over the bodies.
  Channel<std::uint32_t> entries;  ///< For each cell of an `EntryGrid`.

  template <class Self, class Visit>
  static void for_each_channel(Self& self, const Visit& visit) {
    visit("planes", self.planes);
    visit("bodies", self.bodies);
    visit("nodes", self.nodes);
    visit("entries", self.entries);
  }
};

/// Each cell names the lowest node that holds all the bodies within half a cell of it, so that most
/// short moves need no search.
struct EntryGrid {
  static constexpr std::uint32_t empty = ~std::uint32_t{0};

  Vector3d low = Vector3d::Zero();
  double per_metre = 0;
  Vector3<int> counts = Vector3<int>::Zero();

  /// The nearest. The outermost cells hold no bodies, only those near them.
  [[nodiscard]] VORTICA_HOST_DEVICE std::size_t cell_at(const Vector3d& point) const {
    int index = 0;
    for (int axis = 2; axis >= 0; --axis) {
      const double at = lanes::greater((point[axis] - low[axis]) * per_metre, 0.0);
      index = index * counts[axis] + static_cast<int>(lanes::lesser(at, counts[axis] - 1.0));
    }
    return static_cast<std::size_t>(index);
  }
};

/// A device can take it by value.
struct Collider {
  ObstacleTable<ChannelView> table = {};
  EntryGrid grid = {};
  ChannelView<std::uint8_t> on = {};  ///< For each solid.
  double least_skin = 0;              ///< m

  [[nodiscard]] VORTICA_HOST_DEVICE bool empty() const { return on.empty(); }

  /// How far a point is kept from surfaces: 16 times what `float` rounds off it.
  [[nodiscard]] VORTICA_HOST_DEVICE double skin_at(const Vector3d& point) const {
    return lanes::greater(0x1p-20 * point.cwiseAbs().maxCoeff(), least_skin);
  }

  /// Visits at least the obstacles that meet the box, on or off.
  template <class Visit>
  VORTICA_HOST_DEVICE void for_each_near(const Bounds<double>& box, const Visit& visit) const {
    for (const Obstacle& plane : table.planes) visit(plane);
    if (table.nodes.empty()) return;
    const std::uint32_t first = entry_for(box.center(), box.sizes().maxCoeff());
    if (first == EntryGrid::empty) return;
    for (std::uint32_t i = first; i < table.nodes[first].end;) {
      const ObstacleNode& node = table.nodes[i];
      const bool meets = node.bounds.intersects(box);
      if (meets && node.end == i + 1) visit(table.bodies[node.obstacle]);
      i = meets ? i + 1 : node.end;
    }
  }

  /// Moves `to` so that the straight way to it is clear, by sliding it along what is in the way.
  /// Returns false, and leaves it at the start, if that is inside a solid.
  template <Real T>
  VORTICA_HOST_DEVICE bool slide(const Vector3<T>& from, Vector3<T>& to) const {
    const Vector3d& start = from.template cast<double>();
    Sighting seen;
    for (int turn = 0; turn < 5 && !seen.buried; ++turn) {  // A corner takes three.
      const Vector3d end = to.template cast<double>();
      const double skin = skin_at(end);
      seen = look(start, end, skin / 2);
      if (!seen.buried && !seen.first.found()) return true;
      to = (end + (skin - seen.first.height) * seen.first.normal).template cast<T>();
    }
    to = from;
    return !seen.buried;
  }

  /// Whether no surface lies between two points.
  [[nodiscard]] VORTICA_HOST_DEVICE bool sees(const Vector3d& from, const Vector3d& to) const {
    return !look(from, to, 0).first.found();
  }

  /// Of the way between two points; none if that is clear, or starts inside a solid.
  [[nodiscard]] std::optional<double> share_before_surface(const Vector3d& from,
                                                           const Vector3d& to) const {
    const Sighting seen = look(from, to, 0);
    if (seen.buried || !seen.first.found()) return {};
    return seen.first.time;
  }

  /// A quick test that clears most moves. It has no branch that depends on where they are.
  [[nodiscard]] VORTICA_HOST_DEVICE bool is_clear(const Vector3d& from, const Vector3d& to) const {
    const double margin = 2 * skin_at(to);
    const Vector3d reach = (to - from).cwiseAbs().array() / 2 + margin;
    const Vector3d middle = (from + to) / 2;
    double gap = largest_value;
    if (!table.nodes.empty()) {
      const std::uint32_t entry = entry_for(middle, 2 * reach.maxCoeff());
      const auto none = static_cast<std::uint32_t>(entry == EntryGrid::empty);
      const Bounds<double>& near = table.nodes[entry + none].bounds;  // `empty` wraps to 0.
      gap = ((near.min() - middle).cwiseMax(middle - near.max()) - reach).maxCoeff();
      gap += none * largest_value;
    }
    for (const Obstacle& plane : table.planes) {
      const Vector3d normal = plane.to_local.row(2);
      gap = lanes::lesser(gap, normal.dot(middle - plane.origin) - normal.cwiseAbs().dot(reach));
    }
    return gap > 0;
  }

  /// Corrects the move that a tracer has just made. One that is inside a solid expires.
  template <class Table, Real T>
  VORTICA_HOST_DEVICE void confine_tracer(Table& tracers, std::size_t i,
                                          const Vector3<T>& from) const {
    if (!slide(from, tracers.position[i])) tracers.expiry[i] = at_once;
  }

  /// Corrects the moves of a segment's ends. If a solid then cuts it, the longer part lives on. One
  /// that solids have reduced to a stub expires, because PSE would give it a huge circulation.
  template <class Table>
  VORTICA_HOST_DEVICE void confine_segment(Table& segments, std::size_t i, const Vector3d& old_left,
                                           const Vector3d& old_right) const {
    Vector3d& left = segments.left[i];
    Vector3d& right = segments.right[i];
    const double free_length = (right - left).norm();
    const bool left_free = slide(old_left, left);
    const bool right_free = slide(old_right, right);
    const double of_left = left_free ? look(left, right, 0).first.time : 0;
    if (of_left != Contact::never || !right_free) {
      const double of_right = right_free ? look(right, left, 0).first.time : 0;
      const double share = 0.99 * lanes::lesser(lanes::greater(of_left, of_right), 1.0);
      if (of_left > of_right) {
        right = left + share * (right - left);
      } else {
        left = right + share * (left - right);
      }
      segments.buoyancy[i] *= share;
      segments.remembered[i] = 0;
    }
    const double length = (right - left).norm();
    if (length == 0 || length < lanes::lesser(free_length, segments.birth_length[i] / 6))
      segments.expiry[i] = at_once;
  }

 private:
  static constexpr double at_once = -std::numeric_limits<double>::infinity();

  struct Sighting {
    Contact first;
    bool buried = false;
  };

  [[nodiscard]] VORTICA_HOST_DEVICE Sighting look(const Vector3d& from, const Vector3d& to,
                                                  double level) const {
    const double skin = skin_at(from);
    const Vector3d margin = Vector3d::Constant(level + skin);
    Sighting seen;
    for_each_near({from.cwiseMin(to) - margin, from.cwiseMax(to) + margin},
                  [&](const Obstacle& obstacle) {
                    if (on[obstacle.solid] == 0) return;
                    if (obstacle.depth(from) > skin) seen.buried = true;
                    const Contact contact = obstacle.contact(from, to, level, skin / 4);
                    if (contact.time < seen.first.time) seen.first = contact;
                  });
    return seen;
  }

  [[nodiscard]] VORTICA_HOST_DEVICE std::uint32_t entry_for(const Vector3d& centre,
                                                            double size) const {
    return size * grid.per_metre < 1 ? table.entries[grid.cell_at(centre)] : 0;
  }
};

}  // namespace vortica
