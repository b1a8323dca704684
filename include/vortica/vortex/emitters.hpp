#pragma once

#include <cstdint>
#include <numbers>
#include <optional>
#include <string>
#include <vector>

#include "vortica/core/settings.hpp"
#include "vortica/vortex/segments.hpp"
#include "vortica/vortex/shapes.hpp"

namespace vortica {

/// Releases polygonal vortex rings, which a positive circulation sends along `direction`.
struct RingEmitter {
  Vector3d position = Vector3d::Zero();    ///< m
  Vector3d direction = Vector3d::UnitZ();  ///< Of any length.
  double radius = 0.5;                     ///< m, to the polygon's corners
  int segments = 10;
  double circulation = 1;                  ///< m²/s
  std::optional<double> core_radius = {};  ///< m; by default a quarter of `radius`
  double tilt = 0;                         ///< rad; each ring leans this far, a random way
  double rate = 0;                         ///< rings/s
  int initial = 0;                         ///< Rings released when the emitter is added.
  std::optional<double> lifetime = {};     ///< s; by default for ever
  double buoyancy = 0;                     ///< m⁴/s², of each ring; negative sinks

  [[nodiscard]] double chosen_core_radius() const { return core_radius.value_or(radius / 4); }

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("position", self.position, any_value);
    visit("direction", self.direction, any_value);
    visit("radius", self.radius, positive);
    visit("segments", self.segments, Range{.low = 3});
    visit("circulation", self.circulation, any_value);
    visit("core_radius", self.core_radius, not_negative);
    visit("buoyancy", self.buoyancy, any_value);
    visit("tilt", self.tilt, Range{.low = 0, .high = std::numbers::pi});
    visit("rate", self.rate, not_negative);
    visit("initial", self.initial, not_negative);
    visit("lifetime", self.lifetime, positive);
  }
};

template <class Self, class Visit>
void for_each_mesh_setting(Self& self, Visit& visit) {
  visit("vertices", self.vertices, any_value);
  visit("triangles", self.triangles,
        Range{.low = 0, .high = static_cast<double>(self.vertices.size()) - 1});
}

/// Releases tracers evenly over a disc or a mesh's surface, or through a box or a sphere.
struct TracerEmitter {
  Shape shape = Shape::disc;
  Vector3d position = Vector3d::Zero();    ///< m
  Vector3d direction = Vector3d::UnitZ();  ///< Where the shape's z axis points.
  double roll = 0;                         ///< rad, about `direction`
  double radius = 0.5;                     ///< m, of a disc or a sphere
  Vector3d size = Vector3d::Ones();        ///< m, the edges of a box
  std::vector<Vector3d> vertices = {};     ///< m, of a mesh, from `position`
  std::vector<Triangle> triangles = {};
  std::string kind = "smoke";           ///< The name of one of the scene's kinds.
  double rate = 0;                      ///< tracers/s
  int initial = 0;                      ///< Tracers released when the emitter is added.
  std::optional<double> lifetime = {};  ///< s; by default for ever

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("shape", self.shape);
    visit("position", self.position, any_value);
    visit("direction", self.direction, any_value);
    visit("roll", self.roll, any_value);
    if (self.shape == Shape::box) {
      visit("size", self.size, not_negative);
    } else if (self.shape == Shape::mesh) {
      for_each_mesh_setting(self, visit);
    } else {
      visit("radius", self.radius, not_negative);
    }
    visit("kind", self.kind);
    visit("rate", self.rate, not_negative);
    visit("initial", self.initial, not_negative);
    visit("lifetime", self.lifetime, positive);
  }
};

inline void require_direction(const std::string& key, const Vector3d& direction) {
  require(key, direction, any_value);
  if (direction.isZero(0)) throw SettingError(key, "is [0, 0, 0]; it must have a length");
}

/// The running total of the triangles' areas.
template <class Shaped>
std::vector<double> cumulative_areas(const Shaped& mesh) {
  std::vector<double> areas;
  areas.reserve(mesh.triangles.size());
  double total = 0;
  for (const Triangle& corners : mesh.triangles) {
    const auto corner = [&](int i) { return mesh.vertices[static_cast<std::size_t>(corners[i])]; };
    areas.push_back(total += (corner(1) - corner(0)).cross(corner(2) - corner(0)).norm() / 2);
  }
  return areas;
}

inline void validate(const RingEmitter& emitter, const std::string& prefix = {}) {
  check_ranges(emitter, prefix);
  require_direction(prefix + "direction", emitter.direction);
}

/// For settings that have a `direction`, and may be a mesh.
template <class Shaped>
void validate_shaped(const Shaped& shaped, bool mesh, const std::string& prefix) {
  if (mesh && shaped.vertices.empty()) {
    throw SettingError(prefix + "vertices", "is empty; a mesh needs vertices and triangles");
  }
  check_ranges(shaped, prefix);
  require_direction(prefix + "direction", shaped.direction);
  if (mesh && (shaped.triangles.empty() || cumulative_areas(shaped).back() == 0)) {
    throw SettingError(prefix + "triangles", "covers no area; a mesh needs some");
  }
}

inline void validate(const TracerEmitter& emitter, const std::string& prefix = {}) {
  validate_shaped(emitter, emitter.shape == Shape::mesh, prefix);
}

inline void add_ring(Segments& segments, const Polygon& ring, double circulation, double core) {
  for (int i = 0; i < ring.sides; ++i) {
    segments.add(ring.corner(i), ring.corner(i + 1), circulation, core);
  }
}

/// One untilted ring, with its first corner on the turned x axis.
inline Segments make_ring(const RingEmitter& ring) {
  validate(ring);
  Segments segments;
  add_ring(segments, {ring.position, ring.radius * facing(ring.direction), ring.segments},
           ring.circulation, ring.chosen_core_radius());
  return segments;
}

}  // namespace vortica
