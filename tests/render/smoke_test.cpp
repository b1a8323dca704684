// What smoke and flames look like. Optical depths are held to the Beer-Lambert law.

#include "host.hpp"
#include "vortica/io/scene_file.hpp"
#include "vortica/render/tone_mapper.hpp"

namespace vortica::test {
namespace {

double brightness(const Eigen::Array4d& pixel) { return pixel.head<3>().mean() / pixel[3]; }

TEST_CASE("Smoke is as opaque as its cross-sections say, however few tracers are drawn") {
  hosted([](Host& host) {
    Tracers<float> slab;
    fill(slab, 100'000, {-1, -0.2, -1}, {1, 0.2, 1});
    for (const double depth : {0.3, 1.5}) {
      for (const Quality quality : {Quality(), quality_of(Preset::medium), quality_of(Preset::low),
                                    Quality{.max_discs = 3000}}) {
        CAPTURE(depth, quality.max_discs);
        host.smoke.set_quality(quality);
        host.prepare(slab, {{.disc_radius = 0.02, .cross_section = depth * 4 / 100'000}});
        CHECK_THAT(host.draw(from_afar().view(1)).depth(0, 0, 0.7), within(0.06, depth));
        CHECK_THAT(static_cast<double>(host.smoke.report().discs),
                   within(0.01, std::min(quality.max_discs, 100'000)));
      }
    }
  });
}

TEST_CASE("The presets keep the opacity of real scenes") {
  hosted([](Host& host) {
    for (const char* name : {"jet", "engine-fire"}) {
      CAPTURE(name);
      Simulation simulation{load_scene(name)};
      simulation.step(240);
      const View view =
          Camera().framing(outline_of(simulation.scene(), simulation.snapshot()), 1).view(1);
      const auto cover = [&](Preset preset) {
        host.smoke.set_quality(quality_of(preset));
        host.smoke.prepare(simulation);
        return host.draw(view).mean(0, 0, 1)[3];
      };
      const double best = cover(Preset::high);
      CHECK(best > 0.03);
      CHECK_THAT(cover(Preset::medium), within(0.1, best));
      CHECK_THAT(cover(Preset::low), within(0.2, best));
    }
  });
}

TEST_CASE("Discs smaller than a pixel still stop their share of the light") {
  hosted([](Host& host) {
    Ball ball(1);
    ball.material.disc_radius = 1e-5;
    host.prepare(ball.tracers, {ball.material});
    const Pixels picture = host.draw(from_afar().view(1));
    CHECK_THAT(picture.depth(), within(0.1, 1));
    CHECK(picture.mean(0.8, 0.8)[3] == 0);
  });
}

TEST_CASE("Fine smoke stops the same light at any distance") {
  hosted([](Host& host) {
    const Ball ball(0.05, 200'000);
    host.prepare(ball.tracers, {ball.material});
    for (const double distance : {1.0, 4.0, 16.0}) {
      Camera camera = from_afar();
      camera.distance *= distance;
      const double area = host.draw(camera.view(1)).mean(0, 0, 1)[3] * 4 * distance * distance;
      CHECK_THAT(area, within(0.04, 200'000 * ball.material.cross_section));
    }
  });
}

TEST_CASE("From every side of one prepared frame, the nearer smoke hides the farther") {
  hosted([](Host& host) {
    const Vector3d apart = Vector3d(1, -2, 3).normalized() * 0.45;
    const Vector3d half = Vector3d::Constant(0.3);
    Tracers<float> pair;
    fill(pair, 10'000, apart - half, apart + half, 0, true);
    fill(pair, 10'000, -apart - half, -apart + half, 1, true);
    host.smoke.set_lighting({.sun = {1, 1, 1}, .sky = {1, 1, 1}});
    host.prepare(pair,
                 {{.colour = {1, 0, 0}, .disc_radius = 0.04, .cross_section = 2e-4, .shading = 0},
                  {.colour = {0, 0, 1}, .disc_radius = 0.04, .cross_section = 2e-4, .shading = 0}});
    const double azimuth = std::atan2(-2, 1) * 180 / std::numbers::pi;
    const double elevation = std::asin(3 / std::sqrt(14)) * 180 / std::numbers::pi;
    for (const double off : {0, -7, 7}) {
      const Eigen::Array4d front =
          host.draw(from_afar(azimuth + off, elevation + off).view(1)).mean();
      const Eigen::Array4d back =
          host.draw(from_afar(azimuth + 180 + off, -elevation - off).view(1)).mean();
      CHECK(front[0] > 100 * front[2]);
      CHECK(back[2] > 100 * back[0]);
    }

    // Views that share an ordering take it from the point that they give.
    View backwards = from_afar(azimuth, elevation).view(1);
    backwards.order_from = -100 * apart;
    const Eigen::Array4d wrong = host.draw(backwards).mean();
    CHECK(wrong[2] > 100 * wrong[0]);
  });
}

TEST_CASE("A billow has a lit side and a dark one, wherever the sun is") {
  hosted([](Host& host) {
    const Ball ball(12);
    for (const double angle : {0.0, 0.9, 1.57, 2.6, 3.14, 4.5}) {
      CAPTURE(angle);
      const double x = std::cos(angle);
      const double z = std::sin(angle);
      host.smoke.set_lighting({.to_sun = {x, 0, z}});
      host.prepare(ball.tracers, {ball.material});
      const Pixels picture = host.draw(from_afar().view(1));
      CHECK(brightness(picture.mean(0.35 * x, 0.35 * z)) >
            2.5 * brightness(picture.mean(-0.35 * x, -0.35 * z)));
    }
  });
}

TEST_CASE("Smoke swells and thins with age, and fades before it expires") {
  hosted([](Host& host) {
    Tracers<float> puff;
    fill(puff, 50, Vector3d::Zero(), Vector3d::Zero());
    puff.expiry.assign(50, 10);
    const auto at = [&](double time) {
      host.prepare(puff,
                   {{.disc_radius = 0.4, .cross_section = 1e-3, .ageing_time = 1, .swelling = 2}},
                   time);
      return host.draw(from_afar().view(1));
    };
    const Pixels young = at(0);
    const Pixels old = at(4);
    CHECK(young.depth(0.55, 0) == 0);
    CHECK(old.depth(0.55, 0) > 0);
    CHECK(old.mean(0, 0, 1)[3] < 0.4 * young.mean(0, 0, 1)[3]);
    CHECK(at(9.9).mean(0, 0, 1)[3] < 0.01 * old.mean(0, 0, 1)[3]);
  });
}

TEST_CASE("A flame cools from yellow to red, and lights the underside of its smoke") {
  hosted([](Host& host) {
    Ball ball(12);
    fill(ball.tracers, 4000, {-0.15, -0.15, -0.95}, {0.15, 0.15, -0.65}, 1);
    const Material flame{
        .disc_radius = 0.04, .cross_section = 2e-4, .temperature = 2000, .ageing_time = 1};
    host.smoke.set_lighting({.sun = Vector3d::Zero(), .sky = Vector3d::Zero()});
    const auto at = [&](double time) {
      host.prepare(ball.tracers, {ball.material, flame}, time);
      return host.draw(from_afar().view(1));
    };
    const Pixels hot = at(0);
    const Eigen::Array4d young = hot.mean(0, -0.8);
    const Eigen::Array4d old = at(0.6).mean(0, -0.8);
    CHECK_THAT(young[1] / young[0], within(0.12, 0.256));  // Linear sRGB of x = 0.5267, y = 0.4133.
    CHECK(old[1] / old[0] < 0.5 * young[1] / young[0]);
    CHECK(old[0] < 0.3 * young[0]);

    const Eigen::Array4d under = hot.mean(0, -0.35);
    CHECK(under[0] > 0.1);
    CHECK(under[0] > 3 * under[1]);
    CHECK(under[0] > 10 * hot.mean(0, 0.35)[0]);
    CHECK(at(1.1).mean(0, 0, 1)[0] == 0);
  });
}

TEST_CASE("Bright light glows and rolls off, and the rest does not glow") {
  hosted([](Host& host) {
    ToneMapper tone_mapper(host.loader);
    Canvas light(host.gl, GL_RGBA16F);
    const Program spot(
        host.gl,
        {"uniform float level; in vec2 place; out vec4 colour;"
         "void main() { colour = vec4(distance(place, vec2(0.5)) < 0.08 ? level : 0.0); }"});
    const auto shown = [&](double level) {
      light.bind({side, side});
      spot.use().set("level", level);
      fill_viewport(host.gl);
      host.clear();
      tone_mapper.draw(light);
      return host.take();
    };
    double last = 0;
    for (const double level : {0.05, 0.5, 1.0, 2.0, 3.0}) {
      const double now = shown(level).mean(0, 0, 0.05)[0];
      CHECK(now > last + 0.01);
      CHECK(now < 1);
      last = now;
    }
    CHECK(shown(1).mean(0.3, 0, 0.05)[0] < 0.005);
    const Pixels glowing = shown(30);
    CHECK(glowing.mean(0.3, 0, 0.05)[0] > 0.1);
    CHECK(glowing.mean(0.3, 0, 0.05)[0] > 3 * glowing.mean(0.85, 0, 0.05)[0]);
  });
}

TEST_CASE("The picture is the same far from the origin, in any unit, and with strays") {
  hosted([](Host& host) {
    const auto picture = [&](double size, const Vector3d& place, bool strays) {
      Tracers<double> ball;
      fill(ball, 30'000, place.array() - size / 2, place.array() + size / 2, 0, true);
      if (strays) {
        ball.position[5] = {3e8, 0, 0};
        ball.position[0].setConstant(std::numeric_limits<double>::quiet_NaN());
        ball.position[77].x() = std::numeric_limits<double>::infinity();
      }
      host.prepare(ball, {{.disc_radius = 0.04 * size, .cross_section = 1e-4 * size * size}});
      Camera camera = from_afar();
      camera.target = place;
      camera.distance *= size;
      return host.draw(camera.view(1));
    };
    const Pixels plain = picture(1, Vector3d::Zero(), false);
    for (const Pixels& other :
         {picture(1, {1e7, -3e6, 5e5}, false), picture(1e-4, Vector3d::Zero(), false),
          picture(1e4, Vector3d::Zero(), false), picture(1, Vector3d::Zero(), true)}) {
      for (const double x : {-0.35, 0.0, 0.35})
        CHECK_THAT(other.mean(x, 0)[0], within(0.12, plain.mean(x, 0)[0]));
      CHECK_THAT(other.mean(0, 0, 1)[3], within(0.03, plain.mean(0, 0, 1)[3]));
    }
  });
}

TEST_CASE("Smoke around the eye hides what lies beyond it") {
  hosted([](Host& host) {
    const Ball ball(2);
    host.prepare(ball.tracers, {ball.material});
    const View inside = Camera{.distance = 1e-3, .field_of_view = 100}.view(1);
    CHECK_THAT(host.draw(inside).depth(0, 0, 1), within(0.2, 1));
  });
}

}  // namespace
}  // namespace vortica::test
