#pragma once

#include <array>
#include <cmath>
#include <numbers>

#include "black_body.hpp"
#include "bulk.hpp"
#include "cloud.hpp"

namespace vortica::render {

/// The radiance of thick flame from birth to burning out, in even steps.
using FlameColours = std::array<Vector3f, 16>;

/// A flame cools to half its temperature. It dims as the fourth power of that: visible light falls
/// far faster, but then no one exposure would show both the heart of a flame and its tips.
inline FlameColours flame_colours(double temperature) {
  FlameColours colours;
  for (std::size_t i = 0; i < colours.size(); ++i) {
    const double maturity = static_cast<double>(i) / (colours.size() - 1);
    const double share = 1 - maturity / 2;
    const Vector3d colour = black_body_colour(std::max(share * temperature, 500.0)).cwiseMax(0);
    colours.at(i) = (4 * std::pow(share, 7) * colour).cast<float>();
  }
  return colours;
}

/// The flames as a few glowing balls, to light smoke and solids with.
struct FireLights {
  static constexpr std::size_t most = 8;
  std::vector<Eigen::Vector4f> places;  ///< The centre from the cloud's origin, and the radius².
  std::vector<Vector3f> powers;  ///< The light at the distance r is this over r² + radius².
};

/// Cuts the flames' box in eight, and gives each part the centre and the spread of its light. So
/// the lights move as smoothly as the flames do.
inline FireLights fire_lights_of(const Cloud& cloud, std::span<const Material> materials,
                                 std::span<const FlameColours> colours) {
  std::vector<Disc> flames;
  std::vector<Vector3f> points;
  for (const Disc& disc : cloud.sample()) {
    if (!materials[disc.kind].burns() || disc.strength == 0) continue;
    flames.push_back(disc);
    points.push_back(disc.position);
  }
  if (flames.empty()) return {};
  const Bounds<float> box = bulk_of<float>(points);
  Eigen::Array3f cuts = Eigen::Array3f::Ones();
  while (cuts.prod() < FireLights::most) {
    int longest = 0;
    (box.sizes().array() / cuts).maxCoeff(&longest);
    cuts[longest] *= 2;
  }

  struct Sums {
    double area = 0, weight = 0, square = 0;
    Vector3d place = Vector3d::Zero(), power = Vector3d::Zero();
  };
  std::array<Sums, FireLights::most> parts;
  for (const Disc& disc : flames) {
    const Eigen::Array3f share =
        (disc.position - box.min()).array() / box.sizes().array().max(1e-30F);
    const Eigen::Array3f cell = (share * cuts).floor().max(0).min(cuts - 1);
    Sums& sums =
        parts.at(static_cast<std::size_t>(cell[0] + cuts[0] * (cell[1] + cuts[1] * cell[2])));
    const double area =
        materials[disc.kind].cross_section * cloud.sample_weight() * disc.strength / 255;
    const Vector3d power = area * colours[disc.kind].at(disc.maturity / 17U).cast<double>();
    const Vector3d place = (disc.position - box.center()).cast<double>();
    sums.area += area;
    sums.power += power;
    sums.weight += power.sum();
    sums.place += power.sum() * place;
    sums.square += power.sum() * place.squaredNorm();
  }

  FireLights lights;
  for (const Sums& sums : parts) {
    if (sums.weight == 0) continue;
    const Vector3d centre = sums.place / sums.weight;
    const double radius2 =
        1.7 * std::max(sums.square / sums.weight - centre.squaredNorm(), 0.0) + 1e-20;
    // Flames hide each other, so a ball shows no more area than its outline.
    const double shown = 1 / (1 + sums.area / (std::numbers::pi * radius2));
    lights.places.emplace_back((box.center() + centre.cast<float>()).homogeneous()).w() =
        static_cast<float>(radius2);
    lights.powers.emplace_back((sums.power * shown / std::numbers::pi).cast<float>());
  }
  return lights;
}

}  // namespace vortica::render
