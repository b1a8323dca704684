#pragma once

// A host for the renderer: it has its own framebuffer, depth buffer and solids.

#include <functional>
#include <numbers>
#include <vector>

#include "support/catch.hpp"
#include "vortica/render/camera.hpp"
#include "vortica/render/gl.hpp"
#include "vortica/render/headless.hpp"
#include "vortica/render/smoke_renderer.hpp"

namespace vortica::test {

using namespace vortica::render;

inline constexpr int side = 96;

/// Linear light and opacity, with the bottom row first.
struct Pixels {
  std::vector<Eigen::Array4f> values = std::vector<Eigen::Array4f>(std::size_t{side} * side);

  /// Of the pixels within `reach` of a place. The picture goes from -1 to 1.
  [[nodiscard]] Eigen::Array4d mean(double x = 0, double y = 0, double reach = 0.1) const {
    Eigen::Array4d sum = Eigen::Array4d::Zero();
    int count = 0;
    for (int i = 0; i < side * side; ++i) {
      const auto place = [](int pixel) { return (2.0 * pixel + 1) / side - 1; };
      if (std::abs(place(i % side) - x) > reach || std::abs(place(i / side) - y) > reach) continue;
      sum += values[static_cast<std::size_t>(i)].cast<double>();
      ++count;
    }
    return sum / count;
  }

  [[nodiscard]] double depth(double x = 0, double y = 0, double reach = 0.1) const {
    return -std::log1p(-mean(x, y, reach)[3]);
  }
};

/// From afar, so that the picture shows -1 to 1 m around the target with next to no perspective.
inline Camera from_afar(double azimuth = -90, double elevation = 0) {
  return {.distance = 1 / std::tan(std::numbers::pi / 180),
          .azimuth = azimuth,
          .elevation = elevation,
          .field_of_view = 2};
}

/// Fills a box evenly, or the ball inside it, with tracers that live for ever.
template <Real T = float>
void fill(Tracers<T>& tracers, std::size_t count, const Vector3d& low, const Vector3d& high,
          std::uint8_t kind = 0, bool ball = false) {
  Random random(tracers.size());
  for (const std::size_t end = tracers.size() + count; tracers.size() < end;) {
    const Eigen::Array3d share{random.uniform(), random.uniform(), random.uniform()};
    if (ball && (share - 0.5).matrix().norm() > 0.5) continue;
    tracers.id.push_back(tracers.size());
    tracers.position.emplace_back((low.array() + share * (high - low).array()).cast<T>());
    tracers.kind.push_back(kind);
    tracers.birth.push_back(0);
    tracers.expiry.push_back(std::numeric_limits<double>::infinity());
    tracers.soot.push_back(0);
    tracers.remainder.emplace_back(Vector3<T>::Zero());
  }
}

/// A ball of radius 0.5 m, whose optical depth along a diameter is `depth`.
struct Ball {
  explicit Ball(double depth, std::size_t count = 40'000) {
    fill(tracers, count, Vector3d::Constant(-0.5), Vector3d::Constant(0.5), 0, true);
    material.cross_section = depth * std::numbers::pi / 6 / static_cast<double>(count);
  }

  Tracers<float> tracers;
  Material material{.disc_radius = 0.04};
};

class Host {
 public:
  explicit Host(GlLoader find) : loader(find), gl(load_gl(find)), smoke(find) {
    target_.bind({side, side});
    gl.BindTexture(GL_TEXTURE_2D, depths_);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, side, side, 0, GL_DEPTH_COMPONENT,
                  GL_FLOAT, nullptr);
    gl.BindVertexArray(vertices_);
    clear();
  }

  template <Real T>
  void prepare(const Tracers<T>& tracers, const std::vector<Material>& materials, double time = 0) {
    smoke.prepare(Elements<T>{tracers, {}, time}, materials);
  }

  void clear() {
    target_.bind({side, side});
    gl.FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depths_, 0);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  }

  /// A parallelogram with a corner and two edges. `colour` is GLSL, and may use `position`.
  void draw_solid(const View& view, const Vector3d& corner, const Vector3d& first,
                  const Vector3d& second, const std::string& colour = "vec4(0)") {
    const Program program(
        gl, {R"(uniform mat4 to_clip; uniform vec3 corner, first, second; out vec3 position;
      void main() {
        position = corner + float(gl_VertexID & 1) * first + float(gl_VertexID >> 1) * second;
        gl_Position = to_clip * vec4(position, 1);
      })"},
        {SmokeRenderer::light_glsl(),
         "in vec3 position; out vec4 colour; void main() { colour = ", colour, "; }"});
    program.use()
        .set("to_clip", Eigen::Matrix4d(view.projection * view.world_to_eye))
        .set("corner", corner)
        .set("first", first)
        .set("second", second);
    smoke.bind_light(program, 3);
    gl.Enable(GL_DEPTH_TEST);
    gl.DrawArrays(GL_TRIANGLE_STRIP, 0, 4);
    has_solids_ = true;
  }

  /// Draws the smoke among the solids so far, reads the picture, and clears it.
  Pixels draw(View view) {
    if (std::exchange(has_solids_, false)) view.depth_texture = depths_;
    view.linear = true;
    smoke.draw(view);
    return take();
  }

  Pixels take() {
    Pixels pixels;
    gl.BindTexture(GL_TEXTURE_2D, target_);
    gl.GetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_FLOAT, pixels.values.data());
    REQUIRE(gl.GetError() == GL_NO_ERROR);
    clear();
    return pixels;
  }

  GlLoader loader;
  Gl gl;
  SmokeRenderer smoke;

 private:
  bool has_solids_ = false;
  Canvas target_{gl, GL_RGBA32F};
  Name depths_{gl.GenTextures, gl.DeleteTextures};
  Name vertices_{gl.GenVertexArrays, gl.DeleteVertexArrays};
};

inline void hosted(const std::function<void(Host&)>& test) {
  const Headless context;
  context.run([&] {
    Host host(context.loader());
    test(host);
  });
}

}  // namespace vortica::test
