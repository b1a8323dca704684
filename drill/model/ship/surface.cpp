#include "surface.hpp"

#include <algorithm>

#include "polygon.hpp"
#include "vortica/io/mesh_file.hpp"

namespace vortica::drill {
namespace {

constexpr double full_turn = 2 * std::numbers::pi;

std::uint32_t next_index(const Surface& surface) {
  return static_cast<std::uint32_t>(surface.corners.size());
}

/// Joins the rows of corners that were added since `first`. Rows go up, and run to the right.
void stitch(Surface& surface, std::uint32_t first, int columns) {
  const auto across = static_cast<std::uint32_t>(columns);
  const auto add = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    const Facet facet{
        {surface.corners[a].position, surface.corners[b].position, surface.corners[c].position}};
    if (facet.normal().squaredNorm() > 1e-20)
      surface.indices.insert(surface.indices.end(), {a, b, c});
  };
  for (std::uint32_t i = first; i + across + 1 < next_index(surface); ++i) {
    if ((i - first + 1) % across == 0) continue;
    add(i, i + 1, i + across + 1);
    add(i, i + across + 1, i + across);
  }
}

int sides_for(double radius, double tolerance) {
  const double sides = std::numbers::pi / std::acos(std::max(0.5, 1 - tolerance / radius));
  return static_cast<int>(std::round(std::clamp(sides, 3.0, 28.0)));
}

/// The normal at one end of an edge of an outline: shared with the edge beyond, unless they crease.
Vector2d softened(const Vector2d& edge, const Vector2d& beyond) {
  const bool smooth = edge.normalized().dot(beyond.normalized()) > std::cos(38 * degree);
  const Vector2d tangent = edge.normalized() + (smooth ? beyond.normalized() : Vector2d::Zero());
  return Vector2d(tangent.y(), -tangent.x()).normalized();
}

void add_bevelled(Surface& surface, const Box& box, double bevel) {
  // Each side shrinks, and keeps its normal. Corner `c` of the box has a point on each of 3 sides.
  for (unsigned c = 0; c < 8; ++c) {
    for (const unsigned axis : {0U, 1U, 2U}) {
      const Vector3d normal = Vector3d::Unit(axis) * ((c >> axis & 1U) != 0 ? 1 : -1);
      const Vector3d inner = grown(box, -bevel).corner(static_cast<Box::CornerType>(c));
      surface.corners.push_back({inner + bevel * normal, normal, Vector2d::Zero()});
    }
  }
  const auto add = [&](unsigned a, unsigned b, unsigned c) {
    const auto& all = surface.corners;
    const Facet facet{{all[a].position, all[b].position, all[c].position}};
    if (facet.normal().dot(all[a].normal + all[b].normal + all[c].normal) < 0) std::swap(b, c);
    surface.indices.insert(surface.indices.end(), {a, b, c});
  };
  const auto add_quad = [&](unsigned a, unsigned b, unsigned c, unsigned d) {
    add(a, b, c);
    add(a, c, d);
  };
  for (unsigned c = 0; c < 8; ++c) {
    add(3 * c, 3 * c + 1, 3 * c + 2);
    for (const unsigned axis : {0U, 1U, 2U}) {
      const unsigned u = (axis + 1) % 3;
      const unsigned v = (axis + 2) % 3;
      const unsigned far = c | 1U << axis;
      if (far != c) add_quad(3 * c + u, 3 * c + v, 3 * far + v, 3 * far + u);
      if ((c & (1U << u | 1U << v)) != 0) continue;
      const auto at = [&](unsigned steps) { return 3 * (c | steps) + axis; };
      add_quad(at(0), at(1U << u), at(1U << u | 1U << v), at(1U << v));
    }
  }
}

/// Turns an outline of radii and heights about z. Its outside is on its right.
void add_lathe(Surface& surface, const std::vector<Vector2d>& outline, double tolerance) {
  double widest = 1e-4;
  for (const Vector2d& point : outline) widest = std::max(widest, point.x());
  const int sides = std::max(4, sides_for(widest, tolerance));
  double travelled = 0;
  for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
    const Vector2d edge = outline[i + 1] - outline[i];
    const std::uint32_t first = next_index(surface);
    for (const std::size_t end : {i, i + 1}) {
      const bool last = end == 0 || end + 1 == outline.size();
      const std::size_t other = end == i ? i - 1 : i + 1;
      const Vector2d normal = softened(edge, last ? edge : outline[other + 1] - outline[other]);
      for (int side = 0; side <= sides; ++side) {
        const Vector3d out = direction_of(360.0 * side / sides);
        surface.corners.push_back(
            {outline[end].x() * out + upwards(outline[end].y()),
             normal.x() * out + upwards(normal.y()),
             {full_turn * widest * side / sides, travelled + (end == i ? 0 : edge.norm())}});
      }
    }
    travelled += edge.norm();
    stitch(surface, first, sides + 1);
  }
}

