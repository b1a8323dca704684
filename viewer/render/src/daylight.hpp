#pragma once

#include <cmath>
#include <vector>

#include "vortica/core/vector.hpp"

namespace vortica::render {

/// The share of the light from one direction that reaches the centre of each cell of a grid, with x
/// running fastest. `depth(i)` is the optical depth across cell `i`. The light goes from layer to
/// layer along the axis that is nearest to its own way.
template <class Depth>
void shine(const Eigen::Array3i& cells, const Vector3d& to_light, const Depth& depth,
           std::vector<float>& shares) {
  int along = 0;
  const double steepest = to_light.cwiseAbs().maxCoeff(&along);
  const int across = along == 0 ? 1 : 0;
  const int down = along == 2 ? 1 : 2;
  const Vector3f step = (to_light / steepest).cast<float>();
  const Eigen::Array<std::ptrdiff_t, 3, 1> stride(1, cells.x(),
                                                  std::ptrdiff_t{cells.x()} * cells.y());
  const float half_path = step.norm() / 2;

  // What leaves a layer, with a rim of full light.
  Eigen::ArrayXXf leaving = Eigen::ArrayXXf::Ones(cells[across] + 2, cells[down] + 2);
  Eigen::ArrayXXf arriving(cells[across], cells[down]);
  const auto from = [&](int i, int j) {
    return leaving.block(step[across] < 0 ? 1 - i : 1 + i, step[down] < 0 ? 1 - j : 1 + j,
                         cells[across], cells[down]);
  };
  const float s = std::abs(step[across]);
  const float t = std::abs(step[down]);
  shares.resize(cells.cast<std::size_t>().prod());
  for (int count = 0; count < cells[along]; ++count) {
    const int layer = step[along] > 0 ? cells[along] - 1 - count : count;
    arriving = (1 - t) * ((1 - s) * from(0, 0) + s * from(1, 0)) +
               t * ((1 - s) * from(0, 1) + s * from(1, 1));
    for (int j = 0; j < cells[down]; ++j) {
      for (int i = 0; i < cells[across]; ++i) {
        const std::ptrdiff_t at = layer * stride[along] + j * stride[down] + i * stride[across];
        const float thickness = half_path * depth(at);
        const float half = 1 / (1 + thickness * (1 + thickness / 2));  // About exp(-thickness).
        shares[at] = (arriving(i, j) + 1e-12F) * half;
        leaving(i + 1, j + 1) = shares[at] * half;
      }
    }
  }
}

}  // namespace vortica::render
