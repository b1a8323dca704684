#include "support/accuracy.hpp"
#include "support/targets.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

/// Enough for the fast sum to be chosen at every tolerance.
constexpr std::size_t point_count = 17'001;

/// Whether the fast sum is taken depends on rounding where the field cancels or is constant.
bool must_be_fast(std::string_view family) {
  return family != "distant" && family != "cancelling" && family != "collinear" &&
         family != "coincident";
}

template <Real T>
void check_velocity(const Cloud& cloud, const std::vector<Vector3d>& exact,
                    const std::vector<double>& rounding, const FieldOptions& options,
                    bool expect_fast) {
  CAPTURE(options.tolerance, sizeof(T));
  Field<T> field(cloud.segments, options);
  check_within(errors_of(field.velocity(narrowed<T>(cloud.points)), exact, rounding),
               options.tolerance);
  if (expect_fast) CHECK(field.used_fast_sum());
}

TEST_CASE("The fast sum keeps its tolerance") {
  const std::string_view family = GENERATE(from_range(cloud_families));
  const std::uint64_t seed = GENERATE(1, 2, 3, 4);
  CAPTURE(family, seed);
  const Cloud cloud = make_cloud(family, seed, point_count);
  const auto exact = velocity(cloud.segments, cloud.points, on_cpu);
  const auto rounding = rounding_scale(cloud);
  for (const double tolerance : {1e-2, 1e-3, 1e-4, 1e-5}) {
    const bool fast = tolerance > 1e-5 || must_be_fast(family);
    check_velocity<float>(cloud, exact, rounding, {.tolerance = tolerance}, fast);
    check_velocity<double>(cloud, exact, rounding, {.tolerance = tolerance}, fast);
  }
}

TEST_CASE("Errors do not pile up along the axis of nested rings") {
  const std::uint64_t seed = GENERATE(22, 25, 45, 137, 193, 277, 343);
  CAPTURE(seed);
  const Cloud cloud = make_cloud("nested", seed, point_count);
  const auto exact = velocity(cloud.segments, cloud.points, on_cpu);
  for (const double tolerance : {1e-2, 5e-3, 2e-3}) {
    check_velocity<float>(cloud, exact, {}, {.tolerance = tolerance}, true);
  }
}

TEST_CASE("The fast sum keeps its tolerance on the gradient") {
  const std::string_view family = GENERATE(from_range(cloud_families));
  CAPTURE(family);
  const Cloud cloud = make_cloud(family, 5, point_count);
  const auto exact = velocity_gradient(cloud.segments, cloud.points, on_cpu);
  const auto rounding = rounding_scale(cloud, 1.5);
  for (const double tolerance : {1e-2, 1e-3, 1e-5}) {
    CAPTURE(tolerance);
    const FieldOptions options{.tolerance = tolerance};
    check_within(
        errors_of(velocity_gradient(cloud.segments, narrowed<float>(cloud.points), options), exact,
                  rounding),
        tolerance);
    check_within(
        errors_of(velocity_gradient(cloud.segments, cloud.points, options), exact, rounding),
        tolerance);
  }
}

TEST_CASE("The fast sum keeps its tolerance in the paper's model") {
  const std::string_view family = GENERATE(from_range(cloud_families));
  const double r = GENERATE(10.0, 1e-2, 1e-5);
  CAPTURE(family, r);
  const Cloud cloud = make_cloud(family, 6, point_count / 2);
  const FieldOptions exact{.model = Model::paper, .R = r, .backend = BackendChoice::cpu};
  const FieldOptions fast{.model = Model::paper, .R = r, .tolerance = 1e-2};
  check_velocity<float>(cloud, velocity(cloud.segments, cloud.points, exact), {}, fast, true);
  check_within(errors_of(velocity_gradient(cloud.segments, cloud.points, fast),
                         velocity_gradient(cloud.segments, cloud.points, exact)),
               fast.tolerance);
}

