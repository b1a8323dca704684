#include "client/effects/effects_painter.hpp"
#include "client/scene/ship_renderer.hpp"
#include "ships.hpp"
#include "vortica/render/headless.hpp"

namespace vortica::drill::test {
namespace {

/// A cabin from x = 20 to 24, with a door in its aft wall and a locker in its forward port corner.
struct CabinBarge : BargeWorld {
  CabinBarge()
      : BargeWorld(
            barge_file("{ room = [20, -2, 10, 24, 2, 12.5], name = 'bridge' },"
                       "{ room = [23, 1, 10, 24, 2, 12.5], name = 'hold' },"
                       "{ door = 'leaf', width = 1.4, height = 2.4, at = [19.95, -0.7, 10] }")) {}

  const Box inside{Vector3d(20, -2, 10), Vector3d(24, 2, 12.5)};
  State state = Drill(world, bundled_figures()).state();
  Effects effects{world};

  void light(const Vector3d& at, double power = 300) {
    Fuel& fuel = state.fuels.emplace_back();
    fuel.load = {.at = at, .diameter = 0.7};
    fuel.room = world.layout.room_at(at + upwards(0.1));
    fuel.power = power;
  }

  Compartment& air() {
    Compartment& cabin = state.compartments.back();
    cabin.stirred = true;
    return cabin;
  }

  void run(double seconds) { effects.settle(state, render::Preset::low, seconds); }

  void frame(std::uint64_t ticks, const std::optional<Vector3d>& eye = {}) {
    state.ticks += ticks;
    effects.follow(state, render::Preset::low, eye);
  }

  [[nodiscard]] const Simulation<float>& flow() const {
    REQUIRE(effects.plumes.all().size() == 1);
    return effects.plumes.all().front().simulation();
  }

  /// Those that are older than so many seconds.
  [[nodiscard]] std::vector<Vector3d> tracers(double age = 0) const {
    const Tracers<float>& all = flow().tracers();
    std::vector<Vector3d> places;
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (flow().time() - all.birth[i] >= age) places.emplace_back(all.position[i].cast<double>());
    }
    REQUIRE(places.size() > 100);
    return places;
  }

  [[nodiscard]] Box particle_bounds() const {
    Box box;
    for (const Particle& particle : effects.particles.all()) box.extend(particle.parcel.position);
    return box;
  }
};

Vector3d mean_place(std::span<const Vector3d> places) {
  Vector3d sum = Vector3d::Zero();
  for (const Vector3d& place : places) sum += place;
  return sum / static_cast<double>(places.size());
}

/// The share of light that comes along a line from a solid at its end. It is the difference that a
/// grey solid makes to a picture, against a black one.
double measured_transmittance(const CabinBarge& barge, render::Headless& context,
                              EffectsPainter& painter, const Vector3d& eye, const Vector3d& end) {
  const render::Gl gl = render::load_gl(context.loader());
  const render::View view = view_from(eye, heading_of(end - eye), pitch_of(end - eye), 1, 1);
  const Eigen::Matrix4d world_to_clip = view.projection * view.world_to_eye;
  Visibility visibility;
  visibility.look(world_to_clip, eye);
  visibility.hide_behind({});
  const auto light_of = [](double shown) {
    return shown * shown / std::sqrt(1 - std::pow(shown, 4));
  };
  const auto seen = [&](float grey) {
    const render::Image picture = context.capture(9, 9, [&] {
      GLint host = 0;
      gl.GetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &host);
      FrameTarget ship(gl);
      ship.bind({9, 9}, 0);
      gl.ClearColor(grey, grey, grey, 1);
      gl.ClearDepth(0.5 + 0.5 * (world_to_clip * end.homogeneous()).hnormalized().z());
      gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
      painter.draw(barge.effects, {view, visibility, Weather::of(false)}, ship,
                   static_cast<GLuint>(host));
    });
    return light_of(picture.pixels[picture.pixels.size() / 2] / 255.0);
  };
  return (seen(0.8F) - seen(0)) / light_of(0.8);
}

TEST_CASE("Smoke gathers under the deckhead of a shut room, and leaves when the door opens") {
  CabinBarge barge;
  barge.light({21.2, 0, 10});
  barge.run(3);
  const auto escaped = [&] {
    return std::ranges::count_if(barge.tracers(), [&](const Vector3d& place) {
      return !grown(barge.inside, 0.01).contains(place);
    });
  };
  CHECK(escaped() == 0);
  CHECK(mean_place(barge.tracers(1.5)).z() > 11.5);

  barge.state.openness = {1};
  for (int i = 0; i < 60; ++i) barge.frame(6);
  CHECK(escaped() > 10);
}

TEST_CASE("Smoke in the open air rises and leans downwind") {
  CabinBarge barge;
  barge.light({45, 0, 10});
  const double side = GENERATE(-1.0, 1.0);
  barge.state.wind = {0, 2 * side, 0};
  barge.run(2);
  const Vector3d old = mean_place(barge.tracers(1.5)) - Vector3d(45, 0, 10);
  CHECK(side * old.y() > 1.5);  // The wind has gone 3 to 4 m.
  CHECK(std::abs(old.x()) < 1);
  CHECK(old.z() > 1);
}

