// The fast sum where there are enough segments for them to have a tree too. Only the CPU has one.

#include "support/accuracy.hpp"
#include "support/targets.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

constexpr std::array<std::string_view, 10> crowd_families{"column", "tangle",  "mixed", "clumps",
                                                          "bundle", "threads", "sheet", "line",
                                                          "pairs",  "outside"};

/// From x = -0.8 to 0.8.
void add_line(Segments& segments, const Vector3d& through, int count, double core) {
  const auto joint = [&](int i) {
    return Vector3d(1.6 * i / count - 0.8, through.y(), through.z());
  };
  for (int i = 0; i < count; ++i) segments.add(joint(i), joint(i + 1), 1, core);
}

/// Many segments, and points among them, all of which `float` holds exactly.
Cloud make_crowd(std::string_view family, int count, std::size_t points) {
  Dice dice(static_cast<std::uint64_t>(count));
  Cloud cloud;
  Segments& segments = cloud.segments;
  while (std::ssize(segments) < count) {
    const Vector3d at = dice.in_cube();
    if (family == "column" || family == "outside") {
      segments.add(make_ring({.position = {0, 0, at.z()},
                              .direction = Vector3d::UnitZ() + dice.in_cube(0.05),
                              .radius = 0.5 + 0.05 * at.x(),
                              .segments = 100,
                              .core_radius = 0.02}));
    } else if (family == "mixed") {
      const double core = segments.size() % 10 == 0 ? 0 : dice.log_between(1e-3, 0.3);
      segments.add(tangle(dice, 1, dice.log_between(1e-3, 1), core));
    } else if (family == "clumps") {
      const double size = std::pow(0.3, dice.below(6));
      const Vector3d left = size * (at + Vector3d::Ones()) - Vector3d::Constant(0.9);
      segments.add(left, left + 0.05 * size * dice.direction(), size, 0.03 * size);
    } else if (family == "sheet" || family == "line") {
      const Vector3d left(at.x(), family == "line" ? 0 : at.y(), 0);
      segments.add(left, left + Vector3d(0.02, 0, 0), 1 + at.z(), 0.01);
    } else if (family == "bundle") {  // Lines whose joints align, so that they err alike.
      add_line(segments, at / 10, 40, 0.04 + 0.02 * at.x());
    } else if (family == "threads") {  // Few and far apart, so that they agree but are not smooth.
      add_line(segments, 0.7 * at, 200, 0.02 + 0.002 * at.x());
    } else if (family == "pairs") {  // Whose fields nearly cancel.
      const Vector3d edge = 0.05 * dice.direction();
      const Vector3d beside = at + 0.01 * dice.direction();
      segments.add(at, at + edge, 1, 0.03);
      segments.add(beside, beside + edge, -1, 0.03);
    } else {
      segments.add(tangle(dice, 1, 0.05, 0.03));
    }
  }
  for (std::size_t i = 0; i < points; ++i) {
    const Vector3d near = segments.left[dice.below(segments.size())] + dice.in_cube(0.01);
    const Vector3d point = i % 4 == 0 ? near : dice.in_cube();
    cloud.points.push_back(family == "outside" ? point + Vector3d(4, 1, 0) : point);
  }
  round_to_float(cloud);
  return cloud;
}

template <Real T>
void check_crowd(const Cloud& cloud, const auto& exact, double tolerance) {
  CAPTURE(tolerance, sizeof(T));
  Field<T> field(cloud.segments, {.tolerance = tolerance, .backend = BackendChoice::cpu});
  if constexpr (std::same_as<decltype(exact), const std::vector<Vector3d>&>) {
    check_within(errors_of(field.velocity(narrowed<T>(cloud.points)), exact), tolerance);
  } else {
    check_within(errors_of(field.gradient(narrowed<T>(cloud.points)), exact), tolerance);
  }
  CHECK(field.used_fast_sum());
}

TEST_CASE("With a tree over the segments, velocity and gradient keep the tolerance", "[cpu]") {
  const std::string_view family = GENERATE(from_range(crowd_families));
  CAPTURE(family);
  const Cloud cloud = make_crowd(family, 10'400, 1501);
  const auto exact = velocity(cloud.segments, cloud.points, on_cpu);
  const auto exact_gradient = velocity_gradient(cloud.segments, cloud.points, on_cpu);
  for (const double tolerance : {1e-2, 1e-3}) {
    check_crowd<float>(cloud, exact, tolerance);
    check_crowd<float>(cloud, exact_gradient, tolerance);
  }
  check_crowd<double>(cloud, exact, 1e-3);
}

TEST_CASE("The tree over the segments keeps strict tolerances", "[cpu][long]") {
  const std::string_view family = GENERATE("column", "mixed", "bundle", "threads", "pairs");
  CAPTURE(family);
  const Cloud cloud = make_crowd(family, 81'000, 6000);
  const auto exact = velocity(cloud.segments, cloud.points, on_cpu);
  for (const double tolerance : {1e-3, 1e-4}) check_crowd<float>(cloud, exact, tolerance);
  check_crowd<double>(cloud, exact, 1e-5);
  const Cloud fewer = make_crowd(family, 31'000, 3200);
  check_crowd<double>(fewer, velocity_gradient(fewer.segments, fewer.points, on_cpu), 1e-4);
}

TEST_CASE("The tree over the segments works on every instruction set", "[cpu][long]") {
  const Cloud cloud = make_crowd("mixed", 12'000, 2000);
  const auto exact = velocity(cloud.segments, cloud.points, on_cpu);
  on_every_target([&] {
    check_crowd<float>(cloud, exact, 1e-3);
    check_crowd<double>(cloud, exact, 1e-3);
  });
}

TEST_CASE("The tree over the segments gives the same bits on any number of threads", "[cpu]") {
  const Cloud cloud = make_crowd("column", 20'000, 5000);
  const auto on = [&](int threads) {
    return velocity(cloud.segments, cloud.points,
                    {.tolerance = 1e-2, .threads = threads, .backend = BackendChoice::cpu});
  };
  CHECK(on(1) == on(2));
}

TEST_CASE("Segments that all coincide do not break their tree", "[cpu]") {
  Cloud cloud = make_crowd("tangle", 1, 2000);
  for (int i = 0; i < 14; ++i) cloud.segments.add(cloud.segments);
  check_crowd<double>(cloud, velocity(cloud.segments, cloud.points, on_cpu), 1e-3);
}

TEST_CASE("Points that coincide in heaps do not break the division of a leaf", "[cpu]") {
  Cloud cloud = make_crowd("tangle", 12'000, 4000);
  for (std::size_t i = 0; i < cloud.points.size(); ++i) cloud.points[i] = cloud.points[i - i % 100];
  check_crowd<float>(cloud, velocity(cloud.segments, cloud.points, on_cpu), 1e-3);
}

}  // namespace
}  // namespace vortica::test
