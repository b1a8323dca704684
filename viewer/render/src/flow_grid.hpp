#pragma once

#include <algorithm>
#include <cmath>

#include "light_grid.hpp"
#include "vortica/vortex/field.hpp"

namespace vortica::render {

/// A rough picture of the flow over a light grid, which tells discs which way to lengthen.
struct FlowGrid {
  Eigen::Array3i size = Eigen::Array3i::Ones();
  std::vector<Vector3f> velocities{Vector3f::Zero()};  ///< With the wind left out; their RMS is 1.
};

/// The more segments there are, the fewer the nodes, so that the cost has a bound.
inline FlowGrid flow_over(const LightGrid& light, const Segments& segments,
                          const Threads& threads) {
  constexpr double most_pairs = 2.5e6;
  const double cells = light.size().prod();
  const double nodes = std::min(cells / 8, most_pairs / static_cast<double>(segments.size() + 1));
  if (segments.size() == 0 || nodes < 30) return {};
  const double stride = std::cbrt(cells / nodes);

  // Thick cores smooth out what would fall between the nodes. The sum is made in cells, so that any
  // unit of length suits `float`.
  const Eigen::Affine3d to_cells =
      light.size().cast<double>().matrix().asDiagonal() * light.to_texture();
  const double strongest = std::abs(
      std::ranges::max(segments.circulation, {}, [](double each) { return std::abs(each); }));
  Segments thick;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const Vector3d left = to_cells * segments.left[i];
    const Vector3d right = to_cells * segments.right[i];
    const double core = std::hypot(segments.core_radius[i] / light.cell(), 0.6 * stride);
    const double strength = segments.circulation[i] / strongest;
    if (any_value.holds(left) && any_value.holds(right) && any_value.holds(core * strength))
      thick.add(left, right, strength, core);
  }

  FlowGrid flow{(light.size().cast<double>() / stride).ceil().cast<int>()};
  const Eigen::Array3f spacing = light.size().cast<float>() / flow.size.cast<float>();
  std::vector<Vector3f> points;
  for (int z = 0; z < flow.size.z(); ++z) {
    for (int y = 0; y < flow.size.y(); ++y) {
      for (int x = 0; x < flow.size.x(); ++x)
        points.emplace_back((Eigen::Array3i(x, y, z).cast<float>() + 0.5F) * spacing);
    }
  }
  flow.velocities =
      velocity(thick, points, {.threads = threads.count(), .backend = BackendChoice::cpu});

  Eigen::Map<Eigen::Matrix3Xf> all(flow.velocities[0].data(), 3, std::ssize(points));
  const float rms = all.norm() / std::sqrt(static_cast<float>(points.size()));
  if (rms > 0) all = (to_cells.linear().transpose() * light.cell() / rms).cast<float>() * all;
  return flow;
}

}  // namespace vortica::render
