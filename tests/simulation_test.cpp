#include <oneapi/tbb/global_control.h>

#include <thread>

#include "support/catch.hpp"
#include "support/clouds.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

/// Every byte of every channel.
template <Real T>
std::string bytes_of(const Simulation<T>& simulation) {
  std::string bytes;
  const auto add = [&](std::string_view, const auto& values) {
    bytes.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0]));
  };
  LiveSegments::for_each_channel(simulation.segments(), add);
  Tracers<T>::for_each_channel(simulation.tracers(), add);
  return bytes;
}

/// Large enough for every stage to take the fast sum and to be shared among threads.
Scene busy_scene() {
  Scene scene = load_scene("container-fire");
  for (RingEmitter& emitter : scene.rings)
    emitter = {.position = emitter.position,
               .radius = 1.2,
               .circulation = 0.05,
               .tilt = 1,
               .rate = 60,
               .initial = 80};
  for (TracerEmitter& emitter : scene.tracers) {
    emitter.initial = 5000;
    emitter.lifetime = 0.1;
  }
  return scene;
}

TEMPLATE_TEST_CASE("One, two and five threads give the same bits", "", float, double) {
  const tbb::global_control allow(tbb::global_control::max_allowed_parallelism, 5);
  Scene scene = busy_scene();
  scene.tolerance = GENERATE(1e-2, 0.0);
  const auto run = [&](int threads) {
    Simulation<TestType> simulation(scene, {.threads = threads});
    REQUIRE(simulation.threads() == threads);
    simulation.step(scene.tolerance > 0 ? 8 : 1);
    return bytes_of(simulation);
  };
  const std::string one = run(1);
  CHECK((run(2) == one));
  CHECK((run(5) == one));
}

TEST_CASE("Two simulations run side by side without touching each other") {
  const auto run = [] {
    Simulation simulation(busy_scene());
    simulation.step(4);
    return bytes_of(simulation);
  };
  std::string other;
  std::thread thread([&] { other = run(); });
  const std::string own = run();
  thread.join();
  CHECK((own == other));
}

TEST_CASE("Elements keep their ids and data while others die around them", "[backend]") {
  Simulation<double> simulation({.wind = {1, 0, 0}});
  Dice dice(1);
  struct Life {
    Vector3d start;
    int birth;
    int death;
  };
  std::vector<Life> lives;
  for (int step = 0; step < 60; ++step) {
    for (int i = 0; i < 5; ++i) {
      const int steps = 1 + static_cast<int>(dice.below(30));
      lives.push_back({dice.in_cube(), step, step + steps});
      simulation.add_tracers(std::vector{lives.back().start},
                             lives.size() % 3 == 0 ? "flame" : "smoke", steps / 60.0);
      Segments idle;
      idle.add(lives.back().start, Vector3d::Zero(), 0, 0.1);
      simulation.add_segments(idle, steps / 60.0);
    }
    simulation.step();

    std::vector<std::uint64_t> alive;
    for (std::uint64_t id = 0; id < lives.size(); ++id) {
      if (lives[id].death > step + 1) alive.push_back(id);
    }
    REQUIRE(simulation.tracers().id == alive);
    REQUIRE(simulation.segments().id == alive);
    for (std::size_t i = 0; i < alive.size(); ++i) {
      const Life& life = lives[alive[i]];
      const double age = (step + 1 - life.birth) / 60.0;
      REQUIRE_THAT(simulation.time() - simulation.tracers().birth[i], WithinAbs(age, 1e-12));
      REQUIRE((simulation.tracers().position[i] - life.start - Vector3d(age, 0, 0)).norm() < 1e-12);
      REQUIRE((simulation.segments().left[i] - life.start - Vector3d(age, 0, 0)).norm() < 1e-12);
      REQUIRE(simulation.tracers().kind[i] == (alive[i] % 3 == 2 ? 1 : 0));
    }
  }
}

TEST_CASE("Each kind moves in its own field, however the kinds are interleaved", "[backend]") {
  const Scene scene{.kinds = {{"smoke", 1}, {"flame", 0.5}, {"haze", 3}}};
  Dice dice(2);
  Simulation<double> mixed(scene);
  mixed.add_segments(make_ring({}));
  std::vector<Vector3d> expected;
  for (int run = 0; run < 40; ++run) {
    const TracerKind& kind = scene.kinds[dice.below(3)];
    std::vector<Vector3d> points(1 + dice.below(40));
    for (Vector3d& point : points) point = dice.in_cube();
    mixed.add_tracers(points, kind.name);

    Simulation<double> alone;
    alone.add_segments(make_ring({.core_radius = 0.125 * kind.core_scale}));
    alone.add_tracers(points);
    alone.step();
    expected.insert(expected.end(), alone.tracers().position.begin(),
                    alone.tracers().position.end());
  }
  mixed.step();
  CHECK((mixed.tracers().position == expected));
}

