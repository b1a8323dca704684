#include <numbers>

#include "support/catch.hpp"
#include "support/clouds.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

using std::numbers::pi;

TEST_CASE("A loop's impulse is its circulation times its area, wherever it is") {
  const Vector3d normal = Vector3d(1, 2, 2) / 3;
  const Segments square = make_ring({.position = {400, 5, -7},
                                     .direction = normal,
                                     .radius = 1,
                                     .segments = 4,
                                     .circulation = 3});
  CHECK((impulse(square) - 3 * 2 * normal).norm() < 1e-11);
  CHECK(total_strength(square).norm() < 1e-12);
}

TEST_CASE("Total strength adds circulation times edge") {
  Segments segments;
  segments.add({1, 1, 1}, {1, 1, 3}, 2, 0.1);
  segments.add({0, 0, 0}, {1, 0, 0}, -3, 0.1);
  CHECK(total_strength(segments) == Vector3d(-3, 0, 4));
}

TEST_CASE("A thin ring's energy is that of theory") {
  const Segments ring =
      make_ring({.radius = 2, .segments = 400, .circulation = 3, .core_radius = 0.02});
  CHECK_THAT(energy(ring), within(1e-3, 3 * 3 * 2 / 2.0 * (std::log(8 * 2 / 0.02) - 2)));
}

TEST_CASE("A straight segment's energy is its double integral") {
  const double length = GENERATE(0.05, 1.0, 30.0);
  constexpr double d = 0.1;
  Segments line;
  line.add({0, 0, 0}, {length, 0, 0}, 1, d);
  const double integral = 2 * (length * std::asinh(length / d) - std::hypot(length, d) + d);
  CHECK_THAT(energy(line), within(1e-4, integral / (8 * pi)));
}

TEST_CASE("Energy is infinite with no core, and zero with no segments") {
  CHECK(std::isinf(energy(make_ring({.core_radius = 0}))));
  CHECK(energy({}) == 0);
}

TEST_CASE("Energy through the fast sum is close to the exact one") {
  Dice dice(1);
  const Segments segments = tangle(dice, 1000);
  CHECK_THAT(energy(segments, 1e-3), within(1e-3, energy(segments)));
}

TEST_CASE("Leapfrogging rings conserve energy and impulse") {
  Scene scene = load_scene("leapfrog");
  scene.tracers.clear();
  Simulation simulation(scene);
  const Segments start = simulation.segments();
  simulation.step(200);
  CHECK_THAT(energy(simulation.segments()), within(2e-3, energy(start)));
  CHECK_THAT(impulse(simulation.segments()).z(), within(1e-3, impulse(start).z()));
}

}  // namespace
}  // namespace vortica::test
