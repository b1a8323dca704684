#include <numeric>

#include "support/accuracy.hpp"
#include "support/catch.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

struct Remeshed {
  LiveSegments segments;
  RemeshReport report;
};

/// Remeshes segments of unit buoyancy that have been stretched by this factor.
Remeshed remeshed(const Segments& segments, double stretch, std::size_t budget,
                  const Walls& walls = {}) {
  Simulation<double> simulation({}, {.backend = BackendChoice::cpu});
  simulation.add_segments(segments, {}, std::vector(segments.size(), 1.0));
  Remeshed result{simulation.segments(), {}};
  for (double& length : result.segments.birth_length) length /= stretch;
  std::uint64_t next_id = segments.size();
  result.report = remesh(result.segments, {budget, 2, walls.collider()}, next_id, Threads());
  return result;
}

double lift_of(const LiveSegments& segments) {
  return std::reduce(segments.buoyancy.begin(), segments.buoyancy.end());
}

/// How many segments end where their `next` starts.
std::size_t closed_joints(const LiveSegments& segments) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < segments.size(); ++i) {
    const std::size_t after = find_neighbour(segments, i, segments.next[i]);
    count += static_cast<std::size_t>(segments.right[i] == segments.left[after] &&
                                      segments.previous[after] == segments.id[i]);
  }
  return count;
}

TEST_CASE("Splitting changes neither the field nor the buoyancy, and keeps a ring joined") {
  const Segments ring = make_ring({.direction = {1, 2, 3}});
  const auto [segments, report] = remeshed(ring, 2.1, 100);
  CHECK(report.split == 10);
  CHECK(closed_joints(segments) == 20);
  CHECK(lift_of(segments) == 10);
  const std::vector<Vector3d> points = make_cloud("even", 1, 50).points;
  CHECK(errors_of(velocity(segments, points), velocity(ring, points)).worst < 1e-12);
  CHECK(remeshed(ring, 1.9, 100).report.split == 0);
}

TEST_CASE("Merging keeps the summed strength and buoyancy, and nearly the field") {
  Dice dice(GENERATE(1, 2, 3));
  Segments bundles;
  for (int bundle = 0; bundle < 60; ++bundle) {
    const Vector3d at = dice.in_cube();
    const Vector3d edge = 0.1 * dice.direction();
    for (int i = 0; i < 8; ++i) {
      const Vector3d left = at + dice.in_cube(0.02);
      bundles.add(left, left + edge + dice.in_cube(0.01), dice.between(0.5, 1), 0.1);
    }
  }
  const auto [segments, report] = remeshed(bundles, 1, 200);
  CHECK(segments.size() <= 200);
  CHECK(report.deleted == 0);
  CHECK(report.merged == 480 - segments.size());
  CHECK((total_strength(segments) - total_strength(bundles)).norm() < 1e-12);
  CHECK(lift_of(segments) == 480);
  CHECK(std::ranges::is_sorted(segments.id));
  const std::vector<Vector3d> points = make_cloud("even", 1, 500).points;
  CHECK(errors_of(velocity(segments, points), velocity(bundles, points)).l2 < 0.02);
}

TEST_CASE("A finely cut ring is coarsened and stays closed") {
  const Segments ring = make_ring({.segments = 200});
  const LiveSegments segments = remeshed(ring, 1, 50).segments;
  CHECK(segments.size() <= 50);
  CHECK(closed_joints(segments) == segments.size());
  CHECK(total_strength(segments).norm() < 1e-12);
  CHECK_THAT(impulse(segments).z(), within(0.01, impulse(ring).z()));
}

TEST_CASE("Where nothing can merge, the weakest segments are deleted") {
  Segments scattered;
  for (int i = 0; i < 10; ++i) scattered.add({100.0 * i, 0, 0}, {100.0 * i, 1, 0}, 1 + i % 5, 0.1);
  const auto [segments, report] = remeshed(scattered, 1, 8);
  CHECK(report.deleted == 2);
  CHECK(std::ranges::min(segments.circulation) == 2);
}

TEST_CASE("Segments do not merge through a plate") {
  Segments pair;
  for (const double z : {-0.01, 0.011}) pair.add({0, 0, z}, {0.1, 0, z}, 1, 0.1);
  CHECK(remeshed(pair, 1, 1).report.merged == 1);
  const Walls plate(std::vector<Solid>{{.size = {1, 1, 0}}}, 50, {}, Threads());
  CHECK(remeshed(pair, 1, 1, plate).report.merged == 0);
}

TEST_CASE("A jet with no lifetimes stays within its budget, bounded and resolved",
          "[backend][long]") {
  Scene scene = load_scene("jet");
  scene.tracers.clear();
  scene.rings[0].lifetime.reset();
  scene.segment_budget = 300;
  scene.diffusion = GENERATE(Diffusion::spread, Diffusion::pse);  // PSE opens the rings.
  Simulation simulation(scene);
  std::size_t most = 0;
  double longest = 0;
  double fastest = 0;
  for (int look = 0; look < 150; ++look) {
    simulation.step(20);
    const Segments& segments = simulation.segments();
    most = std::max(most, segments.size());
    for (std::size_t i = 0; i < segments.size(); ++i) {
      longest = std::max(longest,
                         (segments.right[i] - segments.left[i]).norm() / segments.core_radius[i]);
    }
    for (const Vector3d& u : velocity(segments, segments.left))
      fastest = std::max(fastest, u.norm());
  }
  CHECK(most <= 300);
  CHECK(longest < (scene.diffusion == Diffusion::pse ? 3 : 2.1) * 2.48);  // Born 2.47 cores long.
  CHECK(fastest < 10);
}

}  // namespace
}  // namespace vortica::test
