#pragma once

#include <array>

#include "cloud.hpp"

namespace vortica::render {

/// How much smoke there is in each cell of a lattice, and how much lies between it and the sun.
///
/// The lattice is square to the world. Its slowest axis is the one nearest the sun's rays, and
/// starts on the sun's side, so that light passes from each slice to the next.
class LightGrid {
 public:
  /// Places the cells around the cloud, less its strays.
  void lay_out(const Cloud& cloud, const Vector3d& to_sun, int cell_count);
  /// Computes the cells' values, and changes nothing else.
  void fill(const Cloud& cloud, std::span<const Material> materials, const Vector3d& to_sun,
            const Threads& threads);

  /// Cells along each axis, the fastest first.
  [[nodiscard]] const Eigen::Array3i& size() const { return size_; }
  [[nodiscard]] double cell() const { return cell_; }  ///< m
  /// Takes a place in the world to its texture coordinates.
  [[nodiscard]] Eigen::Affine3d to_texture() const;

  /// The optical depth across each cell.
  [[nodiscard]] std::span<const float> density() const { return {density_.data(), count()}; }
  /// The optical depth from the sun.
  [[nodiscard]] std::span<const float> shade() const { return {shade_.data(), count()}; }

 private:
  [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(size_.prod()); }

  void deposit(const Cloud& cloud, std::span<const Material> materials, const Threads& threads);
  void smooth(const Threads& threads);
  void cast_shadows(const Vector3d& to_sun);

  double cell_ = 0;
  Eigen::Array3i size_ = Eigen::Array3i::Zero();
  Eigen::Affine3d to_cells_ = Eigen::Affine3d::Identity();
  std::array<std::vector<float>, 2> deposits_;  ///< Each from half of the discs.
  std::vector<float> density_;
  std::vector<float> shade_;
};

}  // namespace vortica::render
