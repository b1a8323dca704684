// The parts of the renderer that need no OpenGL.

#include <numeric>
#include <set>

#include "black_body.hpp"
#include "depth_order.hpp"
#include "host.hpp"
#include "vortica/io/scene_file.hpp"

namespace vortica::test {
namespace {

TEST_CASE("Black bodies lie on the Planckian locus") {
  Eigen::Matrix3d to_xyz;  // IEC 61966-2-1
  to_xyz << 0.4124, 0.3576, 0.1805, 0.2126, 0.7152, 0.0722, 0.0193, 0.1192, 0.9505;
  // CIE 1931 chromaticities; 2856 K is illuminant A.
  for (const auto& [kelvin, x, y] : {std::array{1500.0, 0.5857, 0.3931},
                                     {2000.0, 0.5267, 0.4133},
                                     {2856.0, 0.4476, 0.4074},
                                     {6500.0, 0.3135, 0.3237}}) {
    const Vector3d xyz = to_xyz * black_body_colour(kelvin);
    CHECK_THAT(xyz.x() / xyz.sum(), WithinAbs(x, 0.006));
    CHECK_THAT(xyz.y() / xyz.sum(), WithinAbs(y, 0.006));
  }
}

TEST_CASE("Discs are ordered from far to near, from any eye and on any threads") {
  Random random(5);
  const auto any_place = [&](double size) {
    return (size * (Eigen::Array3d{random.uniform(), random.uniform(), random.uniform()} - 0.5))
        .cast<float>()
        .eval();
  };
  DepthOrder sorter;
  for (const std::size_t count : {1U, 2U, 1000U, 70'000U}) {
    std::vector<Disc> discs(count);
    for (Disc& disc : discs) disc.position = any_place(10);
    for (const double eye_range : {1.0, 30.0, 1e4}) {
      CAPTURE(count, eye_range);
      const Vector3f eye = any_place(eye_range);
      const auto sorted = sorter.sort(discs, eye, Threads(1));
      const std::vector<std::uint32_t> order(sorted.begin(), sorted.end());
      CHECK(std::ranges::equal(order, sorter.sort(discs, eye, Threads(2))));
      REQUIRE(std::set(order.begin(), order.end()).size() == count);
      float nearest = 1e30F;
      float worst = 0;
      for (const std::uint32_t i : order) {
        const float distance = (discs.at(i).position - eye).norm();
        worst = std::max(worst, distance - nearest);
        nearest = std::min(nearest, distance);
      }
      CHECK(worst < 0.025);  // In m, of a cloud 10 m across.
    }
  }
}

TEST_CASE("The same tracers are drawn from one frame to the next") {
  Tracers<float> tracers;
  fill(tracers, 50'000, Vector3d::Zero(), Vector3d::Ones());
  for (std::size_t i = 0; i < tracers.size(); ++i) tracers.position[i].x() = static_cast<float>(i);
  const auto drawn = [&] {
    render::Cloud cloud;
    cloud.pack(tracers, 0, std::array{Material()}, {}, tracers.size() / 10, Threads());
    std::set<long> ids;
    for (const Disc& disc : cloud.discs())
      ids.insert(std::lround(cloud.origin().x() + disc.position.x()));
    return ids;
  };
  std::set<long> before = drawn();
  Tracers<float>::for_each_channel(tracers, [](auto /*name*/, auto& values) {
    values.erase(values.begin(), values.begin() + 1230);
  });
  before.erase(before.begin(), before.lower_bound(1230));
  CHECK(before.size() > 4800);
  CHECK(drawn() == before);
}

TEST_CASE("A framing camera has every point in the picture, and no room to spare") {
  Random random(9);
  for (int trial = 0; trial < 200; ++trial) {
    const Eigen::Array3d size{std::pow(100, random.uniform()), std::pow(100, random.uniform()),
                              std::pow(100, random.uniform())};
    std::vector<Vector3d> points(50);
    for (Vector3d& point : points)
      point = size * Eigen::Array3d{random.uniform(), random.uniform(), random.uniform()} + 1e4;
    const double aspect = 0.3 + 3 * random.uniform();
    const Camera camera{.azimuth = 360 * random.uniform(),
                        .elevation = 180 * random.uniform() - 90};
    const View view = camera.framing(points, aspect).view(aspect);
    double farthest = 0;
    for (const Vector3d& point : points) {
      const Eigen::Vector4d seen = view.projection * view.world_to_eye * point.homogeneous();
      REQUIRE(std::abs(seen.z()) < seen.w());
      farthest = std::max(farthest, seen.head<2>().cwiseAbs().maxCoeff() / seen.w());
    }
    CHECK(farthest < 0.9);
    if (size.maxCoeff() < 5 * size.minCoeff()) CHECK(farthest > 0.8);
  }
}

TEST_CASE("The camera has z up, and a drag carries the scene with it") {
  Camera camera{.target = {1, 2, 3}, .distance = 5, .azimuth = 90, .elevation = 0};
  CHECK(camera.view(1).eye().isApprox(Vector3d(1, 7, 3)));
  const auto seen = [&](const Vector3d& point) {
    const View view = camera.view(1);
    return (view.projection * view.world_to_eye * point.homogeneous())
        .hnormalized()
        .head<2>()
        .eval();
  };
  CHECK(seen({1, 2, 4}).y() > 0);
  CHECK(seen({0, 2, 3}).x() > 0);
  camera.pan(0.25, -0.1);
  CHECK(seen({1, 2, 3}).isApprox(Eigen::Vector2d(0.5, -0.2)));
  camera.orbit(0, 500);
  CHECK(camera.elevation == 90);
}

TEST_CASE("The quality falls when frames stay slow, and not for a hitch") {
  QualityGovernor governor;
  for (int frame = 0; frame < 300; ++frame) governor.update(frame % 50 == 0 ? 3 : 1.0 / 30);
  CHECK(governor.preset() == Preset::high);
  for (int frame = 0; frame < 6; ++frame) governor.update(0.1);
  CHECK(governor.preset() == Preset::medium);
  for (int frame = 0; frame < 100; ++frame) governor.update(0.1);
  CHECK(governor.update(1e-3) == Preset::low);
}

TEST_CASE("More tracers make finer smoke of the same opacity, unless a kind says otherwise") {
  Scene scene = load_scene("engine-fire");
  const std::vector<Material> coarse = materials_of(scene);
  CHECK(coarse[1].burns());
  CHECK(coarse[0].colour.maxCoeff() < materials_of(load_scene("jet"))[0].colour.minCoeff() / 3);
  Scene apart = scene;
  apart.tracers[0].position.x() = 30;
  CHECK(materials_of(apart)[0].onset == 0);
  scene.tracers[0].rate *= 8;
  CHECK_THAT(materials_of(scene)[0].cross_section, within(1e-9, coarse[0].cross_section / 8));
  CHECK_THAT(materials_of(scene)[0].disc_radius, within(1e-9, coarse[0].disc_radius / 2));

  scene.kinds[0] = {"smoke", 1, Vector3d(1, 0.4, 0), 0.3, 0.02};
  scene.kinds[1].temperature = 0;
  const std::vector<Material> chosen = materials_of(parse_scene(to_toml(scene)));
  CHECK(chosen[0].colour == Vector3d(1, 0.4, 0));
  CHECK(chosen[0].disc_radius == 0.3);
  CHECK(chosen[0].cross_section == 0.02);
  CHECK(!chosen[1].burns());
}

TEST_CASE("Colours show the speed, Q and age of each tracer") {
  Simulation<double> simulation{
      {.wind = {0, 0, 2},
       .rings = {{.radius = 1, .segments = 256, .core_radius = 0.05, .initial = 1}}}};
  simulation.add_tracers(std::vector<Vector3d>{{0, 0, 0}, {1, 0, 0}});
  const Snapshot<double> first = simulation.snapshot();
  CHECK_THAT(colouring_of(first, ColourBy::speed).values[0],
             within(0.01, 2.5));  // Γ / 2r at the centre.
  const Colouring q = colouring_of(first, ColourBy::q);
  CHECK_THAT(q.values[1], within(0.03, std::pow(2 * std::numbers::pi * 0.05 * 0.05,
                                                -2)));  // The core turns at Γ / 2πd².
  CHECK(q.scale.low == -q.scale.high);
  simulation.step(6);
  CHECK_THAT(colouring_of(simulation.snapshot(), ColourBy::age).values[1], within(1e-6, 0.1));
}

}  // namespace
}  // namespace vortica::test