void add_ring(Surface& surface, double radius, double thickness, double tolerance) {
  const int around = std::max(6, sides_for(radius + thickness, tolerance));
  const int sides = sides_for(thickness, tolerance);
  for (int row = 0; row <= sides; ++row) {
    for (int column = 0; column <= around; ++column) {
      const double heading = 360.0 * column / around;
      const Vector3d normal = direction_of(heading, 360.0 * row / sides);
      surface.corners.push_back({radius * direction_of(heading) + thickness * normal,
                                 normal,
                                 {thickness * full_turn * row / sides, radius * heading * degree}});
    }
  }
  stitch(surface, 0, around + 1);
}

/// Rounds each corner of a pipe with an elbow.
std::vector<Vector3d> with_elbows(const std::vector<Vector3d>& path, double radius, int steps) {
  std::vector<Vector3d> bent{path.front()};
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    const Vector3d back = path[i - 1] - path[i];
    const Vector3d on = path[i + 1] - path[i];
    const double reach = std::min({2.5 * radius + 0.02, 0.48 * back.norm(), 0.48 * on.norm()});
    for (int step = 0; step <= steps; ++step) {
      const double t = 1.0 * step / steps;
      bent.emplace_back(path[i] +
                        reach * ((1 - t) * (1 - t) * back.normalized() + t * t * on.normalized()));
    }
  }
  bent.push_back(path.back());
  return bent;
}

void add_pipe(Surface& surface, const Shape& pipe, double tolerance) {
  const int sides = sides_for(pipe.radius, tolerance);
  const std::vector<Vector3d> path = with_elbows(pipe.points, pipe.radius, std::max(1, sides / 4));
  Vector3d across = (path[1] - path[0]).unitOrthogonal();
  double travelled = 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Vector3d before = path[i] - path[i == 0 ? 0 : i - 1];
    const Vector3d after = path[std::min(i + 1, path.size() - 1)] - path[i];
    // A long run stays straight up to its elbow.
    const Vector3d tangent = (before + after).normalized();
    across = (across - across.dot(tangent) * tangent).normalized();
    travelled += before.norm();
    for (int side = 0; side <= sides; ++side) {
      const double angle = full_turn * side / sides;
      const Vector3d out = std::cos(angle) * across + std::sin(angle) * tangent.cross(across);
      surface.corners.push_back(
          {path[i] + pipe.radius * out, out, {angle * pipe.radius, travelled}});
    }
  }
  const std::uint32_t last_ring = next_index(surface) - static_cast<std::uint32_t>(sides) - 1;
  stitch(surface, 0, sides + 1);
  if (sides < 5 && travelled > 10 * pipe.radius) return;  // Nobody sees a thin rod's ends.
  for (const bool start : {true, false}) {
    const std::uint32_t first = next_index(surface);
    const Vector3d out = start ? path[0] - path[1] : path.back() - path[path.size() - 2];
    for (std::uint32_t side = 0; std::cmp_less(side, sides); ++side) {
      const Corner rim =
          surface.corners[start ? static_cast<std::uint32_t>(sides) - side : last_ring + side];
      const Vector3d spoke = pipe.radius * rim.normal;
      surface.corners.push_back(
          {rim.position, out.normalized(), {spoke.x() + spoke.y(), spoke.z() + spoke.y()}});
      if (side >= 2)
        surface.indices.insert(surface.indices.end(), {first, first + side - 1, first + side});
    }
  }
}

