#include <cstring>
#include <sstream>

#include "support/catch.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

std::string bytes_of(const Checkpoint& checkpoint) {
  std::ostringstream stream;
  write_checkpoint(stream, checkpoint);
  return stream.str();
}

template <Real T>
Simulation<T> through_checkpoint(const Simulation<T>& simulation, int threads) {
  Checkpoint checkpoint = parse_checkpoint(bytes_of({simulation.state()}));
  return Simulation<T>::resume(std::get<State<T>>(std::move(checkpoint.state)), {threads});
}

/// Compares the elements themselves, because a checkpoint could leave something out of both.
template <class Table>
std::string bits_of(const Table& table) {
  std::string bits;
  Table::for_each_channel(table, [&](std::string_view, const auto& values) {
    bits.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(values[0]));
  });
  return bits;
}

template <Real T>
bool same_bits(const Simulation<T>& a, const Simulation<T>& b) {
  return a.time() == b.time() && a.emitters() == b.emitters() &&
         bits_of(a.segments()) == bits_of(b.segments()) &&
         bits_of(a.tracers()) == bits_of(b.tracers());
}

TEMPLATE_TEST_CASE("Every bundled scene resumes with the bits of an unbroken run", "", float,
                   double) {
  for (const BundledScene& bundled : bundled_scenes()) {
    if (bundled.name.starts_with("grid-")) continue;
    INFO(bundled.name);
    Scene scene = parse_scene(bundled.toml);
    for (TracerEmitter& emitter : scene.tracers) {
      emitter.rate /= 20;
      emitter.initial /= 20;
    }
    for (Fire& fire : scene.fires) fire.smoke_tracers = fire.flame_tracers = 3000;
    Simulation<TestType> unbroken(scene);
    unbroken.step(13);
    Simulation<TestType> resumed = through_checkpoint(unbroken, 1);
    unbroken.step(11);
    resumed.step(11);
    CHECK(same_bits(unbroken, resumed));
  }
}

TEST_CASE("A checkpoint keeps what a host has changed, and the sub-steps' history") {
  const TracerEmitter mesh{.shape = Shape::mesh,
                           .vertices = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 3}},
                           .triangles = {{0, 1, 2}, {0, 1, 3}},
                           .kind = "flame",
                           .rate = 77,
                           .lifetime = 0.2};
  Simulation unbroken{{.seed = ~std::uint64_t{0},
                       .viscosity = 1e-4,
                       .rings = {{.core_radius = 0.03, .tilt = 0.2, .rate = 7, .initial = 1}},
                       .tracers = {{.rate = 100}}}};
  const std::vector<EmitterId> first = unbroken.emitters();
  unbroken.add_emitter(mesh);
  unbroken.advance(0.31);
  REQUIRE(unbroken.step().substeps > 1);
  unbroken.move_emitter(first[0], {0.1, 0, 0}, Vector3d(0, 1, 1));
  unbroken.throttle_emitter(first[0], 1.7);
  unbroken.remove_emitter(first[1]);
  unbroken.set_wind({1, 2, 0});

  Simulation resumed = through_checkpoint(unbroken, 0);
  for (Simulation<float>* simulation : {&unbroken, &resumed}) {
    simulation->add_emitter(mesh);
    simulation->advance(0.41);
  }
  CHECK(resumed.step_count() == 44);  // The two remainders add up to a step.
  CHECK(same_bits(unbroken, resumed));
}

TEST_CASE("Every cut and every changed byte of a checkpoint is refused by name") {
  Simulation simulation{{.rings = {{.segments = 3, .initial = 1}}, .tracers = {{.initial = 2}}}};
  const std::string whole = bytes_of({simulation.state()});
  const auto refused = [](const std::string& bytes) {
    return message_of<InputError>([&] { parse_checkpoint(bytes, "run.vortica"); })
        .starts_with("run.vortica: ");
  };
  std::size_t refusals = 0;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    std::string damaged = whole;
    damaged[i] = static_cast<char>(damaged[i] ^ (1 << (i % 8)));
    refusals += static_cast<std::size_t>(refused(damaged) && refused(whole.substr(0, i)));
  }
  CHECK(refusals == whole.size());
  CHECK(refused(whole + "\n"));
  CHECK(!refused(whole));
}

TEST_CASE("A state that could not have come from a run is refused") {
  const Simulation simulation{{.rings = {{.initial = 1}}, .tracers = {{.initial = 5}}}};
  const auto problem = [&](const auto& spoil) {
    State<float> state = simulation.state();
    spoil(state);
    return message_of<InputError>([&] { parse_checkpoint(bytes_of({state})); });
  };
  CHECK_THAT(problem([](auto& state) { state.tracers.kind[3] = 2; }), says("kind[3] is 2"));
  CHECK_THAT(problem([](auto& state) { state.tracers.expiry.pop_back(); }), says("expiry has 4"));
  CHECK_THAT(problem([](auto& state) { state.segments.remembered.clear(); }), says("remembered"));
  CHECK_THAT(problem([](auto& state) { state.ledger.scene.dt = 0; }), says("dt is 0"));
  CHECK_THAT(problem([](auto& state) {
               state.ledger.ring_emissions.begin()->second.settings.segments = 0;
             }),
             says("segments is 0"));
}

TEST_CASE("A file resumes in its own precision, and outlasts a run that blows up") {
  const auto path = std::filesystem::path("checkpoint-test.vortica");
  Simulation<double> simulation{{.rings = {{.initial = 1}}}};
  simulation.step(3);
  save_simulation(path, simulation);
  CHECK_THAT(message_of<InputError>([&] { load_simulation<float>(path); }), says("<double>"));

  simulation.add_segments(make_ring({.core_radius = 1e-6}));
  CHECK_THROWS_AS(simulation.step(), RunError);
  CHECK_THAT(message_of<RunError>([&] { save_simulation(path, simulation); }), says("step 4"));
  CHECK(load_simulation<double>(path).step_count() == 3);
  std::filesystem::remove(path);
}

}  // namespace
}  // namespace vortica::test
