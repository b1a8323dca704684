#pragma once

// Where emitters put things.

#include <array>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <string_view>

#include "vortica/core/channels.hpp"
#include "vortica/core/portable.hpp"
#include "vortica/core/random.hpp"
#include "vortica/core/vector.hpp"

namespace vortica {

enum class Shape : std::uint8_t { disc, box, sphere, mesh };

constexpr auto names_of(Shape /*any*/) {
  return std::array<std::string_view, 4>{"disc", "box", "sphere", "mesh"};
}

/// Three indices into a mesh's vertices.
using Triangle = Vector3<int>;

/// The shortest turn that takes the z axis to `direction`; straight down, a half turn about x.
VORTICA_HOST_DEVICE inline Eigen::Matrix3d facing(const Vector3d& direction) {
  const double sideways = std::hypot(direction.x(), direction.y());
  const Vector3d axis = sideways > 0
                            ? Vector3d(-direction.y() / sideways, direction.x() / sideways, 0)
                            : Vector3d(1, 0, 0);
  return Eigen::AngleAxisd(std::atan2(sideways, direction.z()), axis).toRotationMatrix();
}

/// The same, after a turn of `roll` about the z axis.
inline Eigen::Matrix3d facing(const Vector3d& direction, double roll) {
  return facing(direction) * Eigen::AngleAxisd(roll, Vector3d::UnitZ());
}

/// A regular polygon.
struct Polygon {
  Vector3d position;
  Eigen::Matrix3d axes;  ///< Takes the unit circle to the world.
  int sides;

  [[nodiscard]] VORTICA_HOST_DEVICE Vector3d corner(int i) const {
    const double angle = 2 * std::numbers::pi * (i % sides) / sides;
    return position + axes * Vector3d(std::cos(angle), std::sin(angle), 0);
  }
};

template <template <class> class Channel>
struct Mesh {
  Channel<Vector3d> vertices;
  Channel<Triangle> triangles;
  Channel<double> area_so_far;  ///< Of the triangles up to and including each.

  template <class Self, class Visit>
  static void for_each_channel(Self& self, const Visit& visit) {
    visit("vertices", self.vertices);
    visit("triangles", self.triangles);
    visit("area_so_far", self.area_so_far);
  }
};

/// A placed shape to draw points from, evenly by area or volume. A device can take it by value.
struct Sampler {
  Shape shape;
  Vector3d position;
  Eigen::Matrix3d axes;  ///< Takes the unit cylinder (a disc, if squashed flat), cube or ball, or
                         ///< the mesh, to the world.
  Mesh<ChannelView> mesh;

  VORTICA_HOST_DEVICE Vector3d operator()(Random random) const {
    const double u = random.uniform();
    const double v = random.uniform();
    const double w = random.uniform();
    return position + axes * local_point(u, v, w);
  }

 private:
  [[nodiscard]] VORTICA_HOST_DEVICE Vector3d local_point(double u, double v, double w) const {
    if (shape == Shape::box) return {u - 0.5, v - 0.5, w - 0.5};
    if (shape == Shape::mesh) {
      const Vector3<std::size_t> corners = mesh.triangles[triangle_at(w)].cast<std::size_t>();
      return (1 - std::sqrt(u)) * mesh.vertices[corners[0]] +
             std::sqrt(u) * ((1 - v) * mesh.vertices[corners[1]] + v * mesh.vertices[corners[2]]);
    }
    const Vector3d outward(std::cos(2 * std::numbers::pi * v), std::sin(2 * std::numbers::pi * v),
                           0);
    if (shape == Shape::disc) return std::sqrt(u) * outward + Vector3d(0, 0, w);
    const double height = 2 * w - 1;
    return std::cbrt(u) * (std::sqrt(1 - height * height) * outward + Vector3d(0, 0, height));
  }

  /// A binary search, written out because a device has no `std::upper_bound`.
  [[nodiscard]] VORTICA_HOST_DEVICE std::size_t triangle_at(double share) const {
    std::size_t low = 0;
    std::size_t high = mesh.triangles.size() - 1;
    const double area = share * mesh.area_so_far[high];
    while (low < high) {
      const std::size_t middle = (low + high) / 2;
      if (mesh.area_so_far[middle] > area) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }
};

}  // namespace vortica