/// From a prism's outline and span to its shape's axes.
Pose prism_axes(Axis along) {
  Pose axes = Pose::Identity();
  if (along == Axis::x) axes.linear() << 0, 0, 1, 1, 0, 0, 0, 1, 0;
  if (along == Axis::y) axes.linear() << 1, 0, 0, 0, 0, 1, 0, 1, 0;
  return axes;
}

void add_prism(Surface& surface, const Shape& prism) {
  const std::vector<Vector2d> outline = anticlockwise(prism.outline);
  const Vector2d span(prism.span.minCoeff(), prism.span.maxCoeff());
  const auto point = [&](std::size_t i) { return outline[i % outline.size()]; };
  const auto edge = [&](std::size_t i) { return Vector2d(point(i + 1) - point(i)); };
  const auto add = [&](const Vector2d& at, double z, const Vector3d& normal) {
    surface.corners.push_back({{at.x(), at.y(), z}, normal, Vector2d::Zero()});
  };
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const std::uint32_t first = next_index(surface);
    const Vector2d before = softened(edge(i), edge(i + outline.size() - 1));
    const Vector2d after = softened(edge(i), edge(i + 1));
    for (const double z : span) {
      add(point(i), z, {before.x(), before.y(), 0});
      add(point(i + 1), z, {after.x(), after.y(), 0});
    }
    stitch(surface, first, 2);
  }
  std::vector<std::uint32_t> cap = triangulate(outline);
  for (const int end : {1, 0}) {
    for (const std::uint32_t index : cap) surface.indices.push_back(next_index(surface) + index);
    for (const Vector2d& at : outline) add(at, span[end], upwards(2 * end - 1));
    std::ranges::reverse(cap);
  }
  surface.transform(prism_axes(prism.along));
}

/// Gives each corner the mean of the normals of the triangles that use it.
void smooth_normals(Surface& surface) {
  for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
    const auto corner = [&](std::size_t k) -> Corner& {
      return surface.corners[surface.indices[i + k]];
    };
    const Facet facet{{corner(0).position, corner(1).position, corner(2).position}};
    for (const std::size_t k : {0U, 1U, 2U}) corner(k).normal += facet.normal();
  }
}

/// The port side's rows run forward, which is to the left from outside.
void add_skin(Surface& surface, const Shape& skin) {
  // The pattern runs along the ship on a side, and across it on the transom.
  const Vector3d way = levelled(skin.points.back() - skin.points.front()).normalized();
  for (const Vector3d& point : skin.points)
    surface.corners.push_back({point, Vector3d::Zero(), {point.dot(way), point.z()}});
  stitch(surface, 0, skin.columns);
  std::ranges::reverse(surface.indices);
  smooth_normals(surface);
}

void add_mesh(Surface& surface, const MeshFile& mesh) {
  for (const Vector3d& vertex : mesh.vertices)
    surface.corners.push_back(
        {vertex, Vector3d::Zero(), mesh.image_coordinates[surface.corners.size()]});
  for (const Triangle& triangle : mesh.triangles) {
    for (const int index : triangle) surface.indices.push_back(static_cast<std::uint32_t>(index));
  }
  smooth_normals(surface);
  for (std::size_t i = 0; i < mesh.normals.size(); ++i) {
    if (mesh.normals[i].norm() > 0.5) surface.corners[i].normal = mesh.normals[i];
  }
}

}  // namespace

void Surface::add_face(std::initializer_list<Vector3d> points) {
  const std::uint32_t first = next_index(*this);
  const Vector3d normal =
      Facet{{*points.begin(), points.begin()[1], points.begin()[2]}}.normal().normalized();
  for (const Vector3d& point : points) corners.push_back({point, normal, Vector2d::Zero()});
  for (std::uint32_t i = first + 2; i < next_index(*this); ++i)
    indices.insert(indices.end(), {first, i - 1, i});
}

