// The back end that VORTICA_BACKEND names, beside the CPU's exact sum in `double`.
//
// The tag [backend], here and elsewhere, marks the tests that the sanitizers run on a GPU's code.

#include <sstream>

#include "support/accuracy.hpp"
#include "support/catch.hpp"
#include "vortica/core/gpu_memory.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

constexpr SimulationOptions on_the_cpu{.backend = BackendChoice::cpu};

template <Real T>
Simulation<T> through_checkpoint(const Simulation<T>& simulation,
                                 const SimulationOptions& options) {
  std::ostringstream stream;
  write_checkpoint(stream, {simulation.state()});
  return Simulation<T>::resume(std::get<State<T>>(parse_checkpoint(stream.str()).state), options);
}

template <Real T>
Simulation<double> exact_twin(const Simulation<T>& simulation) {
  State<T> state = simulation.state();
  State<double> twin{state.ledger, state.segments, {}, state.history};
  twin.ledger.scene.tolerance = 0;
  zip_channels(state.tracers, twin.tracers, [](const auto& from, auto& to) { to = from; });
  twin.tracers.position.resize(state.tracers.size());
  twin.tracers.remainder.resize(state.tracers.size());
  for (std::size_t i = 0; i < state.tracers.size(); ++i) {
    twin.tracers.position[i] = state.tracers.position[i].template cast<double>();
    twin.tracers.remainder[i] = state.tracers.remainder[i].template cast<double>();
  }
  return Simulation<double>::resume(twin, on_the_cpu);
}

/// How far the elements that were there `before`, and pass `test`, have moved beyond the wind.
template <class Table, class Place, class Test>
std::vector<Vector3d> moves(const Table& before, const auto& after, const Vector3d& drift,
                            const Place& place, const Test& test) {
  std::vector<Vector3d> moved;
  for (std::size_t i = 0, j = 0; i < before.size() && j < after.size(); ++i) {
    if (before.id[i] != after.id[j]) continue;
    if (test(i)) moved.emplace_back(place(after, j) - place(before, i) - drift);
    ++j;
  }
  return moved;
}

template <Real T>
void check_next_step(Simulation<T>& simulation) {
  const Scene& scene = simulation.scene();
  const Snapshot<T> before = simulation.snapshot();
  Simulation<double> exact = exact_twin(simulation);
  CHECK(simulation.step().substeps == exact.step().substeps);
  const LiveSegments& segments = simulation.segments();
  const Tracers<T>& tracers = simulation.tracers();
  REQUIRE((segments.id == exact.segments().id && tracers.id == exact.tracers().id));
  CHECK((segments.birth == exact.segments().birth && segments.expiry == exact.segments().expiry));
  CHECK((tracers.birth == exact.tracers().birth && tracers.expiry == exact.tracers().expiry));
  CHECK((tracers.kind == exact.tracers().kind &&
         segments.core_radius == exact.segments().core_radius));

  const auto check_moves = [&](const auto& start, const auto& found, const auto& expected,
                               const auto& place, const auto& test) {
    const Vector3d drift = scene.dt * scene.wind;
    const std::vector<Vector3d> truth = moves(start, expected, drift, place, test);
    if (truth.empty()) return;
    const Errors errors = errors_of(moves(start, found, drift, place, test), truth);
    const double allowed = scene.tolerance + 100 * std::numeric_limits<T>::epsilon();
    CHECK(errors.l2 <= allowed);
    CHECK(errors.worst <= 10 * allowed);
  };
  const auto any = [](std::size_t /*i*/) { return true; };
  check_moves(
      before.segments, segments, exact.segments(),
      [](const Segments& table, std::size_t i) { return table.left[i]; }, any);
  check_moves(
      before.segments, segments, exact.segments(),
      [](const Segments& table, std::size_t i) { return table.right[i]; }, any);
  const auto position = [](const auto& table, std::size_t i) -> Vector3d {
    return table.position[i].template cast<double>() + table.remainder[i].template cast<double>();
  };
  for (std::size_t kind = 0; kind < scene.kinds.size(); ++kind) {
    check_moves(before.tracers, tracers, exact.tracers(), position,
                [&](std::size_t i) { return before.tracers.kind[i] == kind; });
  }
}

TEMPLATE_TEST_CASE("Every bundled scene steps as the exact sum says, to and from the CPU",
                   "[backend][heavy]", float, double) {
  for (const BundledScene& bundled : bundled_scenes()) {
    if (bundled.name.starts_with("grid-")) continue;
    INFO(bundled.name);
    Scene scene = parse_scene(bundled.toml);
    for (TracerEmitter& emitter : scene.tracers) {
      emitter.rate /= 5;
      emitter.initial /= 5;
    }
    for (Fire& fire : scene.fires) fire.smoke_tracers = fire.flame_tracers = 10'000;
    Simulation<TestType> first(scene, on_the_cpu);
    first.step(69);
    Simulation<TestType> second = through_checkpoint(first, {});
    check_next_step(second);
    check_next_step(second);
    Simulation<TestType> third = through_checkpoint(second, on_the_cpu);
    check_next_step(third);
  }
}

TEST_CASE("The largest scene steps as the exact sum says in its steady state", "[backend][long]") {
  Simulation<float> settled(load_scene("container-fire-large"), on_the_cpu);
  settled.step(504);
  Simulation<float> simulation = through_checkpoint(settled, {});
  check_next_step(simulation);
}

