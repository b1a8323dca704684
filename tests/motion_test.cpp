#include <numbers>

#include "support/accuracy.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

using std::numbers::pi;

/// The furthest that any of the points is from its partner, after `shift` is taken off.
template <class Points>
double furthest(const Points& a, const Points& b, const Vector3d& shift = Vector3d::Zero()) {
  REQUIRE(a.size() == b.size());
  double worst = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    worst = std::max(worst,
                     (a[i].template cast<double>() - b[i].template cast<double>() - shift).norm());
  }
  return worst;
}

/// The furthest that any vertex is from the reference at whole seconds.
template <Real T>
double leapfrog_error(std::optional<Integrator> integrator) {
  Scene scene = load_scene("leapfrog");
  scene.tracers.clear();
  scene.integrator = integrator;
  Simulation<T> simulation(scene);
  double worst = 0;
  for (const LeapfrogRow& row : leapfrog_rows) {
    simulation.advance(row.time - simulation.time());
    for (std::size_t i = 0; i < 128; ++i) {
      const Vector3d& vertex = simulation.segments().left[i];
      worst = std::max(worst,
                       std::hypot(vertex.head<2>().norm() - (i < 64 ? row.radius_a : row.radius_b),
                                  vertex.z() - (i < 64 ? row.z_a : row.z_b)));
    }
  }
  return worst;
}

TEMPLATE_TEST_CASE("Every vertex of a ring keeps its speed for 30 s", "[long]", float, double) {
  const RingRow row = GENERATE(from_range(ring_rows));
  CAPTURE(row.segments, row.core_radius);
  Simulation<TestType> simulation;
  simulation.add_segments(
      make_ring({.radius = 1, .segments = row.segments, .core_radius = row.core_radius}));
  const Vector3d travel(0, 0, row.vertex_speed / 60);
  double worst = 0;
  while (simulation.time() < 30) {
    const Segments before = simulation.segments();
    simulation.step();
    worst = std::max({worst, furthest(simulation.segments().left, before.left, travel),
                      furthest(simulation.segments().right, before.right, travel)});
  }
  CHECK(worst < 0.01 * travel.z());
}

TEST_CASE("Thin cores take sub-steps, and overlapping ones take more") {
  const auto substeps = [](double core, int rings) {
    Simulation simulation(
        {.rings = {{.radius = 1, .segments = 256, .core_radius = core, .initial = rings}}});
    return simulation.step().substeps;
  };
  const auto rule = [](double core, int rings) {
    return std::ceil(rings / (60 * pi * core * core));
  };
  CHECK(substeps(0.1, 1) == 1);
  CHECK(substeps(0.05, 1) == rule(0.05, 1));
  CHECK(substeps(0.1, 10) == rule(0.1, 10));
}

TEMPLATE_TEST_CASE("Leapfrogging rings follow the reference", "", float, double) {
  CHECK(leapfrog_error<TestType>({}) < 0.01);
}

TEST_CASE("RK3 follows leapfrogging rings closely, and Euler does not") {
  CHECK(leapfrog_error<double>(Integrator::rk3) < 1e-3);
  CHECK(leapfrog_error<double>(Integrator::euler) > 0.1);
}

TEST_CASE("Adams-Bashforth is exact for a quadratic, with uneven steps") {
  const auto u = [](double t) -> Vector3d { return Vector3d::Constant(1 + 2 * t + 3 * t * t); };
  const Vector3d mean =
      adams_bashforth(u(0), u(-0.2), u(-0.5), 2, {.now = 0.1, .last = 0.2, .older = 0.3});
  CHECK_THAT(mean.x(), within(1e-12, 1 + 0.1 + 0.01));
}

TEMPLATE_TEST_CASE("Wind shifts segments and smoke together, and changes nothing else", "", float,
                   double) {
  const Vector3d wind(3, -2, 1);
  const auto run = [](const Vector3d& blowing) {
    Scene scene = load_scene("leapfrog");
    scene.wind = blowing;
    for (TracerEmitter& emitter : scene.tracers) emitter.initial = 300;
    Simulation<TestType> simulation(scene);
    simulation.step(60);
    return simulation.snapshot();
  };
  const auto calm = run(Vector3d::Zero());
  const auto windy = run(wind);
  const double rounding = std::same_as<TestType, float> ? 1e-4 : 1e-12;
  CHECK(furthest(windy.segments.left, calm.segments.left, wind) < rounding);
  CHECK(furthest(windy.segments.right, calm.segments.right, wind) < rounding);
  CHECK(furthest(windy.tracers.position, calm.tracers.position, wind) < rounding);
}

TEST_CASE("A float simulation 400 m away moves as it does at the origin") {
  const auto run = [](const Vector3d& place) {
    Simulation simulation(
        {.rings =
             {{.position = place, .radius = 1, .segments = 256, .core_radius = 0.1, .initial = 1}},
         .tracers = {{.position = place, .radius = 0.5, .initial = 100}}});
    simulation.step(120);
    return simulation.snapshot();
  };
  const Vector3d far(400, 400, -400);
  const auto there = run(far);
  const auto here = run(Vector3d::Zero());
  CHECK(furthest(there.segments.left, here.segments.left, far) < 1e-5);
  CHECK(furthest(there.tracers.position, here.tracers.position, far) < 2e-4);
}

