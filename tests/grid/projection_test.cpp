#include <Eigen/QR>

#include "grids.hpp"

namespace vortica::test {
namespace {

enum class Layout : std::uint8_t { sealed, open, blocks, maze };

GridScene laid_out(const std::vector<int>& cells, Layout layout) {
  GridScene scene{.cells = cells,
                  .boundary = layout == Layout::open ? Boundary::open : Boundary::no_slip};
  const double height = cells.back() * scene.cell_size();
  const auto in_plane = [&](double x, double y, double z) {
    return cells.size() == 2 ? Coordinates{x, z * height}
                             : Coordinates{x, y * cells[1] * scene.cell_size(), z * height};
  };
  if (layout == Layout::blocks) {
    scene.solids.emplace_back().region = {.position = in_plane(0.4, 0.5, 0.55),
                                          .radius = 0.17 * std::min(height, 1.0)};
    scene.solids.emplace_back().region = {.position = in_plane(0.8, 0.4, 0.2),
                                          .size = in_plane(0.2, 0.5, 0.1)};
  }
  for (int i = 0; layout == Layout::maze && i < 7;
       ++i) {  // Walls one cell thick, off the coarse cells' edges.
    scene.solids.emplace_back().region = {
        .position = in_plane(0.13 + 0.1211 * i, 0.5, i % 2 == 0 ? 0.55 : 0.45),
        .size = in_plane(0, 2, 0.9)};
  }
  return scene;
}

/// Projects a flow that is smooth or rough, checks it, and returns the iterations.
int iterations_for(const GridScene& scene, bool rough) {
  GridSimulation grid(scene);
  set_flow(grid, [](const Vector3d& x) {
    return Vector3d(std::sin(3 * x[0] + x[1]), std::cos(2 * x[1]) + x[0], x[2]);
  });
  if (rough) shake(grid, 1);
  const GridState<float> start = grid.state();

  // With no sweeps, a projection only closes the faces.
  GridState<float> idle = start;
  idle.scene.pressure_solver = PressureSolver::jacobi;
  idle.scene.sweeps = 0;
  GridSimulation unsolved = GridSimulation<float>::resume(idle);
  unsolved.project();
  const Box<float> before = field_of(unsolved, GridField::divergence);

  const ProjectionReport report = grid.project();
  const Box<float> after = field_of(grid, GridField::divergence);
  CHECK(after.norm() <= 1e-3 * before.norm());
  CHECK(after.peak() <= 1e-3 * before.peak());
  if (before.norm() > 0)
    CHECK(report.residual() == Approx(after.norm() / before.norm()).epsilon(0.01).margin(1e-6));
  return report.iterations;
}

TEST_CASE("Iterations barely grow with the grid", "[long]") {
  const Layout layout = GENERATE(Layout::sealed, Layout::open, Layout::blocks, Layout::maze);
  const bool rough = GENERATE(false, true);
  const int fewest = iterations_for(laid_out({64, 64}, layout), rough);
  for (const int size : {127, 257, 509, 1024}) {
    CAPTURE(layout, rough, size);
    CHECK(iterations_for(laid_out({size, size}, layout), rough) <= std::min(fewest + 4, 9));
  }
}

TEST_CASE("Projection meets the tolerance at any size") {
  const Layout layout = GENERATE(Layout::sealed, Layout::open, Layout::blocks, Layout::maze);
  const std::vector<std::vector<int>> sizes{{17, 2},      {2, 2},      {3, 61},     {101, 37},
                                            {14, 15},     {31, 33},    {1021, 3},   {2, 3, 2},
                                            {23, 29, 31}, {47, 2, 19}, {16, 16, 16}};
  for (const std::vector<int>& cells : sizes) {
    CAPTURE(layout, cells);
    CHECK(iterations_for(laid_out(cells, layout), false) <= 10);
  }
}

/// The least change of the open faces' velocities that leaves no divergence, by a dense solve.
std::vector<double> least_change(const GridSimulation<double>& grid) {
  const GridScene& scene = grid.scene();
  const Box<double> solid = field_of(grid, GridField::solid);
  const Counts cells = solid.counts;
  std::vector<double> u;
  Eigen::MatrixXd divergence = Eigen::MatrixXd::Zero(cells.prod(), 4L * (cells + 1).prod());
  for (int axis = 0; axis < scene.dimensions(); ++axis) {
    const Box<double> faces = faces_of(grid, axis);
    for_each_index(faces.counts, [&](const Counts& high) {
      const Counts low = high - Vector3<int>::Unit(axis).array();
      const auto inside = [&](const Counts& at) { return (at >= 0).all() && (at < cells).all(); };
      const auto passable = [&](const Counts& at) {
        return inside(at) ? solid(at) == 0 : scene.boundary == Boundary::open;
      };
      const bool open = passable(low) && passable(high);
      for (const auto& [at, sign] : {std::pair(low, 1), std::pair(high, -1)}) {
        if (open && inside(at))
          divergence((at[2] * cells[1] + at[1]) * cells[0] + at[0], std::ssize(u)) = sign;
      }
      u.push_back(open ? faces(high) : 0);
    });
  }
  Eigen::Map<Eigen::VectorXd> flow(u.data(), std::ssize(u));
  const Eigen::MatrixXd used = divergence.leftCols(flow.size());
  flow -= used.completeOrthogonalDecomposition().solve(used * flow);
  return u;
}

TEST_CASE("Projection agrees with a dense solve among random solids and pockets") {
  const std::uint64_t seed = GENERATE(range(0, 8));
  Random random(seed);
  GridScene scene{.cells = seed % 2 == 0 ? std::vector{13, 10} : std::vector{7, 5, 4},
                  .boundary = seed % 4 < 2 ? Boundary::open : Boundary::no_slip,
                  .tolerance = 1e-12};
  scene.solids.emplace_back().region.mask =
      mask_of(scene, [&](const Counts&) { return random.uniform() < 0.4; });
  GridSimulation<double> grid(scene);
  shake(grid, 1, seed);
  const std::vector<double> expected = least_change(grid);
  grid.project();
  double worst = 0;
  auto next = expected.begin();
  for (int axis = 0; axis < scene.dimensions(); ++axis) {
    for (const double u : grid.face_velocity(axis)) worst = std::max(worst, std::abs(u - *next++));
  }
  CHECK(worst < 1e-9);
}

TEST_CASE("A tolerance of zero stops at rounding") {
  GridScene scene = laid_out({97, 97}, Layout::maze);
  scene.tolerance = 0;
  GridSimulation grid(scene);
  shake(grid, 1);
  CHECK(grid.project().residual() < 2e-7);
  CHECK(grid.project().iterations <= 2);
  shake(grid, 1e-20);
  CHECK(grid.project().iterations == 0);
  CHECK(GridSimulation().step().iterations == 0);
}

TEST_CASE("Trapped gas solves in long boxes and at tight tolerances") {
  const std::string toml = GENERATE(
      "cells = [129, 129]\ntolerance = 1e-4\nsolids = [{size = [0, 3], velocity = [0.3, 0]}]",
      "cells = [200, 25]\ntolerance = 1e-5\nsources = [{outflow = 0.1, radius = 0.05}]",
      "cells = [2000, 8]\nsources = [{fuel = 1, temperature = 500}]",
      "cells = [5000, 2, 2]\nexplosions = [{}]",
      "cells = [32, 32]\ntolerance = 0\nsolids = [{size = [0, 3], velocity = [0.3, 0]}]");
  CAPTURE(toml);
  const auto check = [](auto grid) {
    for (int i = 0; i < 10; ++i)
      CHECK(grid.step().residual() <= std::max(grid.scene().tolerance, 5e-5));
  };
  check(GridSimulation<float>(grid_scene(toml)));
  check(GridSimulation<double>(grid_scene(toml)));
}

TEST_CASE("Jacobi's sweeps spread a lone divergence one cell each") {
  GridScene scene{
      .cells = {33, 33}, .boundary = Boundary::open, .pressure_solver = PressureSolver::jacobi};
  scene.sources.push_back({.region = {.radius = 1e-3}, .outflow = 1.0 / (33 * 33)});
  GridSimulation<double> grid(scene);
  const GridReport report = grid.step();
  CHECK(report.iterations == 8);
  // What is left is a random walk of eight steps, which is back home with the chance (70 / 256)².
  const Box<double> divergence = field_of(grid, GridField::divergence);
  CHECK(1 - divergence(16, 16) == Approx(std::pow(70.0 / 256, 2)));
  CHECK(-divergence(24, 16) == Approx(std::pow(0.25, 8)));
  CHECK(report.residual() > 0.1);
}

}  // namespace
}  // namespace vortica::test
