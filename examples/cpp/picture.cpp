// Draws a fire with no display, and writes the picture to fire.ppm.

#include <fstream>
#include <iostream>
#include <vortica/render/headless.hpp>
#include <vortica/render/studio.hpp>
#include <vortica/vortica.hpp>

int main() {
  vortica::Simulation sim{vortica::load_scene("engine-fire")};
  sim.step(240);

  vortica::render::Headless context;
  const vortica::render::Image image = context.capture(480, 640, [&] {
    vortica::render::Studio studio(context.loader());
    studio.prepare(sim.scene(), sim.snapshot());
    studio.draw(vortica::render::Camera().framing(studio.outline(), 480.0 / 640));
  });

  std::ofstream("fire.ppm", std::ios::binary)
      << "P6 480 640 255\n"
      << std::string(image.pixels.begin(), image.pixels.end());
  std::cout << "Drew fire.ppm on " << context.device() << '\n';
}