TEST_CASE("Neighbouring fires share a simulation, and the nearest get those that there are") {
  CabinBarge barge;
  for (const double x : {3, 5, 35, 57}) barge.light({x, 0, 10});
  const auto served = [&](double eye_x) {
    barge.frame(2, Vector3d(eye_x, 0, 12));
    std::string fuels;
    for (std::size_t fuel = 0; fuel < 4; ++fuel) {
      const auto has_it = [&](const FirePlume& plume) { return plume.has(fuel); };
      fuels += std::ranges::any_of(barge.effects.plumes.all(), has_it) ? '+' : '-';
    }
    return fuels;
  };
  CHECK(served(0) == "+++-");
  CHECK(served(60) == "--++");
  CHECK(barge.effects.plumes.all().size() == 2);
}

TEST_CASE("The effects pause with the drill, skip when it races, and end with it") {
  CabinBarge barge;
  const State calm = barge.state;
  barge.light({45, 0, 10});
  barge.state.streams = {{.agent = Agent::co2, .origin = {10, 0, 11}, .speed = 7}};
  barge.frame(6);
  barge.frame(0);
  CHECK(barge.flow().step_count() == 3);
  barge.frame(3600);
  CHECK(barge.flow().step_count() == 6);
  CHECK(barge.particle_bounds().max().x() < 10 + 7 * 0.2);

  barge.state = calm;
  barge.frame(0);
  CHECK(barge.effects.plumes.all().empty());
  CHECK(barge.effects.particles.all().empty());
}

TEST_CASE("A fire that is put out steams while it is hot, and then leaves nothing") {
  CabinBarge barge;
  barge.light({45, 0, 10}, 50);
  barge.run(0.3);
  Fuel& fuel = barge.state.fuels[0];
  fuel.power = 0;
  fuel.temperature = 300;
  fuel.cover = 1;
  for (int i = 0; i < 20; ++i) barge.frame(6);
  REQUIRE(!barge.effects.particles.all().empty());
  CHECK(barge.effects.particles.all()[0].substance == Substance::steam);
  CHECK(barge.particle_bounds().max().z() > 10.8);

  fuel.temperature = ambient_temperature;
  for (int i = 0; i < 55; ++i) barge.frame(6);
  CHECK(barge.effects.plumes.all().empty());
  CHECK(barge.effects.particles.all().empty());
}

TEST_CASE("No agent passes a wall or a shut door") {
  CabinBarge barge;
  const auto agent = static_cast<Agent>(GENERATE(range(std::size_t{0}, agent_count)));
  barge.state.streams = {{.agent = agent,
                          .origin = {22.5, 0, 11},
                          .way = -Vector3d::UnitX(),
                          .speed = 25,
                          .flow = 5,
                          .spread = 25,
                          .slowing = 1,
                          .life = 2}};
  barge.run(1);
  CHECK(grown(barge.inside, 0.06).contains(barge.particle_bounds()));
  CHECK(barge.particle_bounds().min().x() < 20.1);

  barge.state.openness = {1};
  barge.run(1);
  CHECK(barge.particle_bounds().min().x() < 18);
}

TEST_CASE("A jet with no drag follows the parabola") {
  CabinBarge barge;
  barge.state.streams = {
      {.origin = {30, 0, 11}, .way = direction_of(0, 45), .speed = 14, .flow = 5, .life = 2}};
  barge.run(2);
  REQUIRE(barge.effects.particles.all().size() > 100);
  double worst = 0;
  for (const Particle& particle : barge.effects.particles.all()) {
    const Vector3d at = particle.parcel.position - Vector3d(30, 0, 11);
    worst = std::max(worst, std::abs(at.z() - (at.x() - 9.81 * at.x() * at.x() / (14 * 14))));
  }
  CHECK(worst < 1e-6);
}

TEST_CASE("Smoke spills from a door only if that is open, and the layer is under its lintel") {
  CabinBarge barge;
  barge.air().upper.soot = 2 / soot_extinction;
  const auto spill = [&](double openness, double depth) {
    barge.state.openness = {openness};
    barge.air().depth = depth;
    barge.run(3);
    return barge.particle_bounds();
  };
  CHECK(spill(0, 1.2).isEmpty());
  CHECK(spill(1, 0.08).isEmpty());
  const Box plume = spill(1, 1.2);
  CHECK(plume.min().x() < 19.2);
  CHECK(plume.min().z() > 11.2);
  CHECK(plume.max().z() > 12.7);
}

TEST_CASE("A room's fog lets through exp(-K L) of the light") {
  constexpr double upper = 0.6;  // 1/m
  constexpr double lower = 0.15;
  CabinBarge barge;
  barge.air().upper.soot = upper / soot_extinction;
  barge.air().lower.soot = lower / soot_extinction;
  barge.air().depth = 1.25;
  barge.frame(1);

  render::Headless context;
  context.run([&] {
    const render::Gl gl = render::load_gl(context.loader());
    SpaceLights lights(gl, barge.world);
    lights.bake({});
    EffectsPainter painter(context.loader(), gl, lights);
    const auto check = [&](const Vector3d& eye, const Vector3d& end, double depth, double margin) {
      CAPTURE(eye, end);
      CHECK(std::abs(measured_transmittance(barge, context, painter, eye, end) - std::exp(-depth)) <
            margin);
    };
    check({21, 0, 12.2}, {23.5, 0, 12.2}, 2.5 * upper, 0.01);
    check({21, 0, 10.3}, {23.5, 0, 10.3}, 2.5 * lower, 0.01);
    check({10, 0, 10.3}, {23, 0, 10.3}, 3 * lower, 0.01);      // From outside,
    check({10, 1.5, 12.2}, {30, 1.5, 12.2}, 3 * upper, 0.01);  // and on through the clear locker.
    check({22, 0, 10}, {22, 0.01, 12.5}, 1.25 * (upper + lower), 0.05);  // The underside rolls.
  });
}

}  // namespace
}  // namespace vortica::drill::test
