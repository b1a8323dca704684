#include "solids/geometry.hpp"

#include <Eigen/LU>
#include <algorithm>

namespace vortica::solids {

bool touches(const Obstacle& obstacle, const Bounds<double>& box, bool surface_only) {
  const Vector3d at = obstacle.local(box.center());
  const Vector3d reach = obstacle.to_local.cwiseAbs() * box.sizes() / 2;
  switch (obstacle.shape) {
    case SolidShape::plane: return std::abs(at.z()) <= reach.z();
    case SolidShape::box: {
      const Vector3d gap = at.cwiseAbs() - obstacle.half;
      return (gap - reach).maxCoeff() <= 0 && (!surface_only || (gap + reach).maxCoeff() >= 0);
    }
    case SolidShape::sphere:
      return box.exteriorDistance(obstacle.origin) <= obstacle.half.x() &&
             (!surface_only || (at.cwiseAbs() + reach).norm() >= obstacle.half.x());
    default:
      const double third =
          (obstacle.to_local.row(0) + obstacle.to_local.row(1)).cwiseAbs().dot(box.sizes()) / 2;
      return std::abs(at.z()) <= reach.z() && at.x() >= -reach.x() && at.y() >= -reach.y() &&
             at.x() + at.y() <= 1 + third;
  }
}

Geometry::Geometry(std::span<const Solid> solids) {
  std::vector<ObstacleNode> leaves;
  for (std::uint32_t i = 0; i < solids.size(); ++i) {
    named_.push_back(!solids[i].name.empty());
    add(solids[i], i, leaves);
    least_skin_ = std::max(least_skin_, 0x1p-40 * solids[i].position.cwiseAbs().maxCoeff());
  }
  if (leaves.empty()) return;
  table_.nodes.reserve(2 * leaves.size());
  build(leaves);
  least_skin_ = std::max(least_skin_, 0x1p-40 * bounds().diagonal().norm());
  lay_out_entries();
}

Collider Geometry::collider() const {
  return {view_of<ObstacleTable<ChannelView>>(table_), grid_, {}, least_skin_};
}

Bounds<double> Geometry::bounds() const {
  return table_.nodes.empty() ? Bounds<double>() : table_.nodes[0].bounds;
}

void Geometry::add(const Solid& solid, std::uint32_t index, std::vector<ObstacleNode>& leaves) {
  const Eigen::Matrix3d axes = solid.axes();
  const auto add_body = [&](const Obstacle& body, const Bounds<double>& bounds) {
    leaves.push_back({bounds, 0, static_cast<std::uint32_t>(table_.bodies.size())});
    table_.bodies.push_back(body);
  };
  Obstacle whole{solid.shape, index, solid.position, axes.transpose(), solid.size / 2};
  if (solid.shape == SolidShape::plane) {
    table_.planes.push_back(whole);
    if (mirror_.exists() || !solid.name.empty()) return;
    mirror_ = {solid.position, axes.col(2)};
    mirror_solid_ = index;
  } else if (solid.shape == SolidShape::box) {
    add_body(whole, bounds_of(solid));
  } else if (solid.shape == SolidShape::sphere) {
    whole.to_local.setIdentity();
    whole.half.setConstant(solid.radius);
    add_body(whole, bounds_of(solid));
  } else {
    for (const Triangle& corners : solid.triangles) {
      const auto corner = [&](int i) -> Vector3d {
        return solid.position + axes * solid.vertices[static_cast<std::size_t>(corners[i])];
      };
      Eigen::Matrix3d sides;
      sides << corner(1) - corner(0), corner(2) - corner(0), Vector3d::Zero();
      const Vector3d area = sides.col(0).cross(sides.col(1));
      if (area.norm() <= 1e-12 * sides.squaredNorm()) continue;  // Its neighbours overlap it.
      sides.col(2) = area.normalized();
      add_body({solid.shape, index, corner(0), sides.inverse(), Vector3d::Zero()},
               Bounds<double>(corner(0)).extend(corner(1)).extend(corner(2)));
    }
  }
}

// NOLINTBEGIN(misc-no-recursion): the tree is balanced.
void Geometry::build(std::span<ObstacleNode> leaves) {
  const std::size_t node = table_.nodes.size();
  table_.nodes.push_back(leaves[0]);
  if (leaves.size() > 1) {
    Bounds<double> centres;
    for (const ObstacleNode& leaf : leaves) {
      centres.extend(leaf.bounds.center());
      table_.nodes[node].bounds.extend(leaf.bounds);
    }
    Eigen::Index axis = 0;
    centres.sizes().maxCoeff(&axis);
    std::ranges::nth_element(leaves, leaves.begin() + std::ssize(leaves) / 2, {},
                             [&](const ObstacleNode& leaf) { return leaf.bounds.center()[axis]; });
    build(leaves.first(leaves.size() / 2));
    build(leaves.subspan(leaves.size() / 2));
  }
  table_.nodes[node].end = static_cast<std::uint32_t>(table_.nodes.size());
}

std::uint32_t Geometry::lowest_holding(std::uint32_t node, const Bounds<double>& box) const {
  const ObstacleNode& here = table_.nodes[node];
  if (!here.bounds.intersects(box)) return EntryGrid::empty;
  if (here.end == node + 1)
    return touches(table_.bodies[here.obstacle], box, false) ? node : EntryGrid::empty;
  if (box.contains(here.bounds)) return node;
  const std::uint32_t first = lowest_holding(node + 1, box);
  const std::uint32_t second = lowest_holding(table_.nodes[node + 1].end, box);
  return std::max(first, second) == EntryGrid::empty ? std::min(first, second) : node;
}
// NOLINTEND(misc-no-recursion)

void Geometry::lay_out_entries() {
  constexpr double most_cells = 65'536;
  const Vector3d sizes = bounds().sizes();
  const auto counts_at = [&](double cell) -> Vector3d { return (sizes / cell).array().ceil() + 2; };
  double cell = sizes.maxCoeff() / 256;
  while (counts_at(cell).prod() > most_cells) cell *= 1.05;
  grid_ = {bounds().min().array() - cell, 1 / cell, counts_at(cell).cast<int>()};
  const Vector3<int> counts = grid_.counts;
  for (int i = 0; i < counts.prod(); ++i) {
    const Vector3<int> at(i % counts.x(), i / counts.x() % counts.y(), i / counts.x() / counts.y());
    const Vector3d low = grid_.low + cell * at.cast<double>();
    table_.entries.push_back(
        lowest_holding(0, {low.array() - 0.501 * cell, low.array() + 1.501 * cell}));
  }
}

}  // namespace vortica::solids
