#include <numbers>

#include "grids.hpp"

namespace vortica::test {
namespace {

TEMPLATE_TEST_CASE("No smoke crosses a wall one cell thick", "", float, double) {
  const auto cells = GENERATE(std::vector{61, 53}, std::vector{27, 25, 23});
  const int shape = GENERATE(0, 1, 2);
  const double cells_per_step = GENERATE(0.7, 20.0);
  const Advection advection = GENERATE(Advection::maccormack, Advection::semi_lagrangian);
  CAPTURE(cells, shape, cells_per_step, advection);
  // Negative on the smoke's side. The last two walls are closed to the flow, but their cells touch
  // only at corners.
  const auto side = [&](const Counts& at) {
    const Counts off = at - Counts(13, 12, cells.size() == 3 ? 11 : 0);
    return std::array{off[0], off.sum(), off.abs().sum() - 9}.at(shape);
  };
  GridScene scene{
      .cells = cells, .boundary = Boundary::open, .confinement = 5, .advection = advection};
  scene.solids.emplace_back().region.mask =
      mask_of(scene, [&](const Counts& at) { return side(at) == 0; });
  GridSimulation<TestType> grid(scene);
  for (std::uint64_t round = 0; round < 3; ++round) {
    std::vector<TestType> smoke;
    for_each_index(counts_of(scene),
                   [&](const Counts& at) { smoke.push_back(side(at) < 0 ? 1 : 0); });
    grid.set_field(GridField::density, smoke);
    shake(grid, 1.5 * cells_per_step * scene.cell_size() / scene.dt, round);  // At the wall, too.
    CHECK(grid.step().cells_per_step > cells_per_step);
    grid.step(2);
    const Box<TestType> density = field_of(grid, GridField::density);
    double leaked = 0;
    for_each_index(density.counts,
                   [&](const Counts& at) { leaked += side(at) >= 0 ? density(at) : 0; });
    CHECK(leaked == 0);
    CHECK(density.sum() > 10);
    if (shape == 2)
      CHECK(density(13, 12 - 8, cells.size() == 3 ? 11 : 0) == Approx(1));  // Nor clean air.
  }
}

TEST_CASE("A sealed room stays still, whatever goes on next door") {
  GridSimulation grid(grid_scene(R"(
    cells = [50, 40]
    viscosity = 1e-3
    confinement = 3
    solids = [{position = [0.53, 0.4], size = [0, 1]}, {position = [0.45, 0.1], radius = 0.04}]
    explosions = [{position = [0.4, 0.3], radius = 0.2}, {position = [0.45, 0.1], radius = 0.2},
                  {position = [0.45, 0.8], radius = 0.2}])"));
  grid.step(30);
  const Box<float> u = faces_of(grid, 0);
  CHECK(u.peak() > 0.5);
  for_each_index(u.counts, [&](const Counts& at) {
    if (at[0] > 25) REQUIRE(u(at) == 0);
  });
}

TEST_CASE("A piston drives out what it sweeps, and no smoke gets behind it") {
  const double speed = GENERATE(0.3, 7.0);  // 0.3 and 7 cells a step
  GridScene scene = grid_scene(R"(
    cells = [60, 9]
    boundary = "free-slip"
    sides = [{side = "left", boundary = "open"}, {side = "right", boundary = "open"}]
    solids = [{position = [0.108, 0.075], size = [0, 1]}])");
  scene.solids[0].velocity = {speed, 0};
  GridSimulation grid(scene);
  fill(grid, GridField::density, [](const Vector3d& at) { return at.x() > 0.108; });
  grid.advance(0.7 / speed);
  const double place = 0.108 + speed * grid.time();
  CHECK(grid.solid_position(0)[0] == Approx(place));
  CHECK(flow_through(grid, 0, 60) == Approx(0.15 * speed).epsilon(1e-3));
  CHECK(flow_through(grid, 0, 0) == Approx(0.15 * speed).epsilon(1e-3));
  const Box<float> density = field_of(grid, GridField::density);
  for (int i = 0; i < 60; ++i) CHECK(density(i, 4) == Approx(i > 60 * place ? 1 : 0).margin(1e-6));
}

TEST_CASE("A thin cage that moves on a slant takes its smoke along") {
  const auto [x, z] = GENERATE(table<int, int>({{1, 1}, {3, 2}, {-1, 2}}));
  GridScene scene{.dt = 1, .cells = {64, 64}, .width = 64, .boundary = Boundary::open};
  const auto from_cage = [](const Counts& at) { return (at - Counts(24, 24, 0)).abs().sum() - 10; };
  GridSolid& cage = scene.solids.emplace_back();
  cage.region.mask = mask_of(scene, [&](const Counts& at) { return from_cage(at) == 0; });
  cage.velocity = {1.0 * x, 1.0 * z};
  GridSimulation grid(scene);
  fill(grid, GridField::density, [&](const Vector3d& at) { return from_cage(at.cast<int>()) < 0; });
  grid.step(6);
  const Box<float> density = field_of(grid, GridField::density);
  for_each_index(density.counts, [&, x = x, z = z](const Counts& at) {
    REQUIRE(density(at) == Approx(from_cage(at - 6 * Counts(x, z, 0)) < 0 ? 1 : 0));
  });
}

TEST_CASE("A ball that sets off makes the potential flow of a dipole") {
  const bool flat = GENERATE(true, false);
  GridScene scene{.dt = 1e-4,
                  .cells = flat ? std::vector{256, 256} : std::vector{64, 64, 64},
                  .boundary = Boundary::open};
  const double radius = flat ? 0.05 : 0.125;
  GridSolid& ball = scene.solids.emplace_back();
  ball.region.radius = radius;
  ball.velocity = flat ? Coordinates{1, 0} : Coordinates{1, 0, 0};
  GridSimulation grid(scene);
  grid.step();
  const int middle = scene.cells[0] / 2;
  const int ahead = flat ? 26 : 14;
  const double expected = std::pow(radius / (ahead * scene.cell_size()), scene.dimensions());
  CHECK(faces_of(grid, 0)(middle + ahead, middle, flat ? 0 : middle) ==
        Approx(expected).epsilon(0.15));
}

TEST_CASE("Solids swing, go where they are sent, and leave even smoke even") {
  GridSimulation grid(grid_scene(R"(
    cells = [48, 48]
    solids = [{position = [0.5, 0.3], radius = 0.1, velocity = [0.8, 0], period = 2},
              {position = [0.5, 0.75], size = [0.2, 0.1]}])"));
  fill(grid, GridField::density, [](const Vector3d&) { return 1; });
  grid.step(30);
  CHECK(grid.solid_position(0)[0] == Approx(0.5 + 0.8 / std::numbers::pi));
  grid.move_solid(1, {0.2, 0.8});
  grid.step();
  CHECK(faces_of(grid, 0)(9, 38) == Approx(-0.3 * 60));
  grid.step();
  CHECK(faces_of(grid, 0)(9, 38) == 0);
  CHECK(grid.solid_at({0.2, 0.8}) == 1);
  CHECK_FALSE(grid.solid_at({0.5, 0.75}));
  const Box<float> density = field_of(grid, GridField::density);
  CHECK(density.sum() + field_of(grid, GridField::solid).sum() == Approx(48 * 48));
}

TEST_CASE("Regions fill the cells that they should") {
  const auto picture = [](const std::string& region) {
    const GridScene scene = grid_scene("cells = [6, 4]\nwidth = 6\n[[solids]]\n" + region);
    const Box<float> solid = field_of(GridSimulation(scene), GridField::solid);
    std::string text = mask_of(scene, [&](const Counts& at) { return solid(at) > 0; });
    std::ranges::replace(text, '\n', ' ');
    return text.substr(0, 27);
  };
  CHECK(picture("position = [2, 1]\nsize = [2, 2]") == "...... ...... .##... .##...");
  CHECK(picture("position = [3, 2]\nsize = [1, 9]") == "...#.. ...#.. ...#.. ...#..");
  CHECK(picture("position = [5.9, 0.1]\nsize = [0, 0]") == "...... ...... ...... .....#");
  CHECK(picture("position = [0.2, 3.2]\nradius = 0.01") == "#..... ...... ...... ......");
  CHECK(picture("position = [3, 4]\nsize = [4, 0]") == ".####. ...... ...... ......");
  CHECK(picture("position = [6, 0]\nradius = 0.01") == "...... ...... ...... .....#");
  CHECK(picture("radius = 2") == "..##.. .####. .####. ..##..");
  CHECK(picture("position = [-9, 2]\nradius = 2") == "...... ...... ...... ......");
  CHECK(picture("mask = '''\n  #..\r\n  .#.\n'''") == "##.... ##.... ..##.. ..##..");
  CHECK(picture("mask = '............#.................'") == "..#... ..#... ..#... ..#...");
}

}  // namespace
}  // namespace vortica::test
