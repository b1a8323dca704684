// Flows whose answers are known from elsewhere. examples/python/grid_flows.py has the cavity.

#include <numbers>

#include "grids.hpp"

namespace vortica::test {
namespace {

using std::numbers::pi;

TEMPLATE_TEST_CASE("A Taylor-Green vortex decays as theory says", "", float, double) {
  // In 3D it lies in each plane in turn.
  const auto [cells, a, b] = GENERATE(table<std::vector<int>, int, int>(
      {{{48, 48}, 0, 1}, {{32, 32, 3}, 0, 1}, {{3, 32, 32}, 1, 2}, {{32, 3, 32}, 2, 0}}));
  GridSimulation<TestType> grid({.dt = 0.01,
                                 .cells = cells,
                                 .width = pi * cells[0] / cells[a],
                                 .boundary = Boundary::free_slip,
                                 .viscosity = 0.2});
  const auto vortex = [a = a, b = b](const Vector3d& x) -> Vector3d {
    return std::sin(x[a]) * std::cos(x[b]) * Vector3d::Unit(a) -
           std::cos(x[a]) * std::sin(x[b]) * Vector3d::Unit(b);
  };
  set_flow(grid, vortex);
  const Box<TestType> first = faces_of(grid, a);
  grid.advance(2);
  Box<TestType> error = faces_of(grid, a);
  const double decay = std::exp(-2 * 0.2 * grid.time());
  CHECK(std::log(error.norm() / first.norm()) == Approx(std::log(decay)).epsilon(0.02));
  for (std::size_t i = 0; TestType & value : error.values)
    value -= static_cast<TestType>(decay) * first.values[i++];
  CHECK(error.peak() < 0.02 * decay);

  // Its pressure is (cos 2x + cos 2y) / 4, from the corner to the middle a fall of 1.
  const Box<TestType> pressure = field_of(grid, GridField::pressure);
  const Counts middle = (counts_of(grid.scene()) / 2);
  CHECK(pressure(0, 0) - pressure(middle) == Approx(decay * decay).epsilon(0.04));
}

TEST_CASE("A channel's flow is a parabola between rough walls, and flat between slippery ones") {
  const bool of_solids = GENERATE(false, true);
  const std::string walls = GENERATE("no-slip", "free-slip");
  CAPTURE(of_solids, walls);
  const std::string channel = of_solids ? "cells = [96, 28]\n[[solids]]\nboundary = '" + walls +
                                              "'\nmask = '''" +
                                              "#\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n.\n#'''"
                                        : "cells = [96, 24]\nboundary = '" + walls + "'";
  GridSimulation grid(grid_scene(R"(
    width = 4
    viscosity = 0.1
    sides = [{side = "left", boundary = "inflow", velocity = [1, 0]}, {side = "right", boundary = "open"}]
    )" + channel));
  grid.advance(4);
  const Box<float> u = faces_of(grid, 0);
  for (int j = 0; j < 24; ++j) {
    const double z = (j + 0.5) / 24;
    CHECK(u(72, of_solids ? j + 2 : j) ==
          Approx(walls == "no-slip" ? 6 * z * (1 - z) : 1).margin(0.015));
  }
}

TEST_CASE("Viscosity far past the explicit limit gives Couette's line") {
  GridSimulation grid(grid_scene(R"(
    cells = [16, 64]
    width = 0.25
    viscosity = 30  # 2,000 cells squared a step
    [[sides]]
    side = "top"
    velocity = [0.001, 0]
    [[sides]]
    side = "left"
    boundary = "open"
    [[sides]]
    side = "right"
    boundary = "open")"));
  grid.step(20);
  const Box<float> u = faces_of(grid, 0);
  for (int j = 0; j < 64; ++j) CHECK(u(8, j) == Approx(0.001 * (j + 0.5) / 64).margin(3e-6));
}

/// Of a bell of smoke that a steady wind has carried across the grid.
double advection_error(int cells, Advection advection) {
  const GridSide wind{.boundary = Boundary::open, .velocity = {0.4, 0.3}};
  GridScene scene{.dt = 1.7 / cells, .cells = {cells, cells}, .advection = advection};
  for (const Side side : {Side::left, Side::right, Side::bottom, Side::top})
    scene.sides.emplace_back(wind).side = side;
  const auto bell = [](double time) {
    return [time](const Vector3d& at) {
      return std::exp(
          -(at.head<2>() - Eigen::Vector2d(0.3 + 0.4 * time, 0.3 + 0.3 * time)).squaredNorm() /
          0.01);
    };
  };
  GridSimulation<double> grid(scene);
  set_flow(grid, [](const Vector3d&) { return Vector3d(0.4, 0.3, 0); });
  fill(grid, GridField::density, bell(0));
  grid.advance(0.85);
  Box<double> error = field_of(grid, GridField::density);
  CHECK(std::ranges::min(error.values) >= 0);
  CHECK(error.peak() <= 1);
  const Box<double> truth{error.counts, tabulate<double>(scene, cell_centres, bell(grid.time()))};
  std::ranges::transform(error.values, truth.values, error.values.begin(), std::minus());
  return error.norm() / truth.norm();
}

TEST_CASE("MacCormack is of second order, and the plain scheme of first") {
  const double fine = advection_error(128, Advection::maccormack);
  const double plain = advection_error(128, Advection::semi_lagrangian);
  CHECK(advection_error(64, Advection::maccormack) / fine > 3.4);
  CHECK(advection_error(64, Advection::semi_lagrangian) / plain == Approx(2).margin(0.25));
  CHECK(fine < plain / 8);
}

TEST_CASE("An inflow brings its smoke, and an open side clean air") {
  const std::string left = GENERATE("inflow", "open");
  GridSimulation grid(grid_scene(R"(
    cells = [40, 6, 6]
    dt = 0.0625  # 2.5 cells a step
    gravity = 0
    boundary = "free-slip"
    [[sides]]
    side = "right"
    boundary = "open"
    [[sides]]
    side = "left"
    velocity = [1, 0, 0]
    temperature = 7
    boundary = ')" + left + "'"));
  set_flow(grid, [](const Vector3d&) { return Vector3d(1, 0, 0); });
  fill(grid, GridField::density, [](const Vector3d&) { return 1; });
  grid.step(8);
  CHECK(field_of(grid, GridField::density).sum() == Approx(20 * 36).epsilon(0.02));
  CHECK(field_of(grid, GridField::temperature).sum() == Approx(7 * 20 * 36).epsilon(0.02));
}

TEST_CASE("Warm air rises, and heavy smoke sinks, as Archimedes says") {
  GridSimulation<double> grid(grid_scene(R"(
    cells = [8, 8, 32]
    boundary = "free-slip"
    smoke_weight = 0.05
    cooling = 2
    dissipation = 3
    tolerance = 1e-9
    sides = [{side = "top", boundary = "open"}, {side = "bottom", boundary = "open"}])"));
  const auto middle = [](const Vector3d& at) { return std::abs(at.z() - 2) < 0.5; };
  const bool warm = GENERATE(true, false);
  fill(grid, warm ? GridField::temperature : GridField::density,
       [&](const Vector3d& at) { return middle(at) ? 20 : 0; });
  grid.step();
  // The force on 8 layers moves all 33 layers of faces.
  const double lift = warm ? 20.0 / 293 * std::exp(-2.0 / 60) : -20 * 0.05 * std::exp(-3.0 / 60);
  CHECK(faces_of(grid, 2)(3, 3, 30) == Approx(9.81 / 60 * lift * 8 / 33).epsilon(1e-6));
}

TEST_CASE("Confinement spins a vortex up, whichever way and in whichever plane it turns") {
  const auto [cells, a, b] = GENERATE(table<std::vector<int>, int, int>({{{32, 32}, 0, 1},
                                                                         {{32, 32}, 1, 0},
                                                                         {{32, 32, 32}, 0, 1},
                                                                         {{32, 32, 32}, 1, 2},
                                                                         {{32, 32, 32}, 2, 0}}));
  const auto speed_with = [&, a = a, b = b, cells = cells](double confinement) {
    GridSimulation grid(GridScene{.dt = 0.01, .cells = cells, .confinement = confinement});
    set_flow(grid, [&](const Vector3d& place) -> Vector3d {
      const Vector3d x = place.array() - 0.5;
      return std::exp(-(x[a] * x[a] + x[b] * x[b]) / 0.04) *
             (x[a] * Vector3d::Unit(b) - x[b] * Vector3d::Unit(a));
    });
    grid.step();
    Counts at(16, 16, cells.size() == 3 ? 16 : 0);
    at[a] = 19;
    return faces_of(grid, b)(at);
  };
  // At the radius r its vorticity is 2 (1 - r² / 0.04) exp(-r² / 0.04), and the force epsilon h
  // omega.
  const double q = std::pow(3.5 / 32, 2) / 0.04;
  CHECK(speed_with(5) - speed_with(0) ==
        Approx(0.01 * 5 / 32 * 2 * (1 - q) * std::exp(-q)).epsilon(0.08));
}

TEST_CASE("Large steps stay bounded") {
  const std::string name =
      GENERATE("grid-smoke", "grid-fire", "grid-solid", "grid-interactive", "grid-room");
  const double dt = GENERATE(0.25, 5.0);
  CAPTURE(name, dt);
  GridScene scene = coarser(name, 6);
  scene.dt = dt;
  scene.confinement = 10;
  GridSimulation grid(scene);
  std::array<double, 2> fastest{};
  for (double& half : fastest) {
    for (int i = 0; i < 100; ++i) {
      CHECK(grid.step().residual() <= 1e-3);
      half = std::max(half, top_speed(grid));
    }
  }
  CHECK(fastest[1] < 2 * fastest[0]);
  CHECK(fastest[1] < 200 * std::max(dt, 1.0));  // What a flame's buoyancy gives in a few steps.
  CHECK(field_of(grid, GridField::temperature).peak() < 6000);
  CHECK(std::ranges::min(grid.field(GridField::density)) >= 0);
}

}  // namespace
}  // namespace vortica::test
