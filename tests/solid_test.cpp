#include <numbers>

#include "support/accuracy.hpp"
#include "support/catch.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

/// A ball of radius 1, as 2 `bands`² triangles or so.
Solid ball_mesh(int bands) {
  Solid ball{.shape = SolidShape::mesh};
  for (int i = 0; i <= bands; ++i) {
    for (int j = 0; j < bands; ++j) {
      const double down = std::numbers::pi * i / bands;
      const double around = 2 * std::numbers::pi * j / bands;
      ball.vertices.emplace_back(std::sin(down) * std::cos(around),
                                 std::sin(down) * std::sin(around), std::cos(down));
      if (i == bands) continue;
      const int here = i * bands + j;
      const int beside = i * bands + (j + 1) % bands;
      ball.triangles.emplace_back(here, here + bands, beside);
      ball.triangles.emplace_back(beside, here + bands, beside + bands);
    }
  }
  return ball;
}

/// The six walls of a cube with edges of 2. The one at +x is named "door".
std::vector<Solid> cell_walls(double thickness) {
  std::vector<Solid> walls;
  for (int face = 0; face < 6; ++face) {
    const Vector3d out = (face < 3 ? 1 : -1) * Vector3d::Unit(face % 3);
    walls.push_back({.name = face == 0 ? "door" : "",
                     .position = (1 + thickness / 2) * out,
                     .direction = out,
                     .size = {2 + 2 * thickness, 2 + 2 * thickness, thickness}});
  }
  return walls;
}

/// The farthest that any tracer or end of a segment is out, by this measure.
template <Real T, class Measure>
double farthest(const Simulation<T>& simulation, const Measure& measure) {
  double most = -largest_value;
  for (const Vector3<T>& at : simulation.tracers().position)
    most = std::max(most, measure(at.template cast<double>().eval()));
  for (const auto* ends : {&simulation.segments().left, &simulation.segments().right}) {
    for (const Vector3d& at : *ends) most = std::max(most, measure(at));
  }
  return most;
}

double mean_radius(const Segments& ring, std::size_t count) {
  double total = 0;
  for (std::size_t i = 0; i < count; ++i) total += ring.left[i].head<2>().norm();
  return total / static_cast<double>(count);
}

TEST_CASE("Wind past a sphere is within 3% of potential flow at 1.25 radii", "[backend][heavy]") {
  const Vector3d wind = GENERATE(Vector3d(2, 0, 0), Vector3d(-1, 3, 2));
  const double radius = GENERATE(0.01, 7.0);
  const bool as_mesh = GENERATE(false, true);
  CAPTURE(wind.transpose(), radius, as_mesh);
  Solid ball = as_mesh ? ball_mesh(60) : Solid{.shape = SolidShape::sphere, .radius = radius};
  for (Vector3d& vertex : ball.vertices) vertex *= radius;
  ball.position = {3, -2, 1};
  const Simulation<double> simulation({.wind = wind, .solids = {ball}});

  Dice dice(1);
  std::vector<Vector3d> points(500);
  for (Vector3d& point : points) point = ball.position + 1.25 * radius * dice.direction();
  const std::vector<Vector3d> found = simulation.velocity(points);
  double worst = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Vector3d out = (points[i] - ball.position).normalized();
    const Vector3d exact = wind + (wind - 3 * wind.dot(out) * out) / (2 * std::pow(1.25, 3));
    worst = std::max(worst, (found[i] - exact).norm() / exact.norm());
  }
  CHECK(worst < 0.03);
}

TEST_CASE("A ring that nears a wall widens as it does before its mirror image", "[long]") {
  const Solid wall = GENERATE(
      Solid{.shape = SolidShape::plane}, Solid{.shape = SolidShape::plane, .name = "named"},
      Solid{.position = {0, 0, -0.5}, .size = {12, 12, 1}}, Solid{.size = {12, 12, 0}},
      Solid{.shape = SolidShape::mesh,
            .vertices = {{-6, -6, 0}, {6, -6, 0}, {6, 6, 0}, {-6, 6, 0}},
            .triangles = {{0, 1, 2}, {0, 2, 3}}});
  CAPTURE(name_of(wall.shape), wall.name, wall.size.z());
  const RingEmitter ring{
      .position = {0, 0, 1.2}, .direction = {0, 0, -1}, .segments = 32, .initial = 1};
  const RingEmitter image{.position = {0, 0, -1.2}, .segments = 32, .initial = 1};
  Simulation<double> walled({.alpha = 1, .rings = {ring}, .solids = {wall}});
  Simulation<double> mirrored({.alpha = 1, .rings = {ring, image}});
  double worst = 0;
  while (mean_radius(mirrored.segments(), 32) < 1) {
    walled.step(5);
    mirrored.step(5);
    const double ratio = mean_radius(walled.segments(), 32) / mean_radius(mirrored.segments(), 32);
    worst = std::max(worst, std::abs(ratio - 1));
  }
  CHECK(worst < (wall.shape == SolidShape::plane && wall.name.empty() ? 1e-9 : 0.02));
}

