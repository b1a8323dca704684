// Buoyancy, and a fire's bookkeeping. examples/python/fire_plumes.py holds it to the correlations.

#include <numbers>
#include <numeric>

#include "support/accuracy.hpp"
#include "support/catch.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

double total_of(const auto& values) { return std::reduce(values.begin(), values.end(), 0.0); }

TEST_CASE("A buoyant ring of 64 segments follows Turner's law until its radius doubles",
          "[backend][heavy]") {
  const Integrator integrator = GENERATE(Integrator::adams_bashforth, Integrator::rk3);
  const bool shuffled = GENERATE(false, true);
  const double way = GENERATE(1, -1);
  CAPTURE(name_of(integrator), shuffled, way);
  constexpr double buoyancy = 1.5;
  const RingEmitter ring{
      .direction = {0, 0, way}, .segments = 64, .initial = 1, .buoyancy = way * buoyancy};
  Simulation<float> simulation({.integrator = integrator});
  if (shuffled) {
    const Segments ordered = make_ring(ring);
    Segments segments;
    for (std::size_t i = 0; i < 64; ++i)
      segments.add(ordered.left[i * 27 % 64], ordered.right[i * 27 % 64], 1, 0.125);
    simulation.add_segments(segments, {}, std::vector(64, way * buoyancy / 64));
  } else {
    simulation.add_emitter(ring);
  }
  double worst = 0;
  for (double radius = 0.5; radius < 1;) {
    simulation.step();
    radius = std::sqrt(0.25 + buoyancy * simulation.time() / std::numbers::pi);
    for (const Vector3d& end : simulation.segments().left)
      worst = std::max(worst, std::abs(end.head<2>().norm() / radius - 1));
  }
  CHECK(worst < 0.02);
  CHECK(total_of(simulation.segments().buoyancy) == Approx(way * buoyancy));
}

TEST_CASE("A buoyant segment with no circulation rises at a finite speed", "[backend]") {
  Simulation<double> simulation;
  Segments segment;
  segment.add({0, 0, 0}, {1, 0, 0}, 0, 0.25);
  simulation.add_segments(segment, {}, std::array{1.0});
  simulation.step(60);
  const Vector3d moved = simulation.segments().left[0];  // Drag, d v², balances b / l.
  CHECK((moved - Vector3d(0, 0, 2)).norm() < 1e-9);
}

TEST_CASE("A fire releases the buoyancy and the soot of its power, at the rate of its puffs",
          "[backend]") {
  const auto [power, diameter] = GENERATE(table<double, double>({{20, 0.2}, {1e4, 4}}));
  Simulation simulation({.fires = {{.diameter = diameter,
                                    .power = power,
                                    .soot_yield = 0.1,
                                    .heat_of_combustion = 2e4,
                                    .smoke_tracers = 1400,
                                    .flame_tracers = 100}}});
  const double period = std::sqrt(diameter) / 1.5;
  simulation.advance(3.9 * period);
  CHECK(simulation.segment_count() == std::size_t{4} * 12);
  const double flux = 0.0277 * 0.7 * power;  // g / (rho cp T) in air at 20 °C is 0.0277.
  CHECK_THAT(total_of(simulation.segments().buoyancy), within(0.005, 4 * period * flux));
  CHECK_THAT(total_of(simulation.tracers().soot),
             within(0.005, 0.1 * power / 2e4 * simulation.time()));
  CHECK(std::ranges::count(simulation.tracers().kind, 1) == Approx(100).epsilon(0.15));
}

TEST_CASE("A fire grows as the square of time, and a host can change its power", "[backend]") {
  Simulation simulation({.dt = 0.05});
  simulation.step(7);
  const EmitterId fire = simulation.add_emitter(
      Fire{.power = 90, .growth = 40, .smoke_tracers = 2000, .flame_tracers = 50});
  simulation.step(20);
  CHECK(simulation.power(fire) == Approx(40));
  CHECK_THAT(total_of(simulation.tracers().soot), within(0.01, 0.06 / 44.4e3 * 40 / 3));
  simulation.step(20);
  CHECK(simulation.power(fire) == 90);

  simulation.set_power(fire, 300);
  simulation.throttle_emitter(fire, 0.5);
  CHECK(simulation.power(fire) == 150);
  CHECK_THAT(message_of<InputError>([&] { simulation.set_power(fire, 3e5); }), says("kW, not W"));
  simulation.set_power(fire, 0);
  simulation.advance(10);
  CHECK(simulation.segment_count() + simulation.tracer_count() == 0);
  simulation.set_power(fire, 50);
  simulation.step(20);
  CHECK(simulation.segment_count() > 0);

  const EmitterId rings = simulation.add_emitter(RingEmitter());
  CHECK_THAT(message_of<InputError>([&] { simulation.set_power(rings, 1); }), says("no fire"));
}

TEST_CASE("Bad fires and buoyancies are refused by name") {
  const auto problem = [](const Scene& scene) {
    return message_of<InputError>([&] { validate(scene); });
  };
  CHECK_THAT(problem({.fires = {{}}}), says("fires[0].power is missing"));
  CHECK_THAT(problem({.fires = {{.power = 1, .flame_kind = "x"}}}), says("fires[0].flame_kind"));
  CHECK_THAT(problem({.model = Model::paper, .fires = {{.power = 1}}}), says("paper's model"));
  CHECK_THAT(problem({.max_tracers = 10, .fires = {{.power = 1}}}), says("smoke_tracers"));
  Simulation simulation;
  CHECK_THAT(
      message_of<InputError>([&] { simulation.add_segments(make_ring({}), {}, std::array{1.0}); }),
      says("one for each segment"));
  CHECK(simulation.segment_count() == 0);
}

TEST_CASE("A fire releases all its soot, and nothing beyond the walls and deck around it",
          "[backend]") {
  const auto [place, diameter] =
      GENERATE(std::pair(Vector3d(1, 1, 0), 1.0), std::pair(Vector3d(0, 0, 1.8), 2.0),
               std::pair(Vector3d(0.5, 0, 0), 6.0));
  const double thickness = GENERATE(0.0, 0.1);
  CAPTURE(diameter, thickness);
  const Bounds<double> room(Vector3d(-1.5, -1.5, 0), Vector3d(1.5, 1.5, 2));
  Scene scene{.tolerance = 1e-2, .panels = 100};
  for (int side = 0; side < 6; ++side) {
    Solid wall{.position = room.center(), .size = room.sizes().array() + 2 * thickness};
    wall.position[side / 2] += (side % 2 - 0.5) * (room.sizes()[side / 2] + thickness);
    wall.size[side / 2] = thickness;
    scene.solids.push_back(wall);
  }
  scene.fires = {{.position = place,
                  .diameter = diameter,
                  .power = 444,
                  .smoke_tracers = 4000,
                  .flame_tracers = 100}};
  Simulation<float> simulation(scene);
  simulation.step(30);
  const auto inside = [&](const auto& point) {
    return room.contains(point.template cast<double>());
  };
  CHECK(std::ranges::all_of(simulation.tracers().position, inside));
  CHECK(std::ranges::all_of(simulation.segments().left, inside));
  CHECK(simulation.segments().size() >= 12);
  CHECK(total_of(simulation.tracers().soot) == Approx(0.06 * 0.01 * 0.5).epsilon(0.02));
}

}  // namespace
}  // namespace vortica::test
