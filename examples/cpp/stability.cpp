// Prints, as CSV, how fast and how long the jet's segments become. The arguments are changes to the
// scene, such as: duration=100 'rings[0].lifetime=50' alpha=1

#include <algorithm>
#include <iostream>
#include <vortica/vortica.hpp>

int main(int argc, char** argv) try {
  vortica::Scene scene =
      vortica::load_scene("jet", std::vector<std::string>(argv + 1, argv + argc));
  scene.tracers.clear();
  vortica::Simulation sim{scene};

  std::cout << "step,segments,top_speed,longest,substeps\n";
  while (sim.time() < scene.duration) {
    const vortica::StepReport report = sim.step(50);
    const vortica::Segments& segments = sim.segments();
    const auto velocity = vortica::velocity(segments, segments.left);
    double top_speed = 0;
    double longest = 0;
    for (std::size_t i = 0; i < segments.size(); ++i) {
      top_speed = std::max(top_speed, velocity[i].norm());
      longest = std::max(longest, (segments.right[i] - segments.left[i]).norm());
    }
    std::cout << sim.step_count() << ',' << report.segments << ',' << top_speed << ',' << longest
              << ',' << report.substeps << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
