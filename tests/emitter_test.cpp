#include <numbers>

#include "support/catch.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

std::vector<Vector3d> emitted_by(TracerEmitter emitter) {
  emitter.initial = 40'000;
  return Simulation<double>({.tracers = {emitter}}).tracers().position;
}

template <class Test>
double share_where(const std::vector<Vector3d>& points, const Test& test) {
  return static_cast<double>(std::ranges::count_if(points, test)) /
         static_cast<double>(points.size());
}

TEST_CASE("A disc is covered evenly, across its direction") {
  const Vector3d centre(1, 2, 3);
  const Vector3d normal = GENERATE(Vector3d(0, 0, 1), Vector3d(0, 0, -2), Vector3d(1, -2, 0.5));
  const auto points = emitted_by({.position = centre, .direction = normal, .radius = 2});
  CHECK(share_where(points, [&](const Vector3d& p) {
          return std::abs((p - centre).dot(normal)) < 1e-12 && (p - centre).norm() <= 2;
        }) == 1);
  CHECK_THAT(share_where(points, [&](const Vector3d& p) { return (p - centre).norm() < 1; }),
             WithinAbs(0.25, 0.01));
  CHECK_THAT(share_where(points, [&](const Vector3d& p) { return p.x() > centre.x(); }),
             WithinAbs(0.5, 0.01));
}

TEST_CASE("A sphere is filled evenly") {
  const auto points = emitted_by({.shape = Shape::sphere, .radius = 2});
  CHECK(share_where(points, [](const Vector3d& p) { return p.norm() <= 2; }) == 1);
  CHECK_THAT(share_where(points, [](const Vector3d& p) { return p.norm() < 1; }),
             WithinAbs(0.125, 0.01));
  for (int axis = 0; axis < 3; ++axis) {  // A cap of half the radius holds 5/32 of a ball.
    CHECK_THAT(share_where(points, [&](const Vector3d& p) { return p[axis] > 1; }),
               WithinAbs(5.0 / 32, 0.01));
  }
}

TEST_CASE("A box is filled evenly, and rolls about its direction") {
  const auto points =
      emitted_by({.shape = Shape::box, .roll = std::numbers::pi / 2, .size = {2, 4, 6}});
  CHECK(share_where(points, [](const Vector3d& p) {
          return (p.array().abs() <= Eigen::Array3d(2, 1, 3)).all();
        }) == 1);
  CHECK_THAT(
      share_where(points, [](const Vector3d& p) { return p.x() > 1 && p.y() > 0 && p.z() < 0; }),
      WithinAbs(1.0 / 16, 0.005));
}

TEST_CASE("A mesh is covered evenly by area") {
  // Triangles of area 0.5, 0 and 2.
  const auto points =
      emitted_by({.shape = Shape::mesh,
                  .position = {0, 0, 10},
                  .vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {2, 0, 1}, {0, 2, 1}},
                  .triangles = {{0, 1, 2}, {0, 3, 3}, {3, 4, 5}}});
  const auto on_triangle = [](double z, double side) {
    return [=](const Vector3d& p) {
      return std::abs(p.z() - z) < 1e-12 && p.x() >= 0 && p.y() >= 0 && p.x() + p.y() <= side;
    };
  };
  CHECK_THAT(share_where(points, on_triangle(10, 1)) + share_where(points, on_triangle(11, 2)),
             WithinAbs(1, 1e-12));
  CHECK_THAT(share_where(points, on_triangle(10, 1)), WithinAbs(0.2, 0.01));
  CHECK_THAT(share_where(points, on_triangle(11, 1)), WithinAbs(0.2, 0.01));
}

TEST_CASE("Rings lean by the tilt, each its own way, and travel along their direction") {
  const Vector3d direction(0, 1, 0);
  Simulation simulation({.rings = {{.direction = direction, .tilt = 0.05, .rate = 6}}});
  simulation.step();
  const Vector3d first = impulse(simulation.segments()).normalized();
  CHECK_THAT(std::acos(first.dot(direction)), within(1e-4, 0.05));
  CHECK(simulation.segments().left[0].y() + simulation.segments().left[5].y() > 0);

  const Simulation many({.rings = {{.direction = direction, .tilt = 0.05, .initial = 1000}}});
  CHECK(impulse(many.segments()).normalized().dot(direction) > std::cos(0.005));
}

TEST_CASE("Rates hold over time, whole or not") {
  Simulation simulation(
      {.rings = {{.circulation = 0, .rate = 6}}, .tracers = {{.rate = 100}, {.rate = 0.7}}});
  for (std::size_t step = 0; step < 600; ++step) {
    REQUIRE(simulation.step().segments == 10 * (step / 10 + 1));
  }
  CHECK(simulation.tracers().size() == 1000 + 7);
}

TEST_CASE("A stream of rings waits one period after an initial ring") {
  Simulation simulation({.rings = {{.rate = 6, .initial = 1}}});
  CHECK(simulation.step(10).segments == 10);
  CHECK(simulation.step().segments == 20);
}

TEST_CASE("A host can add, move, throttle and remove emitters while it runs") {
  Simulation simulation;
  simulation.step(3);
  const EmitterId smoke = simulation.add_emitter(TracerEmitter{.radius = 0, .rate = 600});
  const EmitterId rings = simulation.add_emitter(RingEmitter{.circulation = 0, .rate = 60});
  CHECK(simulation.emitters() == std::vector{smoke, rings});
  CHECK(simulation.step().tracers == 10);

  simulation.move_emitter(smoke, {5, 0, 0});
  simulation.move_emitter(rings, {0, 7, 0}, Vector3d(0, 1, 0));
  simulation.throttle_emitter(smoke, 0.5);
  CHECK(simulation.step().tracers == 15);
  CHECK(simulation.tracers().position.back() == Vector3f(5, 0, 0));
  CHECK_THAT(simulation.segments().left.back().y(), WithinAbs(7, 1e-12));

  simulation.throttle_emitter(rings, 0);
  simulation.remove_emitter(smoke);
  const StepReport report = simulation.step(20);
  CHECK(report.tracers == 15);
  CHECK(report.segments == 20);
  CHECK(simulation.emitters() == std::vector{rings});
  CHECK(simulation.add_emitter(TracerEmitter{}) != smoke);
  CHECK_THAT(message_of<InputError>([&] {
               simulation.move_emitter(smoke, {0, 0, 0});
             }),
             says("emitter 0 was removed"));
  CHECK_THAT(message_of<InputError>([&] { simulation.remove_emitter(smoke); }),
             says("emitter 0 was removed"));
  CHECK_THAT(message_of<InputError>([&] { simulation.throttle_emitter(rings, -1); }),
             says("share is -1"));
}

TEST_CASE("Emitters draw different points, and the seed changes them") {
  const auto points = [](std::uint64_t seed) {
    return Simulation({.seed = seed, .tracers = {{.initial = 1}, {.initial = 1}}})
        .tracers()
        .position;
  };
  CHECK(points(1) == points(1));
  CHECK(points(1)[0] != points(1)[1]);
  CHECK(points(1)[0] != points(2)[0]);
  CHECK(points(1)[1] != points(2)[0]);
}

}  // namespace
}  // namespace vortica::test