TEST_CASE("Advancing by uneven frames takes whole steps and loses no time") {
  Simulation simulation;
  CHECK(simulation.advance(0.01) == 0);
  CHECK(simulation.advance(0.01) == 1);
  CHECK(simulation.advance(0.98) == 59);
  for (int frame = 0; frame < 1000; ++frame) REQUIRE(simulation.advance(1.0 / 60) == 1);
  CHECK_THAT(simulation.time(), within(1e-12, 1 + 1000.0 / 60));
}

TEST_CASE("A snapshot is left alone by later steps") {
  Simulation simulation(load_scene("jet"));
  simulation.step(5);
  const Snapshot<float> snapshot = simulation.snapshot();
  const Vector3f first = simulation.tracers().position[0];
  simulation.step(5);
  CHECK(snapshot.tracers.size() == 1000);
  CHECK(snapshot.tracers.position[0] == first);
  CHECK(simulation.tracers().position[0] != first);
}

TEST_CASE("A simulation can be fed its own elements") {
  Simulation simulation({.rings = {{.initial = 1}}, .tracers = {{.initial = 100}}});
  simulation.add_segments(simulation.segments());
  simulation.add_tracers(simulation.tracers().position);
  REQUIRE(simulation.segments().size() == 20);
  CHECK(simulation.segments().right[19] == simulation.segments().right[9]);
  CHECK(simulation.tracers().position.at(199) == simulation.tracers().position[99]);
}

TEST_CASE("Queries use the scene's model, and add the wind") {
  const Vector3d wind(1, 2, 3);
  Simulation<double> simulation({.model = Model::paper, .R = 0.001, .rings = {{.initial = 1}}});
  simulation.set_wind(wind);
  const std::vector centre{Vector3d(0, 0, 0)};
  const FieldOptions paper{.model = Model::paper, .R = 0.001};
  CHECK(simulation.velocity(centre)[0] == wind + velocity(simulation.segments(), centre, paper)[0]);
  CHECK(simulation.q_criterion(centre) == q_criterion(simulation.segments(), centre, paper));
}

TEST_CASE("Refused input changes nothing") {
  Simulation simulation({.max_segments = 15, .max_tracers = 5, .rings = {{.initial = 1}}});
  const std::string before = bytes_of(simulation);
  const std::vector<Vector3f> six(6, Vector3f::Zero());
  const std::vector<Vector3f> one(1, Vector3f::Zero());
  const float infinity = std::numeric_limits<float>::infinity();
  CHECK_THAT(message_of<InputError>([&] { simulation.add_tracers(six); }),
             says("max_tracers is 5"));
  CHECK_THAT(message_of<InputError>([&] { simulation.add_segments(make_ring({})); }),
             says("max_segments is 15"));
  CHECK_THAT(message_of<InputError>([&] { simulation.add_tracers(one, "soot"); }),
             says("one of smoke, flame"));
  CHECK_THAT(message_of<InputError>([&] { simulation.add_tracers(one, "smoke", 0); }),
             says("lifetime is 0"));
  CHECK_THAT(message_of<InputError>(
                 [&] { simulation.add_tracers(std::vector{Vector3f(infinity, 0, 0)}); }),
             says("points[0]"));
  CHECK_THAT(message_of<InputError>([&] { simulation.add_emitter(RingEmitter{.radius = -1}); }),
             says("radius is -1"));
  CHECK_THAT(message_of<InputError>([&] { simulation.advance(-1); }), says("seconds is -1"));
  CHECK_THAT(message_of<InputError>([&] { simulation.step(-1); }), says("count is -1"));
  CHECK_THAT(message_of<InputError>([] { Simulation({.dt = 0}); }), says("dt is 0"));
  CHECK((bytes_of(simulation) == before));
  CHECK(simulation.emitters().size() == 1);
}

TEST_CASE("A run stops before it passes a limit, and can go on once throttled") {
  Simulation simulation({.max_tracers = 25});
  const EmitterId id = simulation.add_emitter(TracerEmitter{.rate = 600});
  CHECK_THAT(message_of<RunError>([&] { simulation.step(10); }),
             says("step 3: 30 tracers would be alive"));
  simulation.throttle_emitter(id, 0.5);
  CHECK(simulation.step().tracers == 25);
}

TEST_CASE("A blow-up stops the run with the step, the element and a remedy", "[backend]") {
  Simulation segments({.dt = 1, .wind = {6e8, 0, 0}, .rings = {{.initial = 1}}});
  const std::string message = message_of<RunError>([&] { segments.step(5); });
  CHECK_THAT(message, says("step 2: segment 0 is no longer finite") && says("try a smaller dt"));
  CHECK(message_of<RunError>([&] { segments.step(); }) == message);

  Simulation tracers({.dt = 1, .wind = {6e8, 0, 0}, .tracers = {{.initial = GENERATE(1, 96)}}});
  CHECK_THAT(message_of<RunError>([&] { tracers.step(5); }),
             says("step 2: tracer 0 is no longer finite"));

  Simulation thin({.rings = {{.core_radius = 1e-5, .initial = 1}}});
  CHECK_THAT(message_of<RunError>([&] { thin.step(); }),
             says("sub-steps") && says("larger core radius"));
}

}  // namespace
}  // namespace vortica::test
