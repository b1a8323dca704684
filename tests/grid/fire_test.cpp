#include <numbers>

#include "grids.hpp"

namespace vortica::test {
namespace {

using std::numbers::pi;

TEST_CASE("An explosion's outflow is its expansion") {
  const bool flat = GENERATE(true, false);
  const double radius = GENERATE(0.001, 0.03, 0.2);
  const bool in_a_storm = GENERATE(false, true);
  CAPTURE(flat, radius, in_a_storm);
  GridScene scene{.cells = flat ? std::vector{211, 193} : std::vector{37, 41, 33},
                  .confinement = 2};
  scene.sides.push_back({.side = Side::top, .boundary = Boundary::open});
  scene.explosions.push_back(
      {.radius = radius, .expansion = 3, .fuel = 0, .start = 0.025, .duration = 0.05});
  scene.solids.emplace_back().region = {
      .position = flat ? Coordinates{0.5, 0.7} : Coordinates{0.5, 0.5, 0.7}, .radius = 0.1};
  GridSimulation grid(scene);
  if (in_a_storm) shake(grid, 30 * radius);
  const double rate = 3 * (flat ? pi * radius * radius : 4 * pi / 3 * std::pow(radius, 3)) / 0.05;
  for (const double share : {0.0, 0.5, 1.0, 1.0, 0.5, 0.0}) {
    CHECK(grid.step().trapped == 0);
    if (share > 0) CHECK(outflow_of(grid) == Approx(share * rate).epsilon(0.01));
  }
  CHECK(grid.state().sources.empty());
}

TEST_CASE("An expansion in a sealed box or pocket compresses that air evenly") {
  const bool pocket = GENERATE(false, true);
  GridScene scene = grid_scene(R"(
    cells = [45, 45]
    width = 45
    tolerance = 1e-6
    sources = [{position = [10.5, 10.5], radius = 0.1, outflow = 3}, {position = [42.5, 0.5], radius = 0.1, outflow = 1}])");
  if (pocket) {  // 21 cells square, in a grid that is open at the top. The second source has one
                 // cell.
    scene.sides.push_back({.side = Side::top, .boundary = Boundary::open});
    scene.solids.emplace_back().region.mask = mask_of(scene, [](const Counts& at) {
      return at.maxCoeff() == 21 || (at - Counts(42, 0, 0)).abs().sum() == 1;
    });
  }
  GridSimulation<double> grid(scene);
  const GridReport report = grid.step(3);
  CHECK(report.residual() <= 1e-6);
  CHECK(report.trapped == Approx(pocket ? 3 : 4));
  const double squeeze = pocket ? 3.0 / (21 * 21) : 4.0 / (45 * 45);
  const Box<double> divergence = field_of(grid, GridField::divergence);
  CHECK(divergence(10, 10) == Approx(3 - squeeze));
  CHECK(divergence(3, 17) == Approx(-squeeze).epsilon(1e-3));
  if (pocket) CHECK(faces_of(grid, 1)(30, 30) == 0);
}

TEST_CASE("Fuel burns only above its ignition temperature, into heat, soot and gas") {
  GridSimulation<double> grid(grid_scene(R"(
    cells = [40, 10]
    boundary = "open"
    gravity = 0
    ignition_temperature = 400
    burn_rate = 6
    heat_yield = 1000
    soot_yield = 2
    gas_yield = 3)"));
  fill(grid, GridField::fuel, [](const Vector3d&) { return 0.5; });
  fill(grid, GridField::temperature, [](const Vector3d& at) { return at.x() < 0.25 ? 401 : 399; });
  grid.step();
  const double burnt = 0.5 * (1 - std::exp(-0.1));
  const double growth = 1 + 3 * burnt;
  CHECK(field_of(grid, GridField::fuel)(2, 5) == Approx((0.5 - burnt) / growth));
  CHECK(field_of(grid, GridField::density)(2, 5) == Approx(2 * burnt / growth));
  CHECK(field_of(grid, GridField::temperature)(2, 5) == Approx(401 + 1000 * burnt));
  CHECK(outflow_of(grid) == Approx(3 * burnt * 60 / 16).epsilon(2e-3));
  CHECK(field_of(grid, GridField::fuel)(30, 5) == 0.5);
  CHECK(field_of(grid, GridField::density)(30, 5) == 0);
}

TEST_CASE("Endless fuel heats the air only to the flame's temperature") {
  GridSimulation grid(
      grid_scene("cells = [16, 16]\nsources = [{fuel = 1}, {temperature = 400, duration = 0.01}]"));
  grid.step(100);
  CHECK(field_of(grid, GridField::temperature).peak() == 2200);
}

TEST_CASE("A source holds what it sets, while it lasts") {
  GridSimulation grid(GridScene{.cells = {20, 20}, .gravity = 0, .dissipation = 6});
  fill(grid, GridField::temperature, [](const Vector3d&) { return 5; });
  grid.step(6);
  grid.add_source({.region = {.radius = 0.2}, .density = 2, .start = 0.05, .duration = 0.05});
  for (const double expected : {0.0, 0.0, 0.0, 2.0, 2.0, 2.0, 2 * std::exp(-0.1)}) {
    grid.step();
    CHECK(field_of(grid, GridField::density).peak() == Approx(expected));
  }
  CHECK(field_of(grid, GridField::temperature).sum() == 5 * 400);
}

TEST_CASE("The room fills from the ceiling down, and spills through its door", "[long]") {
  GridSimulation grid(coarser("grid-room", 2));
  const auto mean_in = [&](const Counts& low, const Counts& size) {
    const Box<float> density = field_of(grid, GridField::density);
    double total = 0;
    for_each_index(size, [&](const Counts& at) { total += density(low + at); });
    return total / size.prod();
  };
  const auto layer = [&](int z) { return mean_in({0, 22, z}, {24, 10, 1}); };
  const auto outdoors = [&] { return mean_in({0, 0, 0}, {24, 19, 36}); };
  grid.advance(6);
  CHECK(layer(20) > 0.1);
  CHECK(layer(10) < 0.01);
  CHECK(outdoors() < 1e-4);
  grid.advance(grid.scene().duration - 6);
  CHECK(layer(20) > layer(12));
  CHECK(layer(12) > 0.1);
  CHECK(layer(12) > 3 * layer(1));
  CHECK(outdoors() > 5e-3);
  // Smoke leaves at the top of the door, and air comes in at the bottom.
  const Box<float> v = faces_of(grid, 1);
  CHECK(v(12, 19, 13) < -0.2);
  CHECK(v(12, 19, 2) > 0.1);
}

}  // namespace
}  // namespace vortica::test
