// Bits, files, limits and errors.

#include <oneapi/tbb/global_control.h>

#include <sstream>

#include "grids.hpp"
#include "support/targets.hpp"
#include "vortica/grid/memory_need.hpp"
#include "vortica/io/checkpoint.hpp"

namespace vortica::test {
namespace {

/// Everything at once, in several bands of rows.
GridScene busy_scene(bool flat) {
  const auto place = [&](const std::string& x, const std::string& z) {
    return "[" + x + (flat ? ", " : ", 0.35, ") + z + "]";
  };
  const auto speed = [&](const std::string& x) { return "[" + x + (flat ? ", 0]" : ", 0, 0]"); };
  return grid_scene(std::string(flat ? "cells = [203, 181]" : "cells = [43, 29, 37]") + R"(
    viscosity = 0.002
    confinement = 3
    cooling = 1
    smoke_weight = 0.01
    sides = [{side = "top", boundary = "open"}, {side = "left", boundary = "inflow", density = 0.2, velocity = )" +
                    speed("0.3") + R"(}]
    explosions = [{start = 0.06, position = )" +
                    place("0.7", "0.2") + R"(}]
    sources = [{radius = 0.1, fuel = 1, temperature = 600, noise = 0.5, position = )" +
                    place("0.3", "0.1") + R"(}]
    solids = [{radius = 0.1, period = 0.5, velocity = )" +
                    speed("2") + "}, {size = " + place("0", "0.5") + "}]");
}

template <Real T>
std::string bytes_of(const GridSimulation<T>& grid) {
  std::ostringstream stream;
  write_checkpoint(stream, {grid.state()});
  return stream.str();
}

TEMPLATE_TEST_CASE("A grid has the same bits on any number of threads, and after a checkpoint", "",
                   float, double) {
  const tbb::global_control more_than_the_cores(tbb::global_control::max_allowed_parallelism, 5);
  const GridScene scene = busy_scene(GENERATE(true, false));
  GridSimulation<TestType> alone(scene, {.threads = 1});
  GridSimulation<TestType> shared(scene, {.threads = 5});
  REQUIRE(shared.threads() == 5);
  for (auto* grid : {&alone, &shared}) {
    grid->advance(0.09);
    grid->move_solid(1, Coordinates(scene.cells.size(), 0.45));
  }
  const std::string saved = bytes_of(shared);
  CHECK((saved == bytes_of(alone)));
  auto resumed = GridSimulation<TestType>::resume(
      std::get<GridState<TestType>>(parse_checkpoint(saved).state), {.threads = 2});
  for (auto* grid : {&alone, &resumed}) grid->advance(0.095);
  CHECK(alone.step_count() == 11);
  CHECK((bytes_of(resumed) == bytes_of(alone)));
}

TEST_CASE("A run whose fuel has gone resumes with the same bits") {
  GridSimulation grid(
      grid_scene("cells = [48, 40]\nsources = [{radius = 0.07, temperature = 200}]"));
  for (const double fuel : {0.1, 0.0}) {
    fill(grid, GridField::fuel, [&](const Vector3d&) { return fuel; });
    grid.step();
  }
  auto resumed = GridSimulation<float>::resume(grid.state());
  for (auto* each : {&grid, &resumed}) each->step(10);
  CHECK((bytes_of(resumed) == bytes_of(grid)));
}

TEST_CASE("Every instruction set, in either precision, gives the same flow") {
  GridScene scene = busy_scene(GENERATE(true, false));
  for (int& count : scene.cells) count /= 2;
  scene.tolerance = 1e-6;
  scene.advection = GENERATE(Advection::maccormack, Advection::semi_lagrangian);
  GridSimulation<double> reference(scene);
  reference.step(3);
  const Box<double> expected = faces_of(reference, 0);
  const auto compare = [&]<Real T>(GridSimulation<T> grid) {
    grid.step(3);
    Box<double> error = expected;
    std::ranges::transform(error.values, grid.face_velocity(0), error.values.begin(), std::minus());
    CHECK(error.norm() < 2e-3 * expected.norm());
  };
  on_every_target([&] {
    compare(GridSimulation<float>(scene));
    compare(GridSimulation<double>(scene));
  });
}

TEST_CASE("Every bundled grid scene runs, and survives its own TOML") {
  int count = 0;
  for (const BundledScene& bundled : bundled_scenes()) {
    if (!bundled.name.starts_with("grid-")) continue;
    CAPTURE(bundled.name);
    const GridScene scene = coarser(std::string(bundled.name), 4);
    GridSimulation original(scene);
    GridSimulation copy(parse_grid_scene(to_toml(scene)));
    CHECK(original.step(3).residual() <= 1e-3);
    copy.step(3);
    CHECK(field_of(original, GridField::density).sum() > 0);
    CHECK((bytes_of(copy) == bytes_of(original)));
    ++count;
  }
  CHECK(count == 6);
}

TEST_CASE("A grid too large for memory is refused with its size") {
  CHECK_THROWS_WITH(
      GridSimulation(GridScene{.cells = {10000, 10000, 10000}}),
      says("cells is [10000, 10000, 10000], which would need 9") && says(" GB of memory"));
  CHECK_THROWS_WITH(GridSimulation(GridScene{.cells = {16'000'000, 16'000'000, 16'000'000}}),
                    says("would need"));
  CHECK(memory_needed<float>({.cells = {128, 128, 128}}) < 150 * std::pow(128, 3));
}

TEST_CASE("A bad grid scene is refused with its line and its cause") {
  const auto [toml, message] = GENERATE(table<std::string, std::string>({
      {"cells = [64]", "scene:2: cells must be two numbers for a 2D grid, or three"},
      {"cells = [64, 1]", "cells[1] is 1"},
      {"cells = 64", "it must be a list"},
      {"viscosity = 1e6", "viscosity is 1"},
      {"advection = 'upwind'", "\"maccormack\", \"semi-lagrangian\""},
      {"[[sources]]\nposition = [1, 0, 1]",
       "scene:3: sources[0].position has 3 numbers; it must have two"},
      {"[[sources]]\nposition = [64, 20]\nradius = 0.1", "position[0] is 64, outside the grid"},
      {"[[sources]]\nshape = 'sphere'", "radius is missing"},
      {"[[sources]]\nshape = 'box'\nradius = 1", "radius is not for a box"},
      {"[[sources]]\ncooling = 1", "move it above the first [[table]]"},
      {"[[explosions]]\nduration = 0", "explosions[0].duration is 0"},
      {"[[solids]]\nmask = '#x'", "has the line \"#x\""},
      {"[[solids]]\nmask = \"#\\n##\"", "lines of unequal length"},
      {"[[solids]]\nmask = \"#\\n\\n#\"", "a 2D grid takes one picture"},
      {"[[solids]]\nboundary = 'open'", "of a solid must be"},
      {"[[sides]]\nboundary = 'open'", "sides[0].side is missing"},
      {"[[sides]]\nside = 'front'", "a 2D grid does not have"},
      {"sides = [{side = 'top'}, {side = 'top'}]", "list each side once"},
      {"[[sides]]\nside = 'left'\nvelocity = [1, 0]", "nothing passes a wall"},
      {"[[sides]]\nside = 'left'\nboundary = 'inflow'", "an inflow needs it"},
  }));
  CHECK_THROWS_WITH(grid_scene(toml), says(message));
}

TEST_CASE("Each solver's loader points to the other's") {
  CHECK_THROWS_WITH(load_scene("grid-smoke"), says("load_grid_scene"));
  CHECK_THROWS_WITH(load_grid_scene("jet"), says("vortex scene"));
  CHECK_THROWS_WITH(parse_any_scene("cells = [8, 8]"), says("solver = \"grid\""));
  CHECK(parse_any_scene("solver = 'vortex'").index() == 0);
}

TEST_CASE("A refused call changes nothing, and a run that blows up stops") {
  GridSimulation grid(GridScene{.cells = {4, 3}});
  const std::string before = bytes_of(grid);
  std::vector<float> values(12, 1);
  values[5] = NAN;
  CHECK_THROWS_WITH(grid.set_field(GridField::density, values), says("density[5] is nan"));
  CHECK_THROWS_WITH(grid.set_face_velocity(0, values), says("it must have 15"));
  CHECK_THROWS_AS(grid.set_field(GridField::pressure, values), InputError);
  CHECK_THROWS_AS(grid.face_velocity(2), InputError);
  CHECK_THROWS_AS(grid.move_solid(0, {0, 0}), InputError);
  CHECK_THROWS_AS(grid.explode({.position = {9, 9}}), InputError);
  CHECK((bytes_of(grid) == before));
  GridState<float> cut = grid.state();
  cut.impulse.pop_back();
  CHECK_THROWS_WITH(GridSimulation<float>::resume(cut), says("impulse has 11 values"));

  GridSimulation wild(grid_scene(
      "dt = 1e9\ngravity = 1e9\nsmoke_weight = 1e9\nsources = [{radius = 0.2, density = 1e9}]"));
  CHECK_THROWS_WITH(wild.step(), says("step 1: the velocity has grown past all bounds"));
  CHECK_THROWS_AS(wild.step(), RunError);
  CHECK_THROWS_AS(wild.state(), RunError);
}

}  // namespace
}  // namespace vortica::test