TEST_CASE("No air passes a slanting floor", "[backend]") {
  const Vector3d up = Vector3d(1, 2, 3).normalized();
  Simulation<double> simulation(
      {.tolerance = 0,
       .solids = {{.shape = SolidShape::plane, .position = -3 * up, .direction = up}}});
  Dice dice(2);
  simulation.add_segments(tangle(dice, 20));
  std::vector<Vector3d> points(20);
  for (Vector3d& point : points) point = up.cross(dice.in_cube(2)) - 3 * up;
  for (const Vector3d& u : simulation.velocity(points))
    CHECK(std::abs(u.dot(up)) < 1e-9 * u.norm());
}

TEMPLATE_TEST_CASE("Nothing leaves a closed cell, however thin its walls and long the step",
                   "[backend][heavy]", float, double) {
  const std::string_view walls = GENERATE("thick", "plates", "mesh");
  const Vector3d centre = GENERATE(Vector3d(0, 0, 0), Vector3d(300, -200, 40));
  CAPTURE(walls, centre.x());
  Scene scene{.dt = 0.2,
              .wind = {3, 1, 0},
              .viscosity = 1e-3,
              .diffusion = Diffusion::pse,
              .rings = {{.position = centre,
                         .radius = 0.4,
                         .circulation = 2,
                         .core_radius = 0.2,
                         .tilt = 2,
                         .rate = 2,
                         .buoyancy = 1}},
              .tracers = {{.shape = Shape::sphere, .position = centre, .initial = 500}},
              .solids = walls == "mesh" ? std::vector{ball_mesh(9)}
                                        : cell_walls(walls == "thick" ? 0.1 : 0),
              .panels = 50};
  for (Solid& solid : scene.solids) solid.position += centre;
  const auto out = [&](const Vector3d& at) {
    return walls == "mesh" ? (at - centre).norm() : (at - centre).lpNorm<Eigen::Infinity>();
  };
  Simulation<TestType> simulation(scene);
  double most = 0;
  for (int step = 0; step < 20; ++step) {
    simulation.step();
    most = std::max(most, farthest(simulation, out));
  }
  CHECK(most <= 1);
  CHECK(most > 0.95);
  CHECK(simulation.tracer_count() == 500);
}

TEST_CASE("Wind drives nothing into a body, and a plate cuts no segment", "[backend][heavy]") {
  const Solid body = GENERATE(Solid{.shape = SolidShape::sphere},
                              Solid{.direction = {1, 1, 1}, .roll = 0.3, .size = {1, 0.4, 0.7}},
                              Solid{.direction = {1, 0.2, 0}, .size = {1, 0.3, 0}});
  CAPTURE(name_of(body.shape), body.size.z());
  Simulation<float> simulation(
      {.dt = 0.05,
       .wind = {4, 0, 0},
       .rings = {{.position = {-1.2, 0.1, 0}, .direction = {1, 0, 0}, .tilt = 1, .rate = 10}},
       .tracers = {{.shape = Shape::box, .position = {-1.5, 0, 0}, .initial = 1000}},
       .solids = {body},
       .panels = 50});
  const auto local = [&](const Vector3d& at) -> Vector3d { return body.axes().transpose() * at; };
  const auto depth = [&](const Vector3d& at) {
    return body.shape == SolidShape::sphere ? body.radius - at.norm()
                                            : (body.size / 2 - local(at).cwiseAbs()).minCoeff();
  };
  // Whether the way between two points meets the body, at its middle plane or in steps of 1%.
  const auto meets = [&](const Vector3d& from, const Vector3d& to) {
    const double crossing = local(from).z() / (local(from).z() - local(to).z());
    bool met = crossing > 0 && crossing < 1 && depth(from + crossing * (to - from)) > -1e-12;
    for (int i = 0; i <= 100; ++i) met = met || depth(from + i / 100.0 * (to - from)) > 0;
    return met ? 1 : 0;
  };
  int meetings = 0;
  double nearest = -1;
  for (int step = 0; step < 16; ++step) {
    const std::vector<Vector3f> before = simulation.tracers().position;
    simulation.step();
    REQUIRE(simulation.tracer_count() == before.size());
    for (std::size_t i = 0; i < before.size(); ++i)
      meetings += meets(before[i].cast<double>(), simulation.tracers().position[i].cast<double>());
    const Segments& segments = simulation.segments();
    for (std::size_t i = 0; i < segments.size(); ++i)
      meetings += meets(segments.left[i], segments.right[i]);
    nearest = std::max(nearest, farthest(simulation, depth));
  }
  CHECK(meetings == 0);
  CHECK(nearest > -1e-3);
}

