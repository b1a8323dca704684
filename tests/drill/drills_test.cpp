// The bundled drills, played by bots. A test takes a role over to make its mistake.

#include <fmt/ranges.h>

#include "model/report/report.hpp"
#include "ships.hpp"

namespace vortica::drill::test {
namespace {

const Script& bundled_drill(const std::string& name) {
  static std::map<std::string, Script> scripts;
  const std::filesystem::path folder = data_folder / "drills";
  if (!scripts.contains(name))
    scripts[name] =
        load_script(folder / (name + ".toml"), folder, bundled_ship(), bundled_figures());
  return scripts.at(name);
}

constexpr std::array drill_names{"extinguisher",    "sprinkler",   "foam",
                                 "container",       "engine-room", "open-damper",
                                 "missing-engineer"};

struct Crew : Run {
  explicit Crew(const std::string& name, Mode how = Mode::assessment,
                const std::vector<Role>& idle = {})
      : Run(bundled_ship(), english(), bundled_drill(name), how, idle) {}

  [[nodiscard]] const Person& person(Role role) const { return state().people[id_of(role)]; }
  [[nodiscard]] bool holds(Fact fact) const {
    return situation().holds(fact, state().people.front());
  }

  void wait(double seconds) {
    for (const double end = state().time() + seconds; state().time() < end && !is_over();) tick();
  }
  void play_until(Fact fact) {
    while (!holds(fact) && !is_over()) wait(1);
    REQUIRE(holds(fact));
  }
  /// Until a step with this id has come as far as this.
  void play_until(const std::string& id, Standing standing = Standing::due) {
    const auto step = static_cast<std::size_t>(std::ranges::find(script().steps, id, &Step::id) -
                                               script().steps.begin());
    while (record().steps.at(step).standing < standing && !is_over()) tick();
    REQUIRE_FALSE(is_over());
  }

  void hold(Role role) { order(0, role, Order::wait); }
  void resume(Role role) { order(0, role, Order::carry_on); }
  void put(Role role, const std::string& place) {
    hold(role);
    apply(id_of(role),
          GoTo{{.index = bundled_ship().layout.find_place(place).value_or(999)}, GoTo::How::jump});
  }
  /// They stop their own work, jump to the last such control, and use it.
  void work(Role role, Device device, std::string_view serves = {}) {
    hold(role);
    std::size_t control = 0;
    for (const std::size_t i : bundled_ship().plant.all(device)) {
      if (serves.empty() || bundled_ship().layout.controls[i].serves == serves) control = i;
    }
    apply(id_of(role), GoTo{{Destination::Sort::control, control}, GoTo::How::jump});
    apply(id_of(role), Use{person(role).gaze()});
  }
  void release_co2() {
    for (const Device device : {Device::co2_cabinet, Device::co2_valve, Device::co2_cylinders})
      work(Role::firefighter, device, "engine_room");
  }

