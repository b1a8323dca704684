#pragma once

// All light but the sun's is worked out on a grid for each space: lamps with their shadows, the
// sky, and what bounces. A surface looks it up just in front of itself, so parts that are drawn
// many times, and those that move, are lit like the rest.

#include "model/commands.hpp"
#include "scenery.hpp"

namespace vortica::drill {

struct LightVolume {
  static constexpr float brightest = 3;

  Box box;
  Eigen::Array3i cells = Eigen::Array3i::Ones();
  /// x runs fastest. The first three parts are the light's lean towards each axis, from -1 to 1.
  /// The fourth is the square root of its share of `brightest`.
  std::vector<Texel> texels;
  double mean = 0;  ///< Of the light in all its cells.

  [[nodiscard]] Eigen::Array3d cell_size() const {
    return box.sizes().array() / cells.cast<double>();
  }

  /// The light in the cell that is nearest to the point.
  [[nodiscard]] double at(const Vector3d& point) const {
    if (texels.empty()) return 0;
    const Eigen::Array3i cell =
        ((point - box.min()).array() / cell_size()).cast<int>().max(0).min(cells - 1);
    const int index = cell.x() + cells.x() * (cell.y() + cells.y() * cell.z());
    const double root = texels[static_cast<std::size_t>(index)][3] / 255.0;
    return brightest * root * root;
  }
};

LightVolume bake_light(const World& world, Space space, const Conditions& conditions);

/// Whether the lights on this supply burn.
constexpr bool is_live(Supply supply, const Conditions& conditions) {
  return supply == Supply::emergency ||
         (!conditions.blackout && (supply == Supply::mains || conditions.night));
}

}  // namespace vortica::drill
