#pragma once

#include "model/ship/geometry.hpp"
#include "vortica/render/gl.hpp"

namespace vortica::drill {

/// The light of the sky, in linear colours.
struct Weather {
  Vector3d to_sun;  ///< Or to the moon.
  Vector3d sun;
  Vector3d zenith;
  Vector3d haze;
  double stars = 0;

  static Weather of(bool night) {
    const Vector3d to_sun = direction_of(-118, 38);
    if (night)
      return {to_sun, {0.016, 0.022, 0.038}, {0.001, 0.002, 0.007}, {0.006, 0.010, 0.022}, 1};
    return {to_sun, {1.35, 1.22, 1.0}, {0.10, 0.27, 0.72}, {0.62, 0.74, 0.90}};
  }

  void set(render::Uniforms& uniforms) const {
    uniforms.set("to_sun", to_sun)
        .set("sun", sun)
        .set("zenith", zenith)
        .set("haze", haze)
        .set("stars", stars);
  }
};

}  // namespace vortica::drill
