#pragma once

#include <optional>
#include <span>
#include <vector>

#include "vortica/render/view.hpp"
#include "vortica/vortex/state.hpp"

namespace vortica::render {

/// A camera that circles a target, with z up.
struct Camera {
  Vector3d target = Vector3d::Zero();  ///< m
  double distance = 10;                ///< m
  double azimuth = -35;                ///< Degrees from the x axis towards y, of the eye's place.
  double elevation = 8;                ///< Degrees above the target.
  double field_of_view = 36;           ///< Degrees, from the bottom of the picture to its top.

  /// `aspect` is the picture's width over its height.
  [[nodiscard]] View view(double aspect) const;

  /// The directions right, up and towards the eye, as columns.
  [[nodiscard]] Eigen::Matrix3d axes() const;

  /// Turns by these degrees, and stops at the poles.
  void orbit(double around, double upwards);
  /// Drags the scene by these shares of the picture's height.
  void pan(double right, double up);
  void zoom(double factor);

  /// This camera with the target and the distance at which the points fill the picture.
  [[nodiscard]] Camera framing(std::span<const Vector3d> points, double aspect) const;
  /// Moves the target and the distance towards the goal's, as a camera operator would in this time.
  void follow(const Camera& goal, double seconds);

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("target", self.target, any_value);
    visit("distance", self.distance, Range{.low = 1e-9});
    visit("azimuth", self.azimuth, any_value);
    visit("elevation", self.elevation, Range{.low = -90, .high = 90});
    visit("field_of_view", self.field_of_view, Range{.low = 1, .high = 170});
  }
};

/// A camera that frames the scene by itself, in whatever it is not told.
struct Aim {
  std::optional<Vector3d> target = {};
  std::optional<double> distance = {};
  double azimuth = Camera().azimuth;
  double elevation = Camera().elevation;
  double field_of_view = Camera().field_of_view;
  double zoom = 1;  ///< Divides the distance.

  [[nodiscard]] Camera camera(std::span<const Vector3d> outline, double aspect) const;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    Camera::for_each_setting(self, visit);
    visit("zoom", self.zoom, positive);
  }
};

/// Points that outline what there is to see: the sources, and the smoke without its strays, or the
/// segments if there is no smoke.
template <Real T>
std::vector<Vector3d> outline_of(const Scene& scene, const Snapshot<T>& snapshot);

}  // namespace vortica::render
