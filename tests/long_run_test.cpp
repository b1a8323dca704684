#include <malloc.h>

#include "support/catch.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

struct Extremes {
  double speed = 0;
  double length = 0;
  std::size_t count = 0;
};

/// Runs on, and looks at the segments every 50 steps.
Extremes watch(Simulation<float>& simulation, int steps) {
  Extremes most;
  for (int done = 0; done < steps; done += 50) {
    simulation.step(50);
    const Segments& segments = simulation.segments();
    most.count = std::max(most.count, segments.size());
    for (const Vector3d& u : velocity(segments, segments.left)) {
      most.speed = std::max(most.speed, u.norm());
    }
    for (std::size_t i = 0; i < segments.size(); ++i) {
      most.length = std::max(most.length, (segments.right[i] - segments.left[i]).norm());
    }
  }
  return most;
}

std::size_t heap_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

/// The jet, with few enough tracers for a long run.
Scene light_jet() {
  Scene scene = load_scene("jet");
  scene.tracers[0].rate = 300;
  return scene;
}

void check_jet_stays_bounded(int steps) {
  Simulation simulation(light_jet());
  watch(simulation, steps / 10);
  const std::size_t heap = heap_in_use();
  const Extremes most = watch(simulation, steps - steps / 10);
  CHECK(most.count <= 150);
  CHECK(most.speed < 10);
  CHECK(most.length < 3);
  CHECK(heap_in_use() < heap + 200'000);
}

TEST_CASE("The jet stays bounded for 5,000 steps", "[long]") { check_jet_stays_bounded(5000); }

TEST_CASE("The jet stays bounded for 100,000 steps", "[long][soak]") {
  check_jet_stays_bounded(100'000);
}

TEST_CASE("The jet stays bounded for 10,000 steps with lives of 3,000", "[long][soak]") {
  Scene scene = light_jet();
  scene.rings[0].lifetime = 50;
  // Other threads take their working memory when they first get a task, which may be at any step.
  Simulation simulation(scene, {.threads = 1});
  watch(simulation, 4000);
  const std::size_t heap = heap_in_use();
  const Extremes most = watch(simulation, 6000);
  CHECK(most.count <= 3000);
  CHECK(most.speed < 10);
  CHECK(most.length < 10);
  CHECK(heap_in_use() < heap + 2'000'000);
}

TEST_CASE("Without weighting, long-lived segments grow far longer", "[long][soak]") {
  const auto longest = [](double alpha) {
    Scene scene = light_jet();
    scene.rings[0].lifetime = 50;
    scene.alpha = alpha;
    Simulation simulation(scene);
    return watch(simulation, 1000).length;
  };
  CHECK(longest(1) > 2 * longest(Scene().alpha));
}

}  // namespace
}  // namespace vortica::test
