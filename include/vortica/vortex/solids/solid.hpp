#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "vortica/vortex/emitters.hpp"

namespace vortica {

enum class SolidShape : std::uint8_t { plane, box, sphere, mesh };

constexpr auto names_of(SolidShape /*any*/) {
  return std::array<std::string_view, 4>{"plane", "box", "sphere", "mesh"};
}

inline constexpr std::size_t most_triangles = 5'000'000;
inline constexpr std::size_t most_planes = 64;

/// What the flow goes around. It never moves. A plane fills all that is behind it, and a mesh is a
/// sheet, which need not be closed.
struct Solid {
  SolidShape shape = SolidShape::box;
  std::string name = {};  ///< `Simulation::switch_solid` switches all the solids of a name.
  bool on = true;
  Vector3d position = Vector3d::Zero();    ///< m; a centre, or any point of a plane
  Vector3d direction = Vector3d::UnitZ();  ///< Where its z axis points; from a plane, into the air.
  double roll = 0;                         ///< rad, about `direction`
  Vector3d size = Vector3d::Ones();        ///< m, the edges of a box; one of 0 makes a thin plate
  double radius = 0.5;                     ///< m, of a sphere
  std::vector<Vector3d> vertices = {};     ///< m, of a mesh, from `position`
  std::vector<Triangle> triangles = {};

  // How it is drawn. The flow ignores these.
  Vector3d colour = Vector3d::Constant(0.3);  ///< The share of red, green and blue light reflected.
  bool cutaway = false;                       ///< It is left out where it would hide the smoke.

  /// Takes its own axes to the world's.
  [[nodiscard]] Eigen::Matrix3d axes() const { return facing(direction, roll); }

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("shape", self.shape);
    visit("name", self.name);
    visit("on", self.on);
    visit("position", self.position, any_value);
    if (self.shape == SolidShape::sphere) {
      visit("radius", self.radius, positive);
    } else {
      visit("direction", self.direction, any_value);
    }
    if (self.shape == SolidShape::box || self.shape == SolidShape::mesh)
      visit("roll", self.roll, any_value);
    if (self.shape == SolidShape::box) visit("size", self.size, not_negative);
    if (self.shape == SolidShape::mesh) for_each_mesh_setting(self, visit);
    visit("colour", self.colour, Range{.low = 0, .high = 1});
    visit("cutaway", self.cutaway);
  }
};

/// Empty for a plane.
inline Bounds<double> bounds_of(const Solid& solid) {
  const Eigen::Matrix3d axes = solid.axes();
  Bounds<double> bounds;
  if (solid.shape == SolidShape::mesh) {
    for (const Vector3d& vertex : solid.vertices) bounds.extend(solid.position + axes * vertex);
  } else if (solid.shape != SolidShape::plane) {
    const Vector3d reach = solid.shape == SolidShape::box
                               ? Vector3d(axes.cwiseAbs() * solid.size / 2)
                               : Vector3d::Constant(solid.radius);
    bounds = {solid.position - reach, solid.position + reach};
  }
  return bounds;
}

inline void validate(const Solid& solid, const std::string& prefix = {}) {
  validate_shaped(solid, solid.shape == SolidShape::mesh, prefix);
  if (solid.shape == SolidShape::box && (solid.size.array() == 0).count() > 1) {
    throw SettingError(prefix + "size", "has more than one edge of 0, which leaves no surface");
  }
  if (!solid.on && solid.name.empty()) {
    throw SettingError(prefix + "on", "is false, but only a solid with a name can be switched on");
  }
}

/// Sets `on` in all the solids of this name, of which there must be one.
inline void switch_solids(std::span<Solid> solids, std::string_view name, bool on) {
  std::set<std::string_view> names;
  for (Solid& solid : solids) {
    if (solid.name.empty()) continue;
    if (solid.name == name) solid.on = on;
    names.insert(solid.name);
  }
  if (names.contains(name)) return;
  std::string known;
  for (const std::string_view each : names)
    known += (known.empty() ? "" : ", ") + std::string(each);
  throw SettingError("name",
                     "is \"" + std::string(name) + "\"; " +
                         (known.empty() ? "no solid has a name" : "it must be one of " + known));
}

/// No air can pass an endless plane, so `wind` must blow along each.
inline void require_along_planes(const Vector3d& wind, std::span<const Solid> solids) {
  for (std::size_t i = 0; i < solids.size(); ++i) {
    if (solids[i].shape != SolidShape::plane) continue;
    const double across = std::abs(wind.dot(solids[i].direction.stableNormalized()));
    if (across <= 1e-6 * wind.norm()) continue;
    throw SettingError("wind", "blows at " + to_text(across) + " m/s through the plane " +
                                   indexed("solids", i) +
                                   "; it must blow along it, or that must be a box");
  }
}

}  // namespace vortica
