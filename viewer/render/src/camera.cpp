#include "vortica/render/camera.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "bulk.hpp"

namespace vortica::render {
namespace {

constexpr double degree = std::numbers::pi / 180;

double half_height(const Camera& camera) { return std::tan(camera.field_of_view * degree / 2); }

/// About 2,000 of the points, and the same ones from frame to frame.
template <Real T>
std::vector<Vector3d> some_of(const std::vector<Vector3<T>>& points,
                              const std::vector<std::uint64_t>& ids) {
  const std::uint64_t stride = std::bit_ceil(points.size() / 3000 + 1);
  std::vector<Vector3d> some;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::uint64_t skipped = (stride - ids[i] % stride) % stride;
    i += skipped;
    if (i < points.size() && any_value.holds(points[i]))
      some.push_back(points[i].template cast<double>());
  }
  const Bounds<double> bulk = bulk_of<double>(some);
  std::erase_if(some, [&](const Vector3d& point) { return !bulk.contains(point); });
  return some;
}

void add_rim(std::vector<Vector3d>& points, const Vector3d& centre, const Vector3d& direction,
             double radius) {
  const Polygon rim{centre, radius * facing(direction), 8};
  for (int i = 0; i < rim.sides; ++i) points.push_back(rim.corner(i));
}

/// Those that are not far larger than what is there, nor far from it.
void add_solids(std::vector<Vector3d>& points, const Scene& scene) {
  Bounds<double> near;
  for (const Vector3d& point : points) near.extend(point);
  const double size = points.empty() ? largest_value : near.diagonal().norm();
  if (points.empty()) near.extend(Vector3d::Zero());
  for (const Solid& solid : scene.solids) {
    const Bounds<double> box = bounds_of(solid);
    if (box.isEmpty() || near.merged(box).diagonal().norm() > 4 * size) continue;
    for (int i = 0; i < 8; ++i)
      points.push_back(box.corner(static_cast<Bounds<double>::CornerType>(i)));
  }
}

}  // namespace

Eigen::Matrix3d Camera::axes() const {
  const Vector3d right(-std::sin(azimuth * degree), std::cos(azimuth * degree), 0);
  const Vector3d back =
      Eigen::AngleAxisd(-elevation * degree, right) * right.cross(Vector3d::UnitZ());
  Eigen::Matrix3d axes;
  axes << right, back.cross(right), back;
  return axes;
}

View Camera::view(double aspect) const {
  check_ranges(*this);
  require("aspect", aspect, positive);
  View view;
  view.world_to_eye.topLeftCorner<3, 3>() = axes().transpose();
  view.world_to_eye.topRightCorner<3, 1>() =
      -axes().transpose() * target - Vector3d(0, 0, distance);
  const double focal = 1 / half_height(*this);
  const double nearest = distance / 100;  // There is no far plane.
  view.projection << focal / aspect, 0, 0, 0, 0, focal, 0, 0, 0, 0, -1, -2 * nearest, 0, 0, -1, 0;
  return view;
}

void Camera::orbit(double around, double upwards) {
  azimuth = std::remainder(azimuth + around, 360);
  elevation = std::clamp(elevation + upwards, -90.0, 90.0);
}

void Camera::pan(double right, double up) {
  target -= 2 * distance * half_height(*this) * (axes() * Vector3d(right, up, 0));
  target = target.cwiseMax(-largest_value).cwiseMin(largest_value);
}

void Camera::zoom(double factor) { distance = std::clamp(distance / factor, 1e-9, largest_value); }

Camera Camera::framing(std::span<const Vector3d> points, double aspect) const {
  check_ranges(*this);
  require("aspect", aspect, positive);
  if (points.empty()) return *this;

  // Slide each side of the view's pyramid inwards until it touches a point.
  constexpr double fill = 0.86;
  const Eigen::Array2d slope = fill * half_height(*this) * Eigen::Array2d(aspect, 1);
  const Eigen::Matrix3d frame = axes();
  Eigen::AlignedBox2d low;
  Eigen::AlignedBox2d high;
  Bounds<double> box;
  for (const Vector3d& point : points) {
    const Vector3d seen = frame.transpose() * (point - points[0]);
    low.extend(seen.head<2>() - (slope * seen.z()).matrix());
    high.extend(seen.head<2>() + (slope * seen.z()).matrix());
    box.extend(seen);
  }
  const double eye = ((high.max() - low.min()).array() / (2 * slope)).maxCoeff();
  Vector3d centre = box.center();
  centre.head<2>() = (low.min() + high.max()) / 2;

  Camera framed = *this;
  framed.target = (points[0] + frame * centre).cwiseMax(-largest_value).cwiseMin(largest_value);
  const double wanted = std::max(eye - centre.z(), 0.6 * box.sizes().z());
  if (wanted > 0) framed.distance = std::clamp(wanted, 1e-9, largest_value);
  return framed;
}

void Camera::follow(const Camera& goal, double seconds) {
  const double share = -std::expm1(-seconds / 0.35);
  target += share * (goal.target - target);
  distance += share * (goal.distance - distance);
}

Camera Aim::camera(std::span<const Vector3d> outline, double aspect) const {
  check_ranges(*this);
  std::vector<Vector3d> points(outline.begin(), outline.end());
  if (target) {  // With their mirror images they centre on it.
    for (const Vector3d& point : outline) points.emplace_back(2 * *target - point);
  }
  Camera aimed =
      Camera{.azimuth = azimuth, .elevation = elevation, .field_of_view = field_of_view}.framing(
          points, aspect);
  aimed.target = target.value_or(aimed.target);
  aimed.distance = distance.value_or(aimed.distance);
  aimed.zoom(zoom);
  return aimed;
}

template <Real T>
std::vector<Vector3d> outline_of(const Scene& scene, const Snapshot<T>& snapshot) {
  require_equal_lengths(snapshot.tracers);
  require_equal_lengths(snapshot.segments);
  std::vector<Vector3d> points = some_of(snapshot.tracers.position, snapshot.tracers.id);
  if (points.empty()) points = some_of(snapshot.segments.left, snapshot.segments.id);
  for (const RingEmitter& ring : scene.rings) {
    if (ring.rate == 0) continue;
    add_rim(points, ring.position, ring.direction, 1.3 * ring.radius);
    // Room for the first puffs, so that a run does not open on a close-up of its source.
    const double ahead = std::copysign(5 * ring.radius, ring.circulation);
    points.emplace_back(ring.position + ahead * ring.direction.stableNormalized());
  }
  for (const Fire& fire : scene.fires) {
    add_rim(points, fire.position, Vector3d::UnitZ(), fire.diameter);
    points.emplace_back(fire.position + 4 * fire.diameter * Vector3d::UnitZ());
  }
  add_solids(points, scene);
  return points;
}

template std::vector<Vector3d> outline_of(const Scene&, const Snapshot<float>&);
template std::vector<Vector3d> outline_of(const Scene&, const Snapshot<double>&);

}  // namespace vortica::render