TEMPLATE_TEST_CASE("Every integrator moves a tangle as the exact sum says", "[backend]", float,
                   double) {
  const Integrator integrator =
      GENERATE(Integrator::adams_bashforth, Integrator::euler, Integrator::rk3);
  CAPTURE(name_of(integrator));
  Simulation<TestType> simulation({.wind = {1, 0, 0},
                                   .stretch_limit = 1,
                                   .integrator = integrator,
                                   .viscosity = 1e-3,
                                   .tolerance = 0});
  Dice dice(1);
  simulation.add_segments(tangle(dice, 70));
  simulation.add_segments(make_ring({}), 2.0 / 60);
  simulation.add_tracers(narrowed<TestType>(make_cloud("even", 1, 333).points));
  for (int step = 0; step < 4; ++step) check_next_step(simulation);
}

TEST_CASE("A long step keeps the tolerance with each order of polynomial", "[backend]") {
  Simulation<double> simulation({.dt = 0.1, .tolerance = GENERATE(1e-2, 1e-4, 1e-5)});
  Dice dice(5);
  simulation.add_segments(tangle(dice, 150, 0.3, 0.2));
  simulation.add_tracers(make_cloud("even", 5, 4501).points);
  check_next_step(simulation);
}

TEST_CASE("The ends of many segments take the fast sum, and their joints stay closed",
          "[backend][heavy]") {
  Simulation<float> simulation({.tolerance = 1e-2});
  Dice dice(2);
  for (int ring = 0; ring < 250; ++ring) {
    simulation.add_segments(make_ring({.position = dice.in_cube(4),
                                       .direction = dice.direction(),
                                       .segments = 20,
                                       .circulation = 0.2}));
  }
  check_next_step(simulation);
  const LiveSegments& segments = simulation.segments();
  std::size_t closed = 0;
  for (std::size_t i = 0; i < segments.size(); ++i)
    closed += static_cast<std::size_t>(joined_to(segments, segments, i) != i);
  CHECK(closed == std::size_t{250} * 20);
}

TEMPLATE_TEST_CASE("Every quantity is summed exactly, for any counts", "[backend]", float, double) {
  const auto [segment_count, point_count] =
      GENERATE(table<std::size_t, std::size_t>({{1, 1}, {31, 2}, {32, 3}, {33, 517}, {300, 130}}));
  CAPTURE(segment_count, point_count);
  const Cloud cloud = make_cloud("mixed", 3, point_count);
  Segments segments = cloud.segments;
  Segments::for_each_channel(
      segments, [count = segment_count](std::string_view, auto& values) { values.resize(count); });
  Field<TestType> field(segments);
  Field<double> exact(segments, on_cpu);
  const auto points = narrowed<TestType>(cloud.points);
  const double rounding = 2000 * std::numeric_limits<TestType>::epsilon();
  CHECK(errors_of(field.velocity(points), exact.velocity(cloud.points)).l2 < rounding);
  CHECK(errors_of(field.gradient(points), exact.gradient(cloud.points)).l2 < rounding);
  CHECK(errors_of(field.potential(points), exact.potential(cloud.points)).l2 < rounding);
}

TEST_CASE("The fast sum keeps its tolerance on the potential", "[backend]") {
  const Cloud cloud = make_cloud("even", 4, 5000);
  Field<double> field(cloud.segments, {.tolerance = 1e-3});
  const Errors errors = errors_of(field.potential(cloud.points),
                                  Field<double>(cloud.segments, on_cpu).potential(cloud.points));
  CHECK(errors.l2 <= 1e-3);
  CHECK(errors.worst <= 1e-2);
}

TEST_CASE("Emitters make what they make on the CPU", "[backend]") {
  const Vector3d direction = GENERATE(Vector3d(1, 2, 3), Vector3d(0, 0, -1));
  Scene scene{.rings = {{.direction = direction, .segments = 7, .tilt = 0.4, .initial = 5}}};
  for (const Shape shape : {Shape::disc, Shape::box, Shape::sphere, Shape::mesh}) {
    scene.tracers.push_back({.shape = shape,
                             .direction = direction,
                             .vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 3}},
                             .triangles = {{0, 1, 2}, {0, 1, 3}},
                             .initial = 100});
  }
  const Simulation<double> found(scene);
  const Simulation<double> expected(scene, on_the_cpu);
  CHECK(errors_of(found.segments().left, expected.segments().left).worst < 1e-14);
  CHECK(errors_of(found.segments().right, expected.segments().right).worst < 1e-14);
  CHECK(errors_of(found.tracers().position, expected.tracers().position).worst < 1e-14);
}

TEST_CASE("The device view holds the elements", "[backend]") {
  Simulation simulation(load_scene("engine-fire"));
  simulation.step(3);
  const DeviceView<float> view = simulation.device_view();
  CHECK(view.gpu.has_value() == (simulation.backend() == "cuda"));
  const auto compare = [&]<class Value>(std::span<const Value> seen,
                                        const std::vector<Value>& values) {
    std::vector<std::byte> bytes(seen.size_bytes());
    if (view.gpu) {
      copy_from_gpu(*view.gpu, copy_within_gpu(*view.gpu, std::as_bytes(seen)).get(), bytes);
    } else {
      std::ranges::copy(std::as_bytes(seen), bytes.begin());
    }
    CHECK(!bytes.empty());
    CHECK(std::ranges::equal(bytes, std::as_bytes(std::span(values))));
  };
  zip_channels(view.segments, simulation.segments(), compare);
  zip_channels(view.tracers, simulation.tracers(), compare);
}

}  // namespace
}  // namespace vortica::test
