#include <numbers>

#include "support/clouds.hpp"
#include "support/targets.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

using std::numbers::pi;

Vector3d strength_of(const Segments& segments, std::size_t i) {
  return segments.circulation[i] * (segments.right[i] - segments.left[i]);
}

Vector3d middle_of(const Segments& segments, std::size_t i) {
  return (segments.left[i] + segments.right[i]) / 2;
}

/// The exchange alone, with the segments held still.
LiveSegments exchanged(const Segments& segments, Scene scene, int steps = 1) {
  scene.diffusion = Diffusion::pse;
  const auto backend = make_backend<double>(BackendChoice::automatic, Threads());
  backend->add_segments(chain(segments, 0), {});
  for (int step = 0; step < steps; ++step) backend->diffuse({scene});
  return backend->segments();
}

/// Parallel segments on a square grid of spacing 0.05 m, with Gaussian circulation.
Segments bundle(double peak_circulation) {
  Segments segments;
  for (int i = -18; i <= 18; ++i) {
    for (int j = -18; j <= 18; ++j) {
      const Vector3d middle(0.05 * i, 0.05 * j, 0);
      const Vector3d half(0, 0, 0.025);
      segments.add(middle - half, middle + half,
                   peak_circulation * std::exp(-middle.squaredNorm() / 0.02), 0.1);
    }
  }
  return segments;
}

double second_moment(const Segments& segments) {
  double moment = 0;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    moment += strength_of(segments, i).z() * middle_of(segments, i).head<2>().squaredNorm();
  }
  return moment / total_strength(segments).z();
}

TEST_CASE("PSE matches its formula summed over all pairs, on every instruction set") {
  Dice dice(1);
  const Segments before = tangle(dice, 333);
  constexpr double e = 0.2;
  const Scene scene{.viscosity = 0.01, .pse_width = e};
  const auto eta = [&](std::size_t i, std::size_t j) {
    const double q = (middle_of(before, i) - middle_of(before, j)).norm() / e;
    return q < 3 ? 4 * std::pow(pi, -1.5) * std::exp(-q * q) : 0;
  };
  std::vector<double> volume(before.size());
  for (std::size_t i = 0; i < before.size(); ++i) {
    for (std::size_t j = 0; j < before.size(); ++j) volume[i] += eta(i, j);
    volume[i] = 4 * e * e * e / volume[i];
  }
  on_every_target([&] {
    const Segments after = exchanged(before, scene);
    double worst = 0;
    for (std::size_t i = 0; i < before.size(); ++i) {
      Vector3d expected = strength_of(before, i);
      for (std::size_t j = 0; j < before.size(); ++j) {
        expected += scene.dt * scene.viscosity / std::pow(e, 5) * eta(i, j) *
                    (volume[i] * strength_of(before, j) - volume[j] * strength_of(before, i));
      }
      worst = std::max({worst, (strength_of(after, i) - expected).norm(),
                        (middle_of(after, i) - middle_of(before, i)).norm(),
                        std::abs((after.right[i] - after.left[i]).norm() - 0.3)});
    }
    CHECK(worst < 1e-13);
  });
}

TEST_CASE("PSE is the same far from zero, and ignores what is far off", "[backend]") {
  // The distance is a whole number of the 2^21 cells, three widths each, after which a GPU's
  // repeat.
  const Vector3d far(0, 0.125 * 3 * 0x1p21, 0);
  Dice dice(3);
  const Segments near = tangle(dice, 100);
  Segments both = near;
  for (std::size_t i = 0; i < near.size(); ++i) {
    both.add(near.left[i] - far, near.right[i] - far, 2 * near.circulation[i], 0.1);
  }
  const Scene scene{.viscosity = 0.1, .pse_width = 0.125};
  const Segments alone = exchanged(near, scene);
  const Segments together = exchanged(both, scene);
  double worst = 0;
  for (std::size_t i = 0; i < near.size(); ++i) {
    worst = std::max({worst, (strength_of(together, i) - strength_of(alone, i)).norm(),
                      (strength_of(together, 100 + i) - 2 * strength_of(alone, i)).norm()});
  }
  CHECK(worst < 1e-8);
  CHECK(exchanged(near, scene).circulation != near.circulation);
}

