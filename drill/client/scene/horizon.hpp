#pragma once

#include "drill_shaders.hpp"
#include "model/ship/hull.hpp"
#include "patterns.hpp"
#include "weather.hpp"

namespace vortica::drill {

/// The sea and the sky. The sea starts at the waterline, so none of it is inside the hull.
class Horizon {
 public:
  Horizon(const render::Gl& gl, const Hull& hull)
      : gl_(gl), level_(hull.draught), stern_(hull.stations.front().waterline) {
    // Each corner is a place, and how far that is from the hull.
    const std::vector<Vector2d> shore = outline_of(hull, &Station::waterline);
    const Vector2d middle = bounds_of(hull).center().head<2>();
    const auto corner = [&](std::size_t i, double away) -> Eigen::Vector4f {
      const Vector2d& point = shore[i % shore.size()];
      const Vector2d along = (shore[(i + 1) % shore.size()] - point).normalized() +
                             (point - shore[(i + shore.size() - 1) % shore.size()]).normalized();
      const Vector2d out = away > 100 ? (point - middle).cwiseProduct(Vector2d(1, 4)).normalized()
                                      : Vector2d(along.y(), -along.x()).normalized();
      const Vector2d place = point + away * out;
      return Eigen::Vector4d(place.x(), place.y(), level_, std::min(away, 100.0)).cast<float>();
    };
    std::vector<Eigen::Vector4f> corners;
    constexpr std::array rings{-0.05, 14.0, 400.0, 4e3, 6e4};
    for (std::size_t ring = 1; ring < rings.size(); ++ring) {
      for (std::size_t i = 0; i <= shore.size(); ++i)
        corners.insert(corners.end(), {corner(i, rings.at(ring - 1)), corner(i, rings.at(ring))});
    }
    count_ = static_cast<GLsizei>(corners.size());
    corners_.upload<Eigen::Vector4f>(corners);
  }

  /// Fills what the ship has left uncovered. `layers` are the patterns'.
  void draw(const Eigen::Matrix4d& world_to_clip, const Vector3d& eye, const Weather& weather,
            double time, GLuint layers, GLuint filter) const {
    gl_.BindVertexArray(no_vertices_);
    const auto use = [&](const render::Program& program) {
      render::Uniforms uniforms = program.use();
      weather.set(uniforms);
      return uniforms.texture("layers", GL_TEXTURE_2D_ARRAY, layers, filter)
          .set("weather_layer", static_cast<double>(weather_layer))
          .set("time", std::fmod(time, 3600))
          .set("eye", eye);
    };
    use(sea_)
        .set("world_to_clip", world_to_clip)
        .set("stern", stern_.cast<float>().eval())
        .texture("corners", GL_TEXTURE_BUFFER, corners_);
    gl_.DrawArrays(GL_TRIANGLE_STRIP, 0, count_);
    use(sky_).set(
        "clip_to_world",
        Eigen::Matrix4d((world_to_clip * Pose(Eigen::Translation3d(eye)).matrix()).inverse()));
    render::fill_viewport(gl_);
  }

 private:
  const render::Gl& gl_;
  double level_;
  Vector2d stern_;
  render::ShaderArray corners_{gl_, GL_RGBA32F};
  GLsizei count_ = 0;
  render::Name no_vertices_{gl_.GenVertexArrays, gl_.DeleteVertexArrays};
  render::Program sea_{gl_, {shaders::sea_vertex}, {shaders::weather, shaders::sea_fragment}};
  render::Program sky_{gl_, {shaders::sky_vertex}, {shaders::weather, shaders::sky_fragment}};
};

}  // namespace vortica::drill
