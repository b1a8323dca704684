#pragma once

#include "piece.hpp"

namespace vortica::drill {

struct Corner {
  Vector3d position;
  Vector3d normal;
  Vector2d grain;  ///< m; where it lies in its pattern
};

struct Surface {
  std::vector<Corner> corners;
  std::vector<std::uint32_t> indices;  ///< Three to a triangle, anticlockwise from outside.

  /// Of a flat, convex polygon.
  void add_face(std::initializer_list<Vector3d> points);
  /// The side of the box that faces along the axis, forwards or else backwards.
  void add_side(const Box& box, int axis, bool forwards);
  /// Moves it, and keeps its triangles facing out.
  void transform(const Pose& pose);
  /// Lays the pattern on each corner from the axis that it most nearly faces.
  void project_grain();
};

/// The bounds of a shape about its own origin, without its members.
Box own_bounds(const Shape& shape);

/// Triangles in the piece's pose, which stray from a curve by about `tolerance` metres. Lettering
/// has none here, since it needs a font.
Surface surface_of(const Piece& piece, double tolerance);

}  // namespace vortica::drill
