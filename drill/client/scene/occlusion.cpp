#include "occlusion.hpp"

#include <algorithm>

namespace vortica::drill {
namespace {

constexpr float least_depth = 0.05F;  // m

int pixel_within(float at, int pixels) {
  return static_cast<int>(std::clamp(at, 0.0F, static_cast<float>(pixels)));
}

}  // namespace

void Visibility::look(const Eigen::Matrix4d& world_to_clip, const Vector3d& eye) {
  const Eigen::Matrix4f clip = world_to_clip.cast<float>();
  sides_ << clip.row(3) + clip.row(0), clip.row(3) - clip.row(0), clip.row(3) + clip.row(1),
      clip.row(3) - clip.row(1);
  to_buffer_ << 0.5F * width * sides_.row(0), 0.5F * height * sides_.row(2), clip.row(3);
  eye_ = eye.cast<float>();
  nearness_.assign(std::size_t{width} * height, 0);
}

void Visibility::hide_behind(std::span<const Boxf> occluders) {
  std::vector<std::pair<float, const Boxf*>> near_first;
  for (const Boxf& box : occluders) {
    const float distance = box.exteriorDistance(eye_);
    if (distance > 0 && box.sizes().maxCoeff() > 0.02F * distance && in_frustum(box))
      near_first.emplace_back(distance, &box);
  }
  std::ranges::sort(near_first);
  for (const auto& [distance, box] : near_first) {
    if (sees(*box)) draw(*box);
  }
}

bool Visibility::in_frustum(const Boxf& box) const {
  const Eigen::Vector4f inmost =
      sides_ * box.center().homogeneous() + sides_.leftCols<3>().cwiseAbs() * box.sizes() / 2;
  return inmost.minCoeff() >= 0;
}

bool Visibility::sees(const Boxf& box) const {
  if (!in_frustum(box)) return false;
  Eigen::AlignedBox2f covered;
  float nearest = 0;
  for (int i = 0; i < 8; ++i) {
    const Vector3f corner = to_buffer_ * box.corner(static_cast<Boxf::CornerType>(i)).homogeneous();
    if (corner.z() < least_depth) return true;
    covered.extend(corner.head<2>() / corner.z());
    nearest = std::max(nearest, 1.002F / corner.z());
  }
  const int left = pixel_within(covered.min().x() - 1, width);
  const int right = pixel_within(covered.max().x() + 2, width);
  for (int y = pixel_within(covered.min().y() - 1, height);
       y < pixel_within(covered.max().y() + 2, height); ++y) {
    const auto row = nearness_.begin() + std::ptrdiff_t{y} * width;
    if (std::any_of(row + left, row + right, [&](float hider) { return hider <= nearest; }))
      return true;
  }
  return false;
}

bool Visibility::sees_afar() const { return std::ranges::min(nearness_) == 0; }

void Visibility::draw(const Boxf& box) {
  for (const int axis : {0, 1, 2}) {
    Vector3f base = box.min();
    if (eye_[axis] > box.max()[axis]) {
      base[axis] = box.max()[axis];
    } else if (eye_[axis] >= box.min()[axis]) {
      continue;
    }
    const Vector3f first = to_buffer_ * base.homogeneous();
    const Vector3f u = to_buffer_.col((axis + 1) % 3) * box.sizes()[(axis + 1) % 3];
    const Vector3f v = to_buffer_.col((axis + 2) % 3) * box.sizes()[(axis + 2) % 3];
    draw({first, first + u, first + u + v, first + v});
  }
}

void Visibility::draw(const std::array<Vector3f, 4>& quad) {
  const auto exact = [&](std::size_t i) { return quad.at(i).cast<double>(); };
  const Vector3d normal = (exact(1) - exact(0)).cross(exact(3) - exact(0));
  const Vector3f plane = (normal / normal.dot(exact(0))).cast<float>();
  if (!plane.allFinite()) return;
  std::array<Vector3f, 6> polygon{};
  std::size_t count = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    const Vector3f& from = quad.at(i);
    const Vector3f& to = quad.at((i + 1) % 4);
    if (from.z() >= least_depth) polygon.at(count++) = from / from.z();
    if ((from.z() >= least_depth) == (to.z() >= least_depth)) continue;
    polygon.at(count++) =
        (from + (to - from) * (least_depth - from.z()) / (to.z() - from.z())) / least_depth;
  }
  fill(std::span(polygon).first(count), plane);
}

/// The nearness at a pixel is the plane's dot product with (x, y, 1).
void Visibility::fill(std::span<const Vector3f> polygon, const Vector3f& plane) {
  std::array<float, height> lefts{};
  std::array<float, height> rights{};
  lefts.fill(width);
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const auto [low, high] =
        std::minmax(polygon[i], polygon[(i + 1) % polygon.size()],
                    [](const Vector3f& a, const Vector3f& b) { return a.y() < b.y(); });
    for (int y = pixel_within(low.y() + 0.5F, height); y < pixel_within(high.y() + 0.5F, height);
         ++y) {
      const float x = std::lerp(low.x(), high.x(),
                                (static_cast<float>(y) + 0.5F - low.y()) / (high.y() - low.y()));
      const auto row = static_cast<std::size_t>(y);
      lefts.at(row) = std::min(lefts.at(row), x);
      rights.at(row) = std::max(rights.at(row), x);
    }
  }
  for (std::size_t y = 0; y < height; ++y) {
    const float start = plane.dot(Vector3f(0.5F, static_cast<float>(y) + 0.5F, 1));
    const float slope = plane.x();
    float* row = &nearness_[y * width];
    const int end = pixel_within(rights.at(y) + 0.5F, width);
    for (int x = pixel_within(lefts.at(y) + 0.5F, width); x < end; ++x)
      row[x] = std::max(row[x], start + slope * static_cast<float>(x));
  }
}

}  // namespace vortica::drill
