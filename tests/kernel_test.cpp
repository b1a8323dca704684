#include <numbers>

#include "support/accuracy.hpp"
#include "support/reference.hpp"
#include "support/targets.hpp"
#include "vortica/vortex/field.hpp"

namespace vortica::test {
namespace {

using std::numbers::pi;

template <Real T>
constexpr double precision = std::same_as<T, float> ? 1e-5 : 1e-11;

Segments one_segment(const Vector3d& left, const Vector3d& right, double circulation, double core) {
  Segments segments;
  segments.add(left, right, circulation, core);
  return segments;
}

template <Real T>
Vector3d velocity_at(const Segments& segments, const Vector3d& point,
                     const FieldOptions& options = {}) {
  return velocity(segments, narrowed<T>({point}), options)[0].template cast<double>();
}

template <Real T>
void check_row(const KernelRow& row, Model model, double share) {
  INFO(row.name);
  const Segments segment = one_segment(Vector3d(row.left.data()), Vector3d(row.right.data()),
                                       row.circulation, row.smoothing);
  const Vector3d expected(row.velocity.data());
  const Vector3d found =
      velocity_at<T>(segment, Vector3d(row.point.data()), {.model = model, .R = row.smoothing});
  CHECK((found - expected).norm() <= share * expected.norm());
}

TEMPLATE_TEST_CASE("The core kernel matches quadrature on every instruction set", "", float,
                   double) {
  on_every_target([] {
    for (const KernelRow& row : core_kernel_rows) {
      check_row<TestType>(row, Model::core, precision<TestType>);
    }
  });
}

TEMPLATE_TEST_CASE("The paper's kernel matches equation 4 on every instruction set", "", float,
                   double) {
  on_every_target([] {
    for (const KernelRow& row : paper_kernel_rows) {
      check_row<TestType>(row, Model::paper, precision<TestType>);
    }
  });
}

TEST_CASE("The scalar form of the formulas, which a device uses, matches quadrature") {
  for (const KernelRow& row : core_kernel_rows) {
    INFO(row.name);
    const auto source = lanes::make_source<double>(Vector3d(row.left.data()),
                                                   Vector3d(row.right.data()), row.circulation,
                                                   row.smoothing * row.smoothing, Vector3d::Zero());
    std::array<double, 3> total{};
    lanes::accumulate<lanes::Kernel::thin_core, lanes::Quantity::velocity>(
        source, lanes::Triple<double>{row.point[0], row.point[1], row.point[2]}, total);
    const Vector3d expected(row.velocity.data());
    CHECK((Vector3d(total.data()) - expected).norm() <= 1e-11 * expected.norm());
  }
}

TEST_CASE("The gradient is the derivative of the velocity") {
  const FieldOptions options =
      GENERATE(FieldOptions{}, FieldOptions{.model = Model::paper, .R = 0.01});
  const double core = GENERATE(0.2, 0.02, 0.0);  // Short, thin and bare segments.
  Dice dice(1);
  const Segments segments = tangle(dice, 20, 0.8, core);
  std::vector<Vector3d> points(37);
  for (Vector3d& point : points) point = dice.in_cube();
  points[0] = 2 * segments.right[0] - segments.left[0];  // On a segment's line, past its end.

  constexpr double h = 1e-6;
  std::vector<Matrix3<double>> expected(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    for (int j = 0; j < 3; ++j) {
      const Vector3d step = h * Vector3d::Unit(j);
      expected[i].col(j) = (velocity_at<double>(segments, points[i] + step, options) -
                            velocity_at<double>(segments, points[i] - step, options)) /
                           (2 * h);
    }
  }
  on_every_target([&] {
    CHECK(errors_of(velocity_gradient(segments, points, options), expected).worst < 1e-7);
    CHECK(errors_of(velocity_gradient(segments, narrowed<float>(points), options), expected).worst <
          2e-4);
  });
}

TEST_CASE("The core kernel has no divergence") {
  const Cloud cloud = make_cloud("mixed", 2, 200);
  for (const Matrix3<double>& gradient : velocity_gradient(cloud.segments, cloud.points)) {
    CHECK(std::abs(gradient.trace()) < 1e-11 * gradient.norm());
  }
}

TEMPLATE_TEST_CASE("Q is positive in a core and negative in the strain around it", "", float,
                   double) {
  // A line's swirl is circulation r / (2 pi (r² + d²)) = r w(r), and Q = w (w + r w').
  constexpr double d = 0.1;
  const Segments line = one_segment({0, 0, -100}, {0, 0, 100}, 1, d);
  for (const double r : {0.0, 0.05, 0.3}) {
    const double w = 1 / (2 * pi * (r * r + d * d));
    const double q = q_criterion(line, narrowed<TestType>({{r, 0, 0}}))[0];
    CHECK_THAT(q, within(1e-4, w * w * (d * d - r * r) / (d * d + r * r)));
  }
}

TEMPLATE_TEST_CASE("Cutting segments up changes nothing", "", float, double) {
  const int pieces = GENERATE(2, 7, 64);
  Dice dice(3);
  const Segments whole = tangle(dice, 10, 1.5, 0.1);
  Segments cut;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    const Vector3d piece = (whole.right[i] - whole.left[i]) / pieces;
    for (int k = 0; k < pieces; ++k) {
      cut.add(whole.left[i] + k * piece, whole.left[i] + (k + 1) * piece, whole.circulation[i],
              0.1);
    }
  }
  const auto points = narrowed<TestType>(make_cloud("even", 3, 500).points);
  CHECK(errors_of(velocity(cut, points), velocity(whole, points)).worst < 2 * precision<TestType>);
  CHECK(errors_of(velocity_gradient(cut, points), velocity_gradient(whole, points)).worst <
        10 * precision<TestType>);
}

TEMPLATE_TEST_CASE("The unit of length changes nothing", "", float, double) {
  const double unit = GENERATE(1e-4, 1e4);
  const Cloud metres = make_cloud("even", 4, 500);
  Cloud other = metres;
  other.segments.add({0, 0, -3}, {0.5, 0, 3}, 1, 0.03);  // A thin one too.
  const auto expected = velocity(other.segments, metres.points);
  for (std::size_t i = 0; i < other.segments.size(); ++i) {
    other.segments.left[i] *= unit;
    other.segments.right[i] *= unit;
    other.segments.core_radius[i] *= unit;
    other.segments.circulation[i] *= unit;  // So that speeds keep their numbers.
  }
  for (Vector3d& point : other.points) point *= unit;
  on_every_target([&] {
    CHECK(errors_of(velocity(other.segments, narrowed<TestType>(other.points)), expected).worst <
          2 * precision<TestType>);
  });
}

TEMPLATE_TEST_CASE("Moving the scene 400 m changes nothing", "", float, double) {
  // The points are on a grid that `float` holds exactly out there. The segments are not.
  Dice dice(5);
  Segments segments = tangle(dice, 100);
  std::vector<Vector3d> points(500);
  for (Vector3d& point : points) point = (1024 * dice.in_cube()).array().round() / 1024;
  const auto expected = velocity(segments, points);
  for (auto* places : {&points, &segments.left, &segments.right}) {
    for (Vector3d& place : *places) place += Vector3d(400, -400, 400);
  }
  CHECK(errors_of(velocity(segments, narrowed<TestType>(points)), expected).worst <
        precision<TestType>);
}

TEMPLATE_TEST_CASE("A bare line induces nothing on itself, whichever way it points", "", float,
                   double) {
  const FieldOptions options =
      GENERATE(FieldOptions{}, FieldOptions{.model = Model::paper, .R = 0});
  on_every_target([&] {
    Dice dice(6);
    for (int trial = 0; trial < 20; ++trial) {
      const Vector3d left = dice.in_cube(3);
      const Vector3d right = dice.in_cube(3);
      const Segments line = one_segment(left, right, 1, 0);
      for (const double along : {0.0, 0.3, 0.5, 1.0}) {
        const auto point = narrowed<TestType>({left + along * (right - left)});
        CHECK(velocity(line, point, options)[0].norm() == 0);
        CHECK(velocity_gradient(line, point, options)[0].allFinite());
      }
      CHECK(velocity_at<TestType>(line, 2 * right - left, options).norm() < precision<TestType>);
    }
  });
}

TEST_CASE("A field that overflows float is an error, not NaN") {
  const Segments speck = make_ring({.radius = 1e-8, .core_radius = 1e-10});
  CHECK_THAT(message_of<RunError>([&] { q_criterion(speck, narrowed<float>(speck.left)); }),
             says("use double"));
  CHECK(q_criterion(speck, speck.left)[0] > 0);
}

TEST_CASE("Empty input gives empty or still output", "[backend]") {
  CHECK(velocity(make_ring({}), std::vector<Vector3f>{}).empty());
  CHECK(velocity_at<float>({}, {1, 2, 3}, {.tolerance = 1e-3}).isZero(0));
}

TEST_CASE("Bad arguments are refused by name") {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const auto refusal = [](const Segments& segments, const Vector3d& point,
                          const FieldOptions& options) {
    return message_of<SettingError>([&] {
      velocity(segments, std::vector{Vector3d(0, 0, 0), point}, options);
    });
  };
  const Segments ring = make_ring({});
  const Vector3d point(1, 2, 3);
  Segments uneven = ring;
  uneven.circulation.pop_back();
  CHECK_THAT(refusal(uneven, point, {}), says("circulation has 9 values"));
  CHECK_THAT(refusal(one_segment(point, point, 1, -1), point, {}),
             says("core_radius[0] is -1; it must be at least 0"));
  CHECK_THAT(refusal(one_segment(point, {0, nan, 0}, 1, 1), point, {}),
             says("right[0] is [0, nan, 0]"));
  CHECK_THAT(refusal(ring, {nan, 0, 0}, {}), says("points[1] is [nan, 0, 0]"));
  CHECK_THAT(refusal(ring, point, {.tolerance = -1}), says("tolerance is -1"));
  CHECK_THAT(refusal(ring, point, {.threads = -2}), says("threads is -2"));
}

}  // namespace
}  // namespace vortica::test