TEST_CASE("Smoke that moves less than a rounding step keeps its speed") {
  Simulation simulation({.dt = 1e-3,
                         .wind = {0.01, 0, 0},
                         .tracers = {{.position = {400, 0, 0}, .radius = 0, .initial = 50}}});
  simulation.step(10'000);
  CHECK_THAT(simulation.tracers().position.front().x(), WithinAbs(400.1, 3e-5));
  CHECK(simulation.tracers().position.back() == simulation.tracers().position.front());
}

TEST_CASE(
    "A long segment takes the sub-steps of its core, and bare lines those of their approach") {
  const auto substeps = [](double core, double gap) {
    Segments pair;
    pair.add({0, 0, -10}, {0, 0, 10}, 1, core);
    pair.add({gap, 0, -9}, {gap, 0, 9}, 1, core);
    Simulation simulation;
    simulation.add_segments(pair);
    return simulation.step().substeps;
  };
  CHECK(substeps(0.02, 5) == std::ceil(1 / (60 * pi * 0.02 * 0.02)));
  CHECK(substeps(0, 5) == 1);
  CHECK(substeps(0, 0.02) >= 1 / (60 * pi * 0.02 * 0.02));
}

TEST_CASE("Tracers converge at third order, and flames see a smaller core") {
  // A straight segment does not move itself. In its middle plane a tracer circles at a known rate.
  const auto [kind, core] = GENERATE(table<std::string, double>({{"smoke", 0.2}, {"flame", 0.1}}));
  constexpr double r = 0.25;
  constexpr double half_length = 3;
  const double size2 = r * r + core * core;
  const double rate = half_length / (2 * pi * size2 * std::sqrt(size2 + half_length * half_length));
  const auto error = [&, name = kind](int steps) {
    Simulation<double> simulation({.dt = 1.0 / steps});
    Segments line;
    line.add({0, 0, -half_length}, {0, 0, half_length}, 1, 0.2);
    simulation.add_segments(line);
    simulation.add_tracers(std::vector{Vector3d(r, 0, 0)}, name);
    simulation.step(steps);
    return (simulation.tracers().position[0] - r * Vector3d(std::cos(rate), std::sin(rate), 0))
        .norm();
  };
  CHECK_THAT(std::log2(error(40) / error(80)), WithinAbs(3, 0.1));
  CHECK(error(80) < 1e-5);
}

TEST_CASE("Weighting trims only the growth past the limit, about the midpoint") {
  const auto weighted = [](double old_length, double length) {
    Vector3d left(1, 1, 1 - length / 2);
    Vector3d right(1, 1, 1 + length / 2);
    weight_growth(left, right, old_length, 2, 0.2);
    CHECK((left + right).isApprox(Vector3d(2, 2, 2)));
    return (right - left).z();
  };
  CHECK_THAT(weighted(1, 1.9), within(1e-12, 1.9));
  CHECK_THAT(weighted(1.5, 3), within(1e-12, 2.2));
  CHECK_THAT(weighted(3, 4), within(1e-12, 3.2));
  CHECK_THAT(weighted(4, 3), within(1e-12, 3));
}

TEST_CASE("The paper's model takes equations 6, 7 and 10 as printed") {
  const Scene scene{
      .dt = 0.05, .wind = {0.5, 0, 0}, .model = Model::paper, .R = 0.02, .alpha = 0.3};
  Dice dice(1);
  Simulation<double> simulation(scene);
  simulation.add_segments(tangle(dice, 8, 0.5, 0.001));
  simulation.add_tracers(std::vector{dice.in_cube()}, "smoke");
  simulation.add_tracers(std::vector{dice.in_cube()}, "flame");
  for (int step = 0; step < 3; ++step) {
    const Snapshot<double> before = simulation.snapshot();
    const Segments& old = before.segments;
    const auto u = [&](const Vector3d& x, double r) {
      Vector3d total = scene.wind;
      for (std::size_t i = 0; i < old.size(); ++i) {
        const Vector3d a = old.left[i] - x;
        const Vector3d b = old.right[i] - x;
        total += old.circulation[i] / (4 * pi) *
                 (b / (b.norm() + r) - a / (a.norm() + r)).dot(b - a) * a.cross(b) /
                 (a.cross(b).squaredNorm() + r);
      }
      return total;
    };
    CHECK(simulation.step().substeps == 1);

    for (std::size_t i = 0; i < old.size(); ++i) {
      const auto weighted = [&](const Vector3d& x) -> Vector3d {
        return scene.alpha * (x + scene.dt * u(x, scene.R)) + (1 - scene.alpha) * x;
      };
      CHECK((simulation.segments().left[i] - weighted(old.left[i])).norm() < 1e-13);
      CHECK((simulation.segments().right[i] - weighted(old.right[i])).norm() < 1e-13);
    }
    for (std::size_t i = 0; i < 2; ++i) {
      const double r = i == 0 ? scene.R : scene.R / 2;
      const Vector3d& x = before.tracers.position[i];
      const Vector3d first = u(x, r);
      const Vector3d second = u(x + 0.5 * scene.dt * first, r);
      const Vector3d third = u(x + 0.75 * scene.dt * second, r);
      CHECK((simulation.tracers().position[i] - x -
             scene.dt * (2 * first + 3 * second + 4 * third) / 9)
                .norm() < 1e-13);
    }
  }
}

}  // namespace
}  // namespace vortica::test
