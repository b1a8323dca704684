// A host that builds its own emitters, drags them about, and puts the fire out.

#include <iostream>
#include <vortica/vortica.hpp>

int main() {
  vortica::Simulation sim{vortica::Scene{.wind = {0, 1, 0}, .tolerance = 1e-2}};
  const std::array emitters{
      sim.add_emitter(vortica::RingEmitter{.radius = 0.5, .tilt = 0.05, .rate = 6, .lifetime = 2}),
      sim.add_emitter(vortica::TracerEmitter{.rate = 6000, .lifetime = 3}),
      sim.add_emitter(vortica::TracerEmitter{.kind = "flame", .rate = 6000, .lifetime = 0.5})};

  while (sim.time() < 4) {
    for (const vortica::EmitterId id : emitters) {
      sim.move_emitter(id, {0.25 * sim.time(), 0, 0});
      sim.throttle_emitter(id, 1 - sim.time() / 4);
    }
    sim.step();
  }
  for (const vortica::EmitterId id : emitters) sim.remove_emitter(id);

  while (sim.tracers().size() > 0) sim.step();
  std::cout << "The smoke has cleared after " << sim.time() << " s\n";
}
