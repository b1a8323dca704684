#include <iostream>
#include <vortica/vortica.hpp>

int main() {
  vortica::Simulation sim{vortica::load_scene("jet")};
  sim.set_wind({0.5, 0, 0});
  for (int frame = 0; frame < 120; ++frame) {
    sim.advance(1.0 / 60);  // Your frame time. Then draw sim.tracers().position.
  }
  std::cout << sim.tracers().size() << " tracers after " << sim.time() << " s\n";
}