  /// Plays to the end, and gives the causes of failure.
  std::string causes() {
    wait(script().time_limit + 1);
    REQUIRE(is_over());
    return fmt::format("{}", fmt::join(report_on(*this, {}).causes, " | "));
  }
};

TEST_CASE("Bots pass every drill with no error", "[bundled][drills]") {
  for (const std::string name : drill_names) {
    CAPTURE(name);
    Crew crew(name, name == "foam" ? Mode::practice : Mode::assessment);
    CHECK(crew.causes().empty());
    CHECK(std::ranges::count(crew.record().timeline, Entry::Sort::error, &Entry::sort) == 0);
    CHECK(std::ranges::all_of(crew.record().steps, [](const StepRecord& step) {
      return step.standing != Standing::due;
    }));
    CHECK(crew.holds(Fact::fire_cold));
    CHECK(std::ranges::max(crew.record().heat) > 50);
  }
}

TEST_CASE("A drill with any required role idle fails, and names that role", "[bundled][drills]") {
  for (const std::string name : drill_names) {
    CHECK(bundled_drill(name).required_roles() == bundled_drill(name).playable_roles());
    for (const Role role : bundled_drill(name).required_roles()) {
      CAPTURE(name, name_of(role));
      Crew crew(name, Mode::assessment, {role});
      CHECK_THAT(crew.causes(),
                 says(crew.narrator().word("roles", role) + " never took this step: "));
    }
  }
}

TEST_CASE("CO2 released with no head count kills the engineer who is inside", "[bundled][drills]") {
  Crew crew("missing-engineer");
  crew.play_until("head_count");
  crew.hold(Role::master);
  crew.release_co2();
  CHECK_THAT(crew.causes(),
             says("Engineer was overcome by CO2") && says("Critical error by Firefighter"));
}

TEST_CASE("The flooded engine room kills those who have no air", "[bundled][drills]") {
  Crew crew("engine-room");
  SECTION("they go in without it") {
    crew.play_until(Fact::flooded);
    crew.put(Role::sailor_3, "generators");
    CHECK_THAT(crew.causes(),
               says("Sailor 3 was overcome by CO2") && says("with no breathing set"));
  }
  SECTION("they take the mask off") {
    crew.play_until("report_out");
    crew.hold(Role::firefighter);
    crew.apply(crew.id_of(Role::firefighter), Handle::mask_off);
    CHECK_THAT(crew.causes(),
               says("Firefighter was overcome by CO2") && says("Took the mask off inside"));
  }
}

TEST_CASE("Someone who goes in alone runs out of air, with nobody to bring them out",
          "[bundled][drills]") {
  Crew crew("sprinkler", Mode::guided, {Role::firefighter});  // In which nobody is timed out.
  const PersonId me = crew.id_of(Role::firefighter);
  crew.play_until(Fact::sprinkling);
  crew.work(Role::firefighter, Device::breathing_set);
  for (const Handle handle : {Handle::check_set, Handle::mask_on}) crew.apply(me, handle);
  crew.put(Role::firefighter, "laundry");
  CHECK_THAT(crew.causes(),
             says("Firefighter ran out of air") && says("Went in on air with no partner"));
}

TEST_CASE("The fire survives the CO2 if it gets air or fuel, and the master abandons ship",
          "[bundled][drills]") {
  const std::string way = GENERATE("open damper", "running fans", "running fuel", "early opening");
  CAPTURE(way);
  Crew crew(way == "open damper" ? "open-damper" : "engine-room");
  if (way == "open damper") {
    crew.play_until("trip_dampers");
    crew.hold(Role::sailor_3);
  }
  if (way == "early opening") {
    crew.play_until(Fact::flooded);
    crew.wait(240);
    REQUIRE(crew.holds(Fact::fire_out));
    crew.work(Role::sailor_1, Device::damper_trip);
    crew.work(Role::sailor_1, Device::fan_stop, "engine_room");
  } else if (way == "running fuel") {
    crew.play_until("cabinet");
    crew.work(Role::engineer, Device::fuel_valves, "engine_room");
    crew.resume(Role::engineer);
  } else if (way == "running fans") {
    crew.play_until("cabinet");
    crew.work(Role::sailor_1, Device::damper_trip);
    crew.work(Role::sailor_1, Device::fan_stop, "engine_room");
  } else {
    crew.play_until("shut_fuel", Standing::done);
    crew.apply(crew.id_of(Role::sailor_3), Call::closed_down);
    crew.resume(Role::sailor_3);
  }
  CHECK_THAT(crew.causes(), says("The fire is not out") && says("abandon ship"));
  CHECK(crew.holds(Fact::lost));
}

TEST_CASE("Fuel that still runs catches again when the foam has drained", "[bundled][drills]") {
  Crew crew("foam");
  crew.play_until("stop_foam", Standing::done);
  crew.work(Role::engineer, Device::fuel_valves, "purifiers");
  crew.hold(Role::master);
  crew.play_until(Fact::foam_gone);
  crew.wait(200);
  CHECK_THAT(crew.record().reflash, says("fuel still runs"));
}

TEST_CASE("Linen catches again if the sprinklers are shut off too soon", "[bundled][drills]") {
  Crew crew("sprinkler");
  crew.play_until(Fact::fire_out);
  crew.work(Role::engineer, Device::section_valve);
  crew.wait(120);
  CHECK_THAT(crew.record().reflash, says("still hot"));
  crew.stop();
  CHECK_THAT(crew.causes(), says("Critical error by Engineer"));
}

TEST_CASE("A container fire spreads unless it is cooled, and only the lance puts it out",
          "[bundled][drills]") {
  Crew crew("container", Mode::guided);
  SECTION("with no water") {
    crew.hold(Role::engineer);
    CHECK_THAT(crew.causes(), says("abandon ship"));
    CHECK(crew.holds(Fact::spread));
  }
  SECTION("with water outside") {
    crew.play_until("pierce");
    crew.hold(Role::firefighter);
    crew.apply(crew.id_of(Role::firefighter), Handle::mask_off);
    crew.wait(1000);
    CHECK_FALSE(crew.holds(Fact::fire_out));
    CHECK_FALSE(crew.holds(Fact::spread));
  }
}

TEST_CASE("To undo a step that is still needed is an error", "[bundled][drills]") {
  Crew crew("sprinkler");
  crew.play_until("isolate", Standing::done);
  crew.work(Role::engineer, Device::isolator, "laundry");
  crew.resume(Role::engineer);
  CHECK_THAT(crew.causes(), says("Critical error by Engineer. Undid a step"));
}

TEST_CASE("A bot waits for its partner, and changes a set that whistles", "[bundled][drills]") {
  Crew crew("sprinkler", Mode::guided);
  crew.play_until("board");
  crew.hold(Role::firefighter);
  crew.wait(2000);
  CHECK(crew.situation().room_of(crew.person(Role::investigator)) ==
        bundled_ship().plant.room_called("fire_control_station"));
  crew.resume(Role::firefighter);
  CHECK(crew.causes().empty());
}

TEST_CASE("Those who withdraw from a fight early can still finish the drill", "[bundled][drills]") {
  Crew crew("engine-room");
  crew.play_until("attack");
  crew.apply(crew.id_of(Role::investigator), Call::fire_beyond_us);
  crew.put(Role::investigator, "aft_fire_station");
  crew.resume(Role::investigator);
  CHECK(crew.causes().empty());
}

TEST_CASE("Practice stops a wrong step and gives the right one; assessment lets it happen",
          "[bundled][drills]") {
  const Mode mode = GENERATE(Mode::practice, Mode::assessment);
  Crew crew("extinguisher", mode);
  crew.work(Role::sailor_1, Device::extinguisher, "foam");
  const Entry error = *std::ranges::find(crew.record().timeline, Entry::Sort::error, &Entry::sort);
  CHECK_THAT(error.words, says("First, Sailor 1: Raise the alarm"));
  CHECK_THAT(error.why, says("help must already be on its way"));
  CHECK(crew.person(Role::sailor_1).holding.has_value() == (mode == Mode::assessment));

  crew.hold(Role::duty_officer);
  crew.play_until(Fact::alarm);
  crew.work(Role::duty_officer, Device::reset);
  CHECK(crew.holds(Fact::alarm) == (mode == Mode::practice));
  crew.resume(Role::duty_officer);
  crew.resume(Role::sailor_1);
  CHECK((crew.causes().find("Reset the panel") != std::string::npos) == (mode == Mode::assessment));
}

TEST_CASE("A stored drill of version 1 opens, and is passed", "[bundled][drills]") {
  const Script script = load_script(data_folder / "../../tests/data/drill-script-version-1.toml",
                                    data_folder / "drills", bundled_ship(), bundled_figures());
  CHECK(script.figures.extinguishers.at("co2").contents == 6);
  Run run(bundled_ship(), english(), script, Mode::assessment);
  while (!run.is_over()) run.tick();
  CHECK(report_on(run, {}).score == 100);
  CHECK(report_on(run, {}).passed());
}

TEST_CASE("An assessment has no fast travel", "[bundled][drills]") {
  Crew crew("extinguisher", Mode::assessment, {Role::sailor_1});
  const Person before = crew.person(Role::sailor_1);
  for (const Command& command : std::array<Command, 4>{
           GoTo{{}, GoTo::How::jump}, GoTo{{}, GoTo::How::show}, Teleport{{1, 0, 0}}, Fly()}) {
    crew.apply(crew.id_of(Role::sailor_1), command);
    CHECK(crew.drill().take_events().at(0).notice == Notice::not_in_assessment);
  }
  CHECK(crew.person(Role::sailor_1).stance == before.stance);
}

TEST_CASE("In free play a fire can be set anywhere, and bots take orders", "[bundled][drills]") {
  Crew crew("free", Mode::guided, {Role::firefighter});
  const PersonId me = crew.id_of(Role::firefighter);
  crew.order(me, Role::master, Order::follow);
  crew.apply(me, SetFire{direction_of(-90, -12), "linen"});
  crew.wait(120);
  CHECK(crew.situation().fire_near({})->burns());
  CHECK(is_near(crew.person(Role::master).stance.feet, crew.person(Role::firefighter).stance.feet,
                2.5));
  crew.stop();
  CHECK(crew.causes() == "The fire is not out.");
}

Command random_command(Random& random, const Run& crew, PersonId id) {
  const auto pick = [&](std::size_t count) {
    return static_cast<std::size_t>(random.uniform() * static_cast<double>(count));
  };
  const Vector3d gaze = crew.state().people[id].gaze();
  const auto device = static_cast<Device>(pick(static_cast<std::size_t>(Device::alarm_lamp)));
  const std::vector<std::size_t>& controls = bundled_ship().plant.all(device);
  switch (pick(14)) {
    case 0: return Move{2 * random.uniform() - 1, 2 * random.uniform() - 1};
    case 1: return Move();
    case 2: return Look{360 * random.uniform(), 60 * random.uniform() - 30};
    case 3: return static_cast<Handle>(pick(names_of(Handle()).size()));
    case 4: return Squeeze{random.uniform() < 0.7};
    case 5: return static_cast<Call>(pick(names_of(Call()).size() - 1));  // Not to abandon ship.
    case 6: return SetFire{gaze, "fat"};
    case 7: return random.uniform() < 0.5 ? Command(Fly{random.uniform() < 0.2}) : Teleport{gaze};
    case 8:
    case 9:
    case 10:
      return GoTo{{Destination::Sort::control, controls.at(pick(controls.size()))},
                  GoTo::How::jump};
    default: return Use{gaze};
  }
}

TEST_CASE("Random commands never break a drill or keep it from ending, and repeat exactly",
          "[bundled][drills]") {
  const auto play = [](std::uint64_t seed) {
    Random random(seed);
    Script script = bundled_drill(seed % 8 == 7 ? "free" : drill_names.at(seed % 8));
    script.time_limit = 400;
    // Bots are the ones who may jump in an assessment.
    Run run(bundled_ship(), english(), script, static_cast<Mode>(seed % 3));
    while (!run.is_over() && run.state().time() < 401) {
      const auto id =
          static_cast<PersonId>(random.uniform() * static_cast<double>(script.crew.size()));
      for (int i = 0; i < 3 && run.state().time() < 150; ++i)
        run.apply(id, random_command(random, run, id));
      for (const Event& event : run.drill().take_events())
        CHECK_FALSE(run.narrator().notice(event).empty());
      for (int i = 0; i < 20; ++i) run.tick();
    }
    CHECK(run.is_over());
    for (const Item& item : run.state().items) CHECK(on_board.holds(item.position));
    for (const Compartment& air : run.state().compartments)
      CHECK(Range{.low = 0, .high = 0.21}.holds(air.upper.oxygen));
    const Report report = report_on(run, {});
    return json_of(report) + page_of(report, run.narrator());
  };
  for (std::uint64_t seed = 0; seed < 16; ++seed) {
    CAPTURE(seed);
    const std::string report = play(seed);
    if (seed % 5 == 0) CHECK(play(seed) == report);
  }
}

}  // namespace
}  // namespace vortica::drill::test