TEST_CASE("The fast sum keeps its tolerance on every instruction set") {
  const Cloud cloud = make_cloud("mixed", 7, point_count);
  const auto exact = velocity(cloud.segments, cloud.points, on_cpu);
  const auto rounding = rounding_scale(cloud);
  on_every_target([&] {
    for (const double tolerance : {1e-2, 1e-4, 1e-5}) {
      check_velocity<float>(cloud, exact, rounding, {.tolerance = tolerance}, true);
      check_velocity<double>(cloud, exact, rounding, {.tolerance = tolerance}, true);
    }
  });
}

TEST_CASE("The fast sum works at any unit of length") {
  const double unit = GENERATE(1e-4, 1e4);
  Cloud cloud = make_cloud("flat", 8, point_count);
  for (auto* places : {&cloud.points, &cloud.segments.left, &cloud.segments.right}) {
    for (Vector3d& place : *places) place *= unit;
  }
  for (double& core : cloud.segments.core_radius) core *= unit;
  check_velocity<float>(cloud, velocity(cloud.segments, cloud.points, on_cpu), {},
                        {.tolerance = 1e-3}, true);
}

TEST_CASE("Points whose spacing shrinks without end do not break the tree") {
  Cloud cloud = make_cloud("even", 9, point_count);
  for (std::size_t i = 0; i < cloud.points.size(); ++i) cloud.points[i] *= std::pow(0.5, i % 200);
  cloud.segments.add({0, 0, 1e-30}, {1, 0, 0}, 1e-3, 1e-3);
  const auto exact = velocity(cloud.segments, cloud.points, on_cpu);
  check_velocity<float>(cloud, exact, rounding_scale(cloud), {.tolerance = 1e-2}, true);
  check_velocity<double>(cloud, exact, {}, {.tolerance = 1e-2}, true);
}

TEST_CASE("Rings that cancel exactly give rounding at most") {
  Cloud cloud = make_cloud("even", 10, point_count);
  Segments opposite = cloud.segments;
  for (double& circulation : opposite.circulation) circulation = -circulation;
  cloud.segments.add(opposite);
  const auto found = velocity(cloud.segments, narrowed<float>(cloud.points), {.tolerance = 1e-2});
  const auto rounding = rounding_scale(cloud);
  double worst = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    worst = std::max(worst, found[i].norm() / rounding[i]);
  }
  CHECK(worst <= std::numeric_limits<float>::epsilon());
}

TEST_CASE("The exact sum is taken where it is quicker, and when no tolerance is given") {
  const Cloud cloud = make_cloud("even", 11, point_count);
  const auto takes_fast_sum = [](const Segments& segments, std::span<const Vector3d> points,
                                 double tolerance) {
    Field<double> field(segments, {.tolerance = tolerance});
    field.velocity(points);
    return field.used_fast_sum();
  };
  CHECK(takes_fast_sum(cloud.segments, cloud.points, 1e-2));
  CHECK_FALSE(takes_fast_sum(cloud.segments, cloud.points, 0));
  CHECK_FALSE(takes_fast_sum(make_ring({}), cloud.points, 1e-2));
  CHECK_FALSE(takes_fast_sum(cloud.segments, std::span(cloud.points).first(100), 1e-2));
}

TEST_CASE("A fast RK3 step keeps the tolerance, even when it carries tracers out of their boxes") {
  const double dt = GENERATE(1.0 / 60, 0.1);
  const double tolerance = GENERATE(1e-2, 1e-3, 1e-4);
  const std::string kind = GENERATE("smoke", "flame");
  CAPTURE(dt, tolerance, kind);
  const Cloud cloud = make_cloud("even", 12, point_count);
  const auto displacements = [&](double allowed, BackendChoice backend) {
    Simulation<double> simulation({.dt = dt, .tolerance = allowed}, {.backend = backend});
    simulation.add_segments(cloud.segments);
    simulation.add_tracers(cloud.points, kind);
    simulation.step();
    std::vector<Vector3d> moved = simulation.tracers().position;
    for (std::size_t i = 0; i < moved.size(); ++i) moved[i] -= cloud.points[i];
    return moved;
  };
  const Errors errors = errors_of(displacements(tolerance, BackendChoice::automatic),
                                  displacements(0, BackendChoice::cpu));
  CHECK(errors.l2 > 1e-10);
  check_within(errors, tolerance);
}

}  // namespace
}  // namespace vortica::test
