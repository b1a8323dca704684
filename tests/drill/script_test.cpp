#include "model/report/report.hpp"
#include "ships.hpp"

namespace vortica::drill::test {
namespace {

/// A barge with a few switches, for a drill whose own lines start on line 3.
struct School : BargeWorld {
  School()
      : BargeWorld(
            barge_file(controls({{"call_point", ""}, {"fire_pump", "1"}, {"general_alarm", ""}}),
                       "fuels.tray = { at = [40, 0, 10.1], material = 'diesel' }")) {}

  [[nodiscard]] Script load(const std::string& lines) const {
    return load_script(
        folder.write("ours.toml",
                     "title = 'Ours'\ncrew = { master = 'stern', engineer = 'stern' }\n" + lines),
        data_folder / "drills", world, bundled_figures());
  }
};

std::string step_line(const std::string& id, const std::string& rest,
                      const std::string& role = "'master'") {
  return fmt::format("{{ id = '{0}', role = {1}, say = '{0}', {2} }},\n", id, role, rest);
}

TEST_CASE("A faulty drill gets a message with its line") {
  const School school;
  const auto step = [](const std::string& rest) {
    return "steps = [" + step_line("a", rest) + "]";
  };
  const std::vector<std::pair<std::string, std::string>> cases{
      {"version = 2", "this release reads version 1"},
      {"tittle = 'x'", "did you mean \"title\""},
      {"space = 'hold'", "no room is called \"hold\""},
      {"muster = 'sterm'", "did you mean \"stern\""},
      {"muster = [30, 0, 40]", "nobody can walk"},
      {"role = 'sailor_1'", "not among the crew"},
      {"injured = ['master', 'engineer']", "nobody is left"},
      {"include = 'none.toml'", "neither beside this file nor"},
      {"time_limit = 0", "time_limit is 0"},
      {"goals = 'fire_uot'", "did you mean \"fire_out\""},
      {"figures.co2_delay = -1", "figures.co2_delay is -1"},
      {"figures.materials.wood = { class = 'Z' }", "no class of fire is called \"Z\""},
      {"fires = [{ fuel = 'trey' }]", "did you mean \"tray\""},
      {"figures.materials.deisel.growth = 1", "is new, so it needs its class"},
      {"goals = 'on_air'", "not about one person"},
      {"goals = 'sealed'", "`space`, and it has none"},
      {"fires = [{ fuel = 'tray', material = 'fat' }]", "only a container takes a material"},
      {"fires = [{ fuel = 'tray', time = 1e6 }]", "after the time_limit"},
      {"fires = [{}]", "either a fuel or a container"},
      {"fires = [{ container = [2, 1, 82] }]", "no container in bay 2"},
      {"mistakes = [{ go = 'stern', say = 'x' }]", "use enter"},
      {"steps = [{ call = 'alarm' }]", "needs an id"},
      {"steps = [{ id = 'a', call = 'alarm', role = 'master' }]", "needs `say`"},
      {"steps = [{ id = 'a', call = 'alarm', say = 'x' }]", "needs a role"},
      {"steps = [" + step_line("a", "call = 'alarm'", "'sailor_1'") + "]",
       "no role in the crew is called"},
      {"steps = [" + step_line("alarm", "call = 'alarm'") + "]", "is a fact"},
      {step("within = 3"), "exactly one of"},
      {step("call = 'alarm', work = 'call_point'"), "exactly one of"},
      {step("work = 'call_pint'"), "did you mean \"call_point\""},
      {step("work = 'helm'"), "is called \"helm\""},
      {step("work = 'fire_pump', serves = '2'"), "did you mean \"1\""},
      {step("work = ['fire_pump', 'call_point']"), "does one thing"},
      {step("fight = 'any'"), "needs `until`"},
      {step("call = 'alarm', after = 'b'"), "no step or fact is called \"b\""},
      {step("call = 'alarm', cue = 'a'"), "waits for itself"},
  };
  for (const auto& [lines, problem] : cases) {
    CAPTURE(lines);
    CHECK_THAT(message_of<InputError>([&, text = lines] { std::ignore = school.load(text); }),
               says("ours.toml:3: ") && says(problem));
  }
}

TEST_CASE("A drill's figures change only what they name") {
  const Script script =
      School().load("free = true\nfigures.materials.diesel.growth = 1\nfigures.co2_delay = 30");
  CHECK(script.figures.materials.at("diesel").growth == 1);
  CHECK(script.figures.materials.at("diesel").fire_class == "B");
  CHECK(script.figures.co2_delay == 30);
  CHECK(script.figures.nozzle_bore == 19);
}

TEST_CASE("Steps are prerequisites: any order that meets them earns every point") {
  const School school;
  const Script script = school.load("steps = [" + step_line("a", "call = 'alarm'") +
                                    step_line("b", "call = 'muster', critical = true") +
                                    step_line("c", "call = 'release', after = ['a', 'b']") + "]");
  std::array calls{Call::alarm, Call::muster, Call::release};
  do {
    const std::array trainee{Role::master};
    Run run(school.world, english(), script, Mode::assessment, trainee);
    for (const Call call : calls) run.apply(run.id_of(Role::master), call);
    while (!run.is_over()) run.tick();
    const Report report = report_on(run, {});
    CAPTURE(calls);
    CHECK(report.passed() == (calls.back() == Call::release));
    const bool skips_the_critical =
        std::ranges::find(calls, Call::muster) > std::ranges::find(calls, Call::release);
    CHECK(std::ranges::any_of(report.timeline, &Entry::critical) == skips_the_critical);
    CHECK((report.score == 100) == report.passed());
  } while (std::ranges::next_permutation(calls).found);
}

TEST_CASE("A late step loses its point, and an order is only for its role to give") {
  const School school;
  const Script script = school.load(
      "steps = [" + step_line("a", "call = 'release', critical = true, within = 10") + "]");
  const std::array trainees{Role::master, Role::engineer};
  Run run(school.world, english(), script, Mode::practice, trainees);
  run.apply(run.id_of(Role::engineer), Call::release);
  CHECK_THAT(run.record().timeline.back().words, says("for the Master to do"));
  while (run.state().time() < 11) run.tick();
  run.apply(run.id_of(Role::master), Call::release);
  CHECK(report_on(run, {}).scores.at(0).earned == 0);
}

TEST_CASE("A drill is not passed while a fire burns, and says what it waited for") {
  const School school;
  const Script script =
      school.load("time_limit = 100\nfires = [{ fuel = 'tray', time = 50 }]\nsteps = [" +
                  step_line("a", "call = 'fire_out', after = 'fire_out'") + "]");
  Run run(school.world, english(), script, Mode::assessment);
  while (!run.is_over()) run.tick();
  CHECK(
      report_on(run, {}).causes ==
      std::vector<std::string>{"The time limit of 1:40 ran out. Waiting until: The flames are out.",
                               "The fire is not out."});
}

TEST_CASE("A bot that is kept from its step is not blamed for it") {
  const School school;
  const Script script =
      school.load("patience = 5\nsteps = [" + step_line("a", "call = 'alarm'") + "]");
  const std::array trainee{Role::engineer};
  Run run(school.world, english(), script, Mode::assessment, trainee);
  run.order(run.id_of(Role::engineer), Role::master, Order::wait);
  while (!run.is_over()) run.tick();
  CHECK_THAT(run.record().cut_short, says("Engineer kept Master from this step"));
}

TEST_CASE("Every device, call, fact and heading has its wording") {
  const auto check_section = [](const std::string& section, const auto& names) {
    for (const std::string_view name : names) {
      CAPTURE(section, name);
      CHECK(english().has(section + "." + std::string(name)));
    }
  };
  constexpr auto devices = names_of(Device());
  const auto up_to = [&](Device last) {
    return std::span(devices).first(static_cast<std::size_t>(last) + 1);
  };
  check_section("devices", up_to(Device::breathing_set));
  check_section("turn_on", up_to(Device::breathing_set));
  check_section("turn_off", up_to(Device::hydrant));
  for (const char* section : {"calls", "radio"}) check_section(section, names_of(Call()));
  for (const char* section : {"facts", "not_facts"}) check_section(section, names_of(Fact()));
  for (const char* section : {"modes", "choose"}) check_section(section, names_of(Mode()));
  check_section("roles", names_of(Role()));
  check_section("orders", names_of(Order()));
  check_section("handling", names_of(Handle()));
  check_section("headings", names_of(Heading()));
  check_section("standings", names_of(Standing()));
  constexpr auto harms = names_of(Harm());
  check_section("harms", std::span(harms).first(static_cast<std::size_t>(Harm::injury)));
}

}  // namespace
}  // namespace vortica::drill::test
