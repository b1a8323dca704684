// The renderer in a host's scene.

#include "host.hpp"

namespace vortica::test {
namespace {

/// Over the right half of the picture, at `y` m behind the target.
void draw_wall(Host& host, const View& view, double y) {
  host.draw_solid(view, {0, y, -2}, {2, 0, 0}, {0, 0, 4});
}

TEST_CASE("A solid hides the smoke behind it, and no more, at every resolution") {
  hosted([](Host& host) {
    Tracers<float> block;
    fill(block, 60'000, {-1, -0.5, -1}, {1, 0.5, 1});
    const View view = from_afar().view(1);
    for (const double resolution : {1.0, 0.35}) {
      CAPTURE(resolution);
      host.smoke.set_quality({.resolution = resolution});
      host.prepare(block, {{.disc_radius = 0.02, .cross_section = 4.0 / 60'000}});
      const auto with_wall = [&](double y) {
        draw_wall(host, view, y);
        return host.draw(view);
      };
      CHECK_THAT(with_wall(3).depth(0.4, 0, 0.3), within(0.08, 1));
      CHECK_THAT(with_wall(0).depth(0.4, 0, 0.3), within(0.2, 0.5));

      const Pixels hidden = with_wall(-20);
      CHECK(hidden.depth(0.4, 0, 0.3) == 0);
      CHECK_THAT(hidden.depth(-0.4, 0, 0.3), within(0.08, 1));
      const auto column = [&](std::size_t x) { return hidden.values[side * side / 2 + x][3]; };
      CHECK(column(side / 2 - 1) > 0.3);
      CHECK(column(side / 2) < 0.01);
    }
  });
}

TEST_CASE("A disc fades into a solid, and shows no edge on it") {
  hosted([](Host& host) {
    Tracers<float> one;
    fill(one, 1, Vector3d::Zero(), Vector3d::Zero());
    host.prepare(one, {{.disc_radius = 0.9, .cross_section = 0.7}});
    const View view = from_afar().view(1);
    host.draw_solid(view, {-2, -4, -2}, {4, 8, 0}, {0, 0, 4});  // It cuts the disc at x = 0.
    const Pixels picture = host.draw(view);
    CHECK(picture.depth(-0.2, 0) == 0);
    CHECK(picture.mean(0.35, 0)[3] > 0.35);
    for (std::size_t i = side * side / 2; i < side * side / 2 + side - 1; ++i)
      CHECK(std::abs(picture.values[i + 1][3] - picture.values[i][3]) < 0.07);
  });
}

TEST_CASE("A floor hides the smoke under it, from above only") {
  hosted([](Host& host) {
    const Ball ball(1);
    host.prepare(ball.tracers, {ball.material});
    for (const auto& [elevation, depth] : {std::pair(90, 0.5), std::pair(-90, 1.0)}) {
      View view = from_afar(0, elevation).view(1);
      view.floor = 0;
      CHECK_THAT(host.draw(view).depth(), within(0.12, depth));
    }
  });
}

TEST_CASE("A host may keep its depths reversed, from zero to one") {
  hosted([](Host& host) {
    const Ball ball(1);
    host.prepare(ball.tracers, {ball.material});
    View view = from_afar().view(1);
    view.projection.row(2) << 0, 0, 0, 0.1;  // The depth is 0.1 m over the distance.
    Canvas depths(host.gl, GL_R32F);
    depths.bind({side, side});
    const auto depth = static_cast<float>(0.1 / from_afar().distance);
    host.gl.ClearBufferfv(GL_COLOR, 0, std::array{depth, 0.0F, 0.0F, 0.0F}.data());
    host.clear();
    view.depth_texture = depths;
    view.depth_is_zero_to_one = true;
    host.smoke.draw(view);
    CHECK_THAT(host.take().depth(), within(0.15, 0.5));
  });
}

TEST_CASE("The shadow on a host's floor is as deep as the smoke on the way to the sun") {
  hosted([](Host& host) {
    const Ball ball(2);
    for (const Vector3d& to_sun :
         {Vector3d(0, 0, 1), Vector3d(0.5, -0.3, 1), Vector3d(-1.5, 0.4, 1), Vector3d(0.2, 3, 1)}) {
      CAPTURE(to_sun.transpose());
      host.smoke.set_lighting({.to_sun = to_sun});
      host.prepare(ball.tracers, {ball.material});
      Camera above = from_afar(-90, 90);
      above.target = -2 * to_sun;
      host.draw_solid(above.view(1), {-20, -20, -2}, {40, 0, 0}, {0, 40, 0},
                      "vec4(1.0 - vortica_sun_share(position))");
      const Pixels floor = host.take();
      CHECK_THAT(floor.depth(), within(0.1, 2));
      const Vector3d aside = to_sun.z() == to_sun.norm()
                                 ? Vector3d::UnitX()
                                 : to_sun.cross(Vector3d::UnitZ()).normalized();
      CHECK_THAT(floor.depth(0.3 * aside.x(), 0.3 * aside.y(), 0.05), within(0.15, 1.6));
      CHECK(floor.depth(0.85 * aside.x(), 0.85 * aside.y(), 0.05) < 0.02);
    }
  });
}

TEST_CASE("Firelight on a host's wall falls with the square of the distance") {
  hosted([](Host& host) {
    const Ball ball(0.1);
    Material flame = ball.material;
    flame.temperature = 2000;
    host.prepare(ball.tracers, {flame});
    const View view = from_afar().view(1);
    const double radiance = [&](const Eigen::Array4d& seen) {
      return seen[0] / seen[3];
    }(host.draw(view).mean());
    for (const double distance : {10.0, 20.0}) {
      host.draw_solid(view, {-2, distance, -2}, {4, 0, 0}, {0, 0, 4},
                      "vec4(vortica_firelight(position, vec3(0, -1, 0)), 1)");
      const double area = 40'000 * flame.cross_section;
      CHECK_THAT(host.take().mean()[0],
                 within(0.1, radiance * area / (std::numbers::pi * distance * distance)));
    }
  });
}

TEST_CASE("The host's OpenGL state neither changes the smoke nor is changed") {
  hosted([](Host& host) {
    const Ball ball(2, 5000);
    const View view = from_afar().view(1);
    host.prepare(ball.tracers, {ball.material});
    const Pixels plain = host.draw(view);

    const Gl& gl = host.gl;
    const Name buffer(gl.GenBuffers, gl.DeleteBuffers);
    const TextureFilter sampler(gl, GL_NEAREST);
    for (const GLenum key :
         {GL_CULL_FACE, GL_DEPTH_TEST, GL_BLEND, GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD})
      gl.Enable(key);
    gl.CullFace(GL_FRONT_AND_BACK);
    gl.Disablei(GL_BLEND, 1);
    gl.ColorMaski(2, 1, 0, 1, 0);
    gl.DepthFunc(GL_NEVER);
    gl.BlendFunc(GL_ZERO, GL_SRC_COLOR);
    gl.BlendEquation(GL_MAX);
    gl.Scissor(0, 0, side / 2, side);
    gl.PolygonMode(GL_FRONT_AND_BACK, GL_LINE);
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 7);
    gl.BindBuffer(GL_PIXEL_UNPACK_BUFFER, buffer);
    gl.BindSampler(2, sampler);
    gl.ActiveTexture(GL_TEXTURE9);
    const auto state = [&] {
      std::vector<std::array<GLint, 4>> values;
      for (const GLenum key :
           {GL_CULL_FACE, GL_DEPTH_TEST, GL_BLEND, GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD,
            GL_BLEND_SRC_RGB, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_POLYGON_MODE,
            GL_UNPACK_ROW_LENGTH, GL_UNPACK_ALIGNMENT, GL_VIEWPORT, GL_ACTIVE_TEXTURE,
            GL_PIXEL_UNPACK_BUFFER_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_CURRENT_PROGRAM,
            GL_VERTEX_ARRAY_BINDING})
        gl.GetIntegerv(key, values.emplace_back().data());
      values.push_back({gl.IsEnabledi(GL_BLEND, 1)});
      gl.GetIntegeri_v(GL_COLOR_WRITEMASK, 2, values.emplace_back().data());
      for (GLenum unit = GL_TEXTURE0; unit <= GL_TEXTURE9; ++unit) {
        gl.ActiveTexture(unit);
        for (const GLenum key : {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_3D,
                                 GL_TEXTURE_BINDING_BUFFER, GL_SAMPLER_BINDING})
          gl.GetIntegerv(key, values.emplace_back().data());
      }
      return values;
    };

    const auto before = state();
    SmokeRenderer fresh(host.loader);
    fresh.prepare(Elements<float>{ball.tracers, {}}, std::array{ball.material});
    View linear = view;
    linear.linear = true;
    fresh.draw(linear);
    CHECK(state() == before);
    const Pixels half = host.take();
    CHECK(half.mean(-0.25, 0).isApprox(plain.mean(-0.25, 0), 1e-3));
    CHECK(half.depth(0.25, 0) == 0);  // The scissors still hold.
  });
}

TEST_CASE("The renderer refuses bad input by name, and works on") {
  hosted([](Host& host) {
    Ball ball(1, 2000);
    const auto refusal = [](const auto& action) { return message_of<SettingError>(action); };
    CHECK_THAT(refusal([&] { host.prepare(ball.tracers, {}); }), says("kind"));
    CHECK_THAT(refusal([&] { host.prepare(ball.tracers, {{.disc_radius = -1}}); }),
               says("materials[0].disc_radius is -1"));
    CHECK_THAT(refusal([&] {
                 host.smoke.prepare(Elements<float>{ball.tracers, {}}, std::array{ball.material},
                                    {.values = {1}});
               }),
               says("1 entries, for 2000"));
    CHECK_THAT(refusal([&] { host.smoke.set_quality({.resolution = 2}); }), says("resolution"));
    CHECK_THAT(refusal([&] { host.smoke.set_lighting({.to_sun = Vector3d::Zero()}); }),
               says("to_sun"));
    View view = from_afar().view(1);
    CHECK_THAT(refusal([&] { host.smoke.draw({.world_to_eye = view.world_to_eye}); }),
               says("perspective"));
    CHECK_THAT(refusal([&] {
                 host.smoke.draw({view.world_to_eye.transpose(), view.projection});
               }),
               says("transposed"));

    host.prepare(ball.tracers, {ball.material});
    CHECK_THAT(refusal([&] { host.prepare(ball.tracers, {}); }), says("kind"));
    CHECK(host.draw(view).depth() > 0.5);  // The last good frame.
    host.prepare(Tracers<float>(), {});
    CHECK(host.draw(view).depth(0, 0, 1) == 0);
  });
  const Headless context;
  CHECK_THAT(message_of<RunError>([&] { const SmokeRenderer idle(context.loader()); }),
             says("no OpenGL context"));
}

}  // namespace
}  // namespace vortica::test