TEST_CASE("PSE conserves total vector strength", "[backend]") {
  const double viscosity = GENERATE(1e-3, 10.0);
  Segments before = make_cloud("mixed", 2, 0).segments;
  before.add({0, 0, 0}, {0, 0, 0}, 1, 0.1);    // No length.
  before.add({0, 0, 0}, {0, 0, 0.1}, 0, 0.1);  // No strength.
  const Segments after = exchanged(before, {.viscosity = viscosity, .pse_width = 0.2}, 20);
  CHECK((total_strength(after) - total_strength(before)).norm() < 1e-12);
  CHECK(after.circulation.back() != 0);
}

TEMPLATE_TEST_CASE("PSE grows a bundle's second moment at 4 nu", "", float, double) {
  const double viscosity = GENERATE(0.005, 0.5);  // The second takes sub-steps.
  const double width = GENERATE(0.06, 0.1);
  Simulation<TestType> simulation(
      {.viscosity = viscosity, .diffusion = Diffusion::pse, .pse_width = width});
  simulation.add_segments(bundle(1e-3));
  const double start = second_moment(simulation.segments());
  simulation.step(viscosity < 0.1 ? 30 : 1);
  CHECK_THAT((second_moment(simulation.segments()) - start) / simulation.time(),
             within(0.03, 4 * viscosity));
}

TEST_CASE("PSE at high viscosity levels a bundle without overshoot") {
  const Segments after = exchanged(bundle(1), {.viscosity = 100, .pse_width = 0.1});
  const auto [least, most] = std::ranges::minmax(after.circulation);
  CHECK(least > 0);
  CHECK(most < 4 * least);  // Volumes are larger at the rim.
  CHECK_THAT(total_strength(after).z(), within(1e-11, total_strength(bundle(1)).z()));
}

TEST_CASE("PSE takes the mean core radius as its width, and says so if there is none") {
  CHECK_THAT(
      exchanged(bundle(1), {.viscosity = 0.01}).circulation[684],
      within(1e-6, exchanged(bundle(1), {.viscosity = 0.01, .pse_width = 0.1}).circulation[684]));
  CHECK_THAT(
      message_of<RunError>([] { exchanged(make_ring({.core_radius = 0}), {.viscosity = 1}); }),
      says("set pse_width"));
}

TEMPLATE_TEST_CASE("A spreading line's peak vorticity follows Lamb and Oseen", "", float, double) {
  constexpr double viscosity = 0.01;
  Simulation<TestType> simulation({.viscosity = viscosity});
  Segments line;
  line.add({0, 0, -20}, {0, 0, 20}, 2, 0.1);
  simulation.add_segments(line);
  while (simulation.time() < 5) {
    const auto gradient = simulation.velocity_gradient(narrowed<TestType>({{0, 0, 0}}))[0];
    CHECK_THAT(gradient(1, 0) - gradient(0, 1),
               within(0.001, 2 / (pi * (0.01 + 4 * viscosity * simulation.time()))));
    simulation.step(60);
  }
}

TEMPLATE_TEST_CASE("A spreading ring slows as theory says, and keeps its impulse", "", float,
                   double) {
  constexpr double viscosity = 1e-3;
  Simulation<TestType> simulation(
      {.viscosity = viscosity,
       .rings = {{.radius = 1, .segments = 256, .core_radius = 0.1, .initial = 1}}});
  const Vector3d start = impulse(simulation.segments());
  simulation.step(600);
  const double height = simulation.segments().left[0].z();
  simulation.step();
  const double speed = 60 * (simulation.segments().left[0].z() - height);
  const double core = std::sqrt(0.01 + 4 * viscosity * 10);
  CHECK_THAT(speed, within(0.02, (std::log(8 / core) - 1) / (4 * pi)));
  CHECK((impulse(simulation.segments()) - start).norm() < 1e-4 * start.norm());
}

}  // namespace
}  // namespace vortica::test
