// A paddle stirs a plume of smoke, and then something blows up.

#include <cmath>
#include <iostream>
#include <vortica/vortica.hpp>

int main() {
  vortica::GridScene scene{.cells = {192, 128}, .width = 3, .boundary = vortica::Boundary::open};
  scene.sources.push_back(
      {.region = {.position = {1.5, 0.2}, .radius = 0.1}, .density = 1, .temperature = 40});
  scene.solids.emplace_back().region = {.position = {1.5, 1}, .size = {0.05, 0.4}};

  vortica::GridSimulation grid(scene);
  while (grid.time() < 3) {
    grid.move_solid(0, {1.5 + 0.5 * std::sin(2 * grid.time()), 1});
    grid.step();
  }
  grid.explode({.position = {0.6, 0.5}, .radius = 0.15});
  const vortica::GridReport report = grid.step(10);
  std::cout << report.iterations << " iterations left " << report.residual()
            << " of the divergence\n";
  vortica::write_vti("grid.vti", grid.snapshot());
}
