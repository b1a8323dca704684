// What a frame costs the processor, beside the step that it shows. Arguments name the scenes.

#include <fmt/format.h>

#include <algorithm>
#include <iostream>
#include <map>

#include "vortica/io/scene_file.hpp"
#include "vortica/render/camera.hpp"
#include "vortica/render/headless.hpp"
#include "vortica/render/smoke_renderer.hpp"

namespace {

using namespace vortica;

void measure(render::Headless& context, const std::string& name) {
  constexpr int frames = 41;
  Simulation simulation{load_scene(name), {.backend = BackendChoice::cpu}};
  simulation.advance(simulation.scene().duration * 0.6);
  render::Camera camera =
      render::Camera().framing(render::outline_of(simulation.scene(), simulation.snapshot()), 1);
  std::map<std::string, std::vector<double>> times;

  // A small picture, so that a software renderer takes little time over the pixels. Reading it
  // back makes the driver finish before the next step is timed.
  std::unique_ptr<render::SmokeRenderer> smoke;
  context.run([&] { smoke = std::make_unique<render::SmokeRenderer>(context.loader()); });
  for (int frame = 0; frame < frames; ++frame) {
    simulation.step(2);  // The step that is timed finds its own data in the caches.
    times["step"].push_back(simulation.step().total_time());
    camera.orbit(7, 0);
    context.capture(64, 64, [&] {
      smoke->prepare(simulation);
      smoke->draw(camera.view(1));
    });
    const render::FrameReport& report = smoke->report();
    times["packing"].push_back(report.packing_time);
    times["light"].push_back(report.light_time);
    times["ordering"].push_back(report.ordering_time);
    times["upload"].push_back(report.upload_time);
    times["frame"].push_back(report.total_time());
  }
  context.run([&] { smoke.reset(); });

  const auto median = [&](const char* stage) {
    std::ranges::sort(times[stage]);
    return 1e3 * times[stage][frames / 2];
  };
  fmt::print("{:<22}{:>9}{:>9.2f}{:>9.2f}{:>9.2f}{:>9.2f}{:>9.2f}{:>9.2f}{:>9.2f}\n", name,
             simulation.tracer_count(), median("packing"), median("light"), median("ordering"),
             median("upload"), median("frame"), median("step"), median("frame") / median("step"));
}

}  // namespace

int main(int argc, char** argv) try {
  std::vector<std::string> names(argv + 1, argv + argc);
  if (names.empty()) names = {"jet", "engine-fire-large", "container-fire-large", "oil-fire"};
  render::Headless context;
  fmt::print("Medians in ms, at the high preset, with {} threads and {}\n", Threads().count(),
             context.device());
  fmt::print("{:<22}{:>9}{:>9}{:>9}{:>9}{:>9}{:>9}{:>9}{:>9}\n", "scene", "tracers", "packing",
             "light", "ordering", "upload", "frame", "step", "share");
  for (const std::string& name : names) measure(context, name);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