TEST_CASE("A door keeps the wind out and the smoke in, until it is opened", "[backend][heavy]") {
  Simulation<float> simulation({.dt = 0.05,
                                .wind = {0, 1, 0},
                                .tracers = {{.shape = Shape::sphere, .initial = 300}},
                                .solids = cell_walls(0.1),
                                .panels = 400});
  const std::vector<Vector3f> inside{{0.7F, 0, 0}};
  const double closed = simulation.velocity(inside)[0].norm();
  CHECK(closed < 0.05);
  const auto along = [](const Vector3d& at) { return at.x(); };
  const RingEmitter puff{.position = {-0.5, 0, 0}, .direction = {1, 0, 0}, .circulation = 2};
  simulation.add_segments(make_ring(puff), 3);
  simulation.step(60);
  CHECK(farthest(simulation, along) < 1);

  simulation.switch_solid("door", false);
  CHECK(simulation.velocity(inside)[0].norm() > 0.2);
  simulation.add_segments(make_ring(puff), 3);
  simulation.step(60);
  CHECK(farthest(simulation, along) > 1.3);
  simulation.switch_solid("door", true);
  CHECK(simulation.velocity(inside)[0].norm() < 0.05);
  CHECK_THAT(message_of<InputError>([&] { simulation.switch_solid("hatch", true); }),
             says("one of door"));
}

TEST_CASE("A box that is off changes nothing, and one that comes on deletes what it buries",
          "[backend]") {
  const Scene open{.wind = {1, 0, 0}, .tolerance = 0, .rings = {{.radius = 0.2, .initial = 1}}};
  Scene walled = open;
  walled.solids = {{.name = "crate", .on = false}};
  walled.panels = 50;
  Simulation<double> simulation(walled);
  const std::vector<Vector3d> points{{0.1, 0, 0}, {2, 0, 0}};
  CHECK(errors_of(simulation.velocity(points), Simulation<double>(open).velocity(points)).l2 <
        1e-12);
  simulation.add_tracers(points);
  simulation.switch_solid("crate", true);
  simulation.step();
  CHECK(simulation.segment_count() == 0);
  CHECK(simulation.tracers().id == std::vector<std::uint64_t>{1});
}

TEST_CASE("Bad solids are refused by name") {
  const auto problem = [](const Scene& scene) {
    return message_of<InputError>([&] { validate(scene); });
  };
  const Solid floor{.shape = SolidShape::plane};
  CHECK_THAT(problem({.solids = {{.size = {1, 0, 0}}}}), says("solids[0].size"));
  CHECK_THAT(problem({.solids = {{.on = false}}}), says("only a solid with a name"));
  CHECK_THAT(problem({.solids = {{.shape = SolidShape::mesh}}}), says("solids[0].vertices"));
  CHECK_THAT(problem({.model = Model::paper, .solids = {floor}}), says("paper's model"));
  CHECK_THAT(problem({.wind = {0, 0, 1}, .solids = {floor}}), says("through the plane solids[0]"));
  CHECK_THAT(problem({.solids = std::vector(65, floor)}), says("limit of 64 planes"));
  Simulation simulation({.solids = {floor}});
  CHECK_THROWS_AS(simulation.set_wind({0, 1, 1}), InputError);
  CHECK(simulation.scene().wind.isZero());
}

}  // namespace
}  // namespace vortica::test
