#include "prop_list.hpp"

#include <algorithm>

namespace vortica::drill {
namespace {

/// Adds a Hermite curve from `points[i]` to just short of the next. Its tangents
/// are as long as its chord, so that it never loops where points crowd.
void add_curve(std::span<const Vector3d> points, std::size_t i, std::vector<Vector3d>& curve) {
  constexpr double sharpest = 9 * degree;  // Between one piece and the next.
  const Vector3d chord = points[i + 1] - points[i];
  const auto tangent = [&](std::size_t at) -> Vector3d {
    const Vector3d before = points[at] - points[at == 0 ? 0 : at - 1];
    const Vector3d after = points[std::min(at + 1, points.size() - 1)] - points[at];
    return chord.norm() * (before.normalized() + after.normalized()).normalized();
  };
  const Vector3d leaving = tangent(i) - chord;
  const Vector3d arriving = tangent(i + 1) - chord;
  const double bend = (leaving.norm() + arriving.norm()) / std::max(chord.norm(), 1e-9);
  const int pieces = 1 + static_cast<int>(bend / sharpest);
  for (int piece = 0; piece < pieces; ++piece) {
    const double t = 1.0 * piece / pieces;
    curve.emplace_back(points[i] + t * chord + t * (1 - t) * ((1 - t) * leaving - t * arriving));
  }
}

}  // namespace

bool PropList::add(std::string_view name, const Pose& pose) {
  const auto found = layout_.props.find(name);
  if (found == layout_.props.end()) return false;
  placements.push_back({found->second, pose});
  return true;
}

void PropList::add_tube(std::string_view name, std::span<const Vector3d> points, double girth) {
  constexpr double lap = 0.005;  // m at each end, which closes the outside of a bend
  if (points.empty()) return;
  std::vector<Vector3d> curve;
  for (std::size_t i = 0; i + 1 < points.size(); ++i) add_curve(points, i, curve);
  curve.push_back(points.back());
  for (std::size_t i = 0; i + 1 < curve.size(); ++i) {
    const Vector3d piece = curve[i + 1] - curve[i];
    add(name, pose_along(curve[i], piece) * shifted({-lap, 0, 0}) *
                  Eigen::Scaling(piece.norm() + 2 * lap, girth, girth));
  }
}

}  // namespace vortica::drill