void Surface::add_side(const Box& box, int axis, bool forwards) {
  Vector3d u = Vector3d::Unit((axis + 1) % 3).cwiseProduct(box.sizes());
  Vector3d v = Vector3d::Unit((axis + 2) % 3).cwiseProduct(box.sizes());
  if (!forwards) u.swap(v);
  Vector3d base = box.min();
  if (forwards) base[axis] = box.max()[axis];
  add_face({base, base + u, base + u + v, base + v});
}

void Surface::transform(const Pose& pose) {
  const Eigen::Matrix3d turn = pose.linear().inverse().transpose();
  for (Corner& corner : corners) {
    corner.position = pose * corner.position;
    corner.normal = (turn * corner.normal).normalized();
  }
  if (!is_mirrored(pose)) return;
  for (std::size_t i = 0; i < indices.size(); i += 3) std::swap(indices[i], indices[i + 1]);
}

void Surface::project_grain() {
  for (auto& [position, normal, grain] : corners) {
    Eigen::Index axis = 0;
    normal.cwiseAbs().maxCoeff(&axis);
    grain = {position[axis == 0 ? 1 : 0], position[axis == 2 ? 1 : 2]};
  }
}

Box own_bounds(const Shape& shape) {
  Box bounds;
  switch (shape.kind) {
    case Kind::panel:
      return box_between({0, -shape.span[0] / 2, -shape.span[1] / 2},
                         {0, shape.span[0] / 2, shape.span[1] / 2});
    case Kind::text:
    case Kind::symbol:
      return box_between({0, -shape.height, -shape.height / 2},
                         {0, shape.height, shape.height / 2});
    case Kind::ring:
      return grown(box_between({-shape.width, -shape.width, 0}, {shape.width, shape.width, 0}),
                   shape.radius);
    case Kind::lathe:
      for (const Vector2d& point : shape.outline) {
        for (const double side : {-point.x(), point.x()})
          bounds.extend(Vector3d(side, side, point.y()).cwiseProduct(shape.stretch));
      }
      return bounds;
    case Kind::prism:
      for (const Vector2d& point : shape.outline) {
        for (const double end : shape.span)
          bounds.extend(prism_axes(shape.along) * Vector3d(point.x(), point.y(), end));
      }
      return bounds;
    case Kind::pipe:
    case Kind::skin:
    case Kind::model:
      for (const Vector3d& point : shape.mesh ? shape.mesh->vertices : shape.points)
        bounds.extend(point);
      return grown(bounds, shape.kind == Kind::pipe ? shape.radius : 0);
    default: return shape.box;
  }
}

Surface surface_of(const Piece& piece, double tolerance) {
  const Shape& shape = *piece.shape;
  tolerance /= piece.pose.linear().col(0).norm();
  Surface surface;
  if (piece.is_box() && shape.bevel > 1.5 * tolerance) {
    add_bevelled(surface, piece.box, shape.bevel);
  } else if (piece.is_box()) {
    for (int side = 0; side < 6; ++side) surface.add_side(piece.box, side / 2, side % 2 == 0);
  }
  if (shape.kind == Kind::panel) surface.add_side(piece.box, 0, true);
  if (shape.kind == Kind::pipe) add_pipe(surface, shape, tolerance);
  if (shape.kind == Kind::ring) add_ring(surface, shape.width, shape.radius, tolerance);
  if (shape.kind == Kind::lathe)
    add_lathe(surface, shape.outline, tolerance / shape.stretch.head<2>().maxCoeff());
  if (shape.kind == Kind::prism) add_prism(surface, shape);
  if (shape.kind == Kind::skin) add_skin(surface, shape);
  if (shape.kind == Kind::model) add_mesh(surface, *shape.mesh);
  surface.transform(piece.pose * Eigen::Scaling(shape.stretch));
  if (piece.is_box() || shape.kind == Kind::panel || shape.kind == Kind::prism)
    surface.project_grain();
  return surface;
}

}  // namespace vortica::drill
