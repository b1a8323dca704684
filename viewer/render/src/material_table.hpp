#pragma once

#include <cmath>
#include <utility>

#include "fire_lights.hpp"

namespace vortica::render {

/// A material as dress_fragment.glsl reads it.
struct MaterialRecord {
  Eigen::Vector4f colour_and_burns;
  Eigen::Vector4f radius_area_swelling;
  Eigen::Vector4f pattern_shift_and_scale;
  Eigen::Vector4f streak_shading_veiling;
  std::array<Eigen::Vector4f, std::tuple_size_v<FlameColours>> flame;
};

/// A frame's materials, and what is kept of them from one frame to the next.
class MaterialTable {
 public:
  /// In false colour, all tracers are plain smoke that does not thin.
  void update(std::span<const Material> materials, bool false_colour, double time,
              const Vector3d& wind) {
    const std::size_t count = materials.size();
    const double elapsed = time - std::exchange(time_, time);
    materials_.resize(count);
    flames_.resize(count, flame_colours(0));
    travel_.resize(count, wind * (time - elapsed));
    for (std::size_t i = 0; i < count; ++i) {
      Material material = materials[i];
      if (false_colour) {
        material = {.disc_radius = 1.3 * material.disc_radius,
                    .cross_section = material.cross_section,
                    .ageing_time = largest_value,
                    .streak = 1.5};
      }
      if (material.temperature != materials_[i].temperature)
        flames_[i] = flame_colours(material.temperature);
      materials_[i] = material;
      travel_[i] += (wind + material.detail_drift) * elapsed;  // Summed, as the wind may change.
    }
  }

  [[nodiscard]] std::span<const Material> materials() const { return materials_; }
  [[nodiscard]] std::span<const FlameColours> flames() const { return flames_; }

  /// For discs that are placed from `origin`.
  [[nodiscard]] std::vector<MaterialRecord> records(const Vector3d& origin) const {
    constexpr double period = 512;  // Of each octave of the patterns in noise.glsl.
    const auto row = [](const Vector3d& three, double fourth) {
      return Eigen::Vector4d(three.x(), three.y(), three.z(), fourth).cast<float>().eval();
    };
    std::vector<MaterialRecord> all(materials_.size());
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Material& material = materials_[i];
      const double scale = material.detail_size > 0 ? 1 / material.detail_size : 0;
      const Vector3d shift = (origin - travel_[i]).unaryExpr([&](double metres) {
        return std::fmod(scale * metres, period);
      });
      all[i].colour_and_burns = row(material.colour, material.burns() ? 1 : 0);
      all[i].radius_area_swelling =
          row({material.disc_radius, material.cross_section, material.swelling}, 0);
      all[i].pattern_shift_and_scale = row(shift, scale);
      all[i].streak_shading_veiling = row({material.streak, material.shading, material.veiling}, 0);
      std::ranges::transform(
          flames_[i], all[i].flame.begin(),
          [](const Vector3f& colour) -> Eigen::Vector4f { return colour.homogeneous(); });
    }
    return all;
  }

 private:
  double time_ = 0;
  std::vector<Material> materials_;
  std::vector<FlameColours> flames_;
  std::vector<Vector3d> travel_;  ///< m; how far each material's pattern has moved
};

}  // namespace vortica::render
