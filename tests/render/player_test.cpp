// The parts of the viewer that need no window.

#include "viewer/player.hpp"

#include "support/catch.hpp"
#include "viewer/tuning.hpp"
#include "vortica/io/scene_file.hpp"
#include "vortica/render/material.hpp"

namespace vortica::test {
namespace {

using namespace vortica::viewer;
using namespace std::chrono_literals;

Scene small_jet() { return load_scene("jet", std::vector<std::string>{"tracers[0].rate=600"}); }

template <class Condition>
void await(const Condition& condition) {
  const Stopwatch watch;
  while (!condition() && watch.elapsed() < 120) std::this_thread::sleep_for(1ms);
  REQUIRE(watch.elapsed() < 120);
}

VortexFrame frame_at(Player& player, std::int64_t step) {
  std::optional<Frame> frame;
  await([&] { return (frame = player.take_frame()) && frame->step == step; });
  return std::get<VortexFrame>(frame.value_or(Frame()).contents);
}

TEST_CASE("A run keeps to the clock whether its frames are taken often or never") {
  Simulation expected{small_jet()};
  expected.step(30);
  for (const bool drawn : {true, false}) {
    const Stopwatch watch;
    Player player(small_jet(), {}, 0, 30);
    if (!drawn) await([&] { return !player.playing(); });
    CHECK(frame_at(player, 30).snapshot.tracers.position == expected.tracers().position);
    CHECK(watch.elapsed() >= 29.0 / 60);  // A slow machine only makes this truer.
  }
}

TEST_CASE("A player steps, restarts, and outlives a run that fails") {
  Player player(small_jet(), {}, 0, 0);
  for (int i = 0; i < 3; ++i) player.step();
  CHECK(frame_at(player, 3).snapshot.tracers.size() == 30);
  CHECK(!player.playing());

  player.restart(Scene{.duration = 0.01, .max_tracers = 25, .tracers = {{.rate = 600}}});
  player.play(true);
  std::optional<std::string> error;
  await([&] { return error = player.take_error(); });
  CHECK_THAT(error.value_or(""), says("max_tracers"));
  CHECK(!player.playing());

  player.restart(small_jet());
  player.step();
  CHECK(frame_at(player, 1).snapshot.segments.size() == 10);
}

TEST_CASE("A run that reaches its limit shows its last step, however late the window looks") {
  Player player(Scene{.duration = 0.01, .max_tracers = 25, .tracers = {{.rate = 600}}}, {}, 0, {});
  await([&] { return player.take_error(); });
  CHECK(frame_at(player, 2).snapshot.tracers.size() == 20);
}

TEST_CASE("A tuned run is the run of the scene that is saved") {
  const Scene scene = small_jet();
  CHECK(to_toml(tuned(scene, tuning_of(scene))) == to_toml(scene));
  const Scene changed = tuned(scene, {.core = 0.2,
                                      .alpha = 0.7,
                                      .viscosity = 0.01,
                                      .wind = {1, 0, 0},
                                      .ring_rate = 0.5,
                                      .tracer_rate = 3});
  Simulation live = retuned(Simulation{scene}, changed, {});
  Simulation saved{parse_scene(to_toml(changed))};
  live.step(60);
  saved.step(60);
  CHECK(live.tracers().position == saved.tracers().position);
  CHECK(live.tracer_count() == 1800);
  CHECK(live.segments().core_radius == std::vector(30, 0.2));
  // Three times the tracers make three times the smoke.
  CHECK_THAT(render::materials_of(changed)[0].cross_section,
             within(1e-3, render::materials_of(scene)[0].cross_section));
}

TEST_CASE("Smoke keeps its look when its emission is turned off") {
  const Scene scene = load_scene("engine-fire");
  Tuning tuning = tuning_of(scene);
  tuning.tracer_rate = 0;
  const render::Material before = render::materials_of(scene)[0];
  const render::Material after = render::materials_of(tuned(scene, tuning))[0];
  CHECK(after.colour == before.colour);
  CHECK(after.detail_size == before.detail_size);
  CHECK_THAT(after.cross_section, within(1e-3, before.cross_section));
}

TEST_CASE("Tuning reaches the living segments, and moves nothing") {
  const Scene scene = load_scene("leapfrog", std::vector<std::string>{"rings[1].core_radius=0.2"});
  Simulation before{scene};
  before.step(2);
  Tuning tuning = tuning_of(scene);
  tuning.core = 0.15;
  const Simulation after = retuned(before, tuned(scene, tuning), {});
  CHECK_THAT(after.segments().core_radius.front(), within(1e-9, 0.15));
  CHECK_THAT(after.segments().core_radius.back(), within(1e-9, 0.3));
  CHECK(after.tracers().position == before.tracers().position);
  CHECK(after.step_count() == 2);

  const Scene paper = load_scene("paper-jet");
  CHECK(tuned(paper, {.core = 0.05, .alpha = 1}).R == 0.05);
}

}  // namespace
}  // namespace vortica::test
