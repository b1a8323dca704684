#include <fmt/ranges.h>

#include <CLI/CLI.hpp>

#include "desktop/picture_size.hpp"
#include "options.hpp"

namespace vortica::drill {
namespace {

/// Reads the ship, every language and every drill, and says what nobody could get to.
cli::Exit check_files(const Options& options) {
  const Library library(options.program, options.ship);
  for (const std::string& language : library.languages()) font_of(library.text(language));
  const Text text = library.text(options.language.value_or("en"));
  const World world(library.ship(), text);
  draw_artwork(world.layout, text, font_of(text));
  const std::vector<std::string> problems = world.unreachable();
  for (const std::string& problem : problems) fmt::print(stderr, "vortica-drill: {}\n", problem);
  if (!problems.empty()) return cli::Exit::bad_input;

  const Layout& layout = world.layout;
  check_figures(library.figures(), layout);
  for (const std::filesystem::path& file : library.drills())
    std::ignore = library.script(file, world);
  int teu = 0;
  for (const Container& container : layout.containers) teu += container.teu();
  fmt::print(
      "{} places, {} doors, {} ladders and {} pieces of equipment, all within reach; {} TEU\n",
      layout.places.size(), layout.doors.size(), layout.ladders.size(), layout.equipment.size(),
      teu);
  return cli::Exit::done;
}

template <class Enum, class Setting>
void add_choice(CLI::App& command, const char* name, Setting& setting, const std::string& help) {
  command
      .add_option_function<std::string>(
          name, [&setting, name](const std::string& word) { setting = named<Enum>(word, name); },
          help)
      ->type_name(fmt::format("{}", fmt::join(names_of(Enum()), "|")));
}

void add_view_options(CLI::App& command, Options& options) {
  command.add_option(
      "views", options.views,
      "Places, a drill's roles, or feet and gaze as X,Y,Z,HEADING,PITCH (default: every place)");
  CLI::Option* drill =
      command.add_option("--drill", options.drill, "In this drill, which bots play");
  command.add_option("--time", options.time, "After so many seconds of it")
      ->needs(drill)
      ->check(CLI::Range(0.0, 8.0 * 3600));
  command.add_flag("--night", options.conditions.night, "By night");
  command.add_flag("--blackout", options.conditions.blackout, "With only the emergency lights");
  add_choice<render::Preset>(command, "--quality", options.preset,
                             "The preset (default: high for pictures, low for timings)");
  add_choice<Culling>(command, "--culling", options.culling,
                      "What is left out unseen (default: occlusion)");
}

void add_drill_options(CLI::App& command, Options& options) {
  command.add_option("drill", options.drill, "A name that `drills` lists, or a drill file")
      ->required();
  add_choice<Role>(command, "--role", options.role,
                   "Your role; bots take the others. With --headless it is left idle");
  command.add_flag("--bots", options.bots,
                   "Bots take every role but that of --role, and you watch");
  add_choice<Mode>(command, "--mode", options.mode,
                   "Default: guided, or assessment with --headless");
  command
      .add_option("--report", options.report,
                  "A folder for the report, or its JSON file; the page goes beside it")
      ->type_name("PATH");
}

cli::Exit run_command(int argc, char** argv) {
  Options options;
  options.program = argv[0];
  options.settings = usual_settings_file();
  CLI::App app("A container ship to train on. With no command, it opens the menu.",
               "vortica-drill");
  app.set_version_flag("--version", VORTICA_VERSION);
  app.fallthrough()->require_subcommand(0, 1);
  app.add_option("--ship", options.ship, "A ship file (default: the bundled ship)")
      ->type_name("FILE");
  app.add_option("--language", options.language, "The name of a text file, such as en");
  app.add_option("--settings", options.settings, "Keep the trainee's settings here")
      ->type_name("FILE");
  app.add_option_function<std::string>(
         "--size",
         [&](const std::string& size) {
           std::tie(options.width, options.height) = desktop::parse_size(size);
         },
         "Of the window or the pictures (default: 1280x720)")
      ->type_name("WxH");

  CLI::App* play_drill = app.add_subcommand("play", "Play a fire drill");
  add_drill_options(*play_drill, options);
  bool headless = false;
  play_drill->add_flag("--headless", headless,
                       "With no window, as fast as it goes; the status is 1 if it is failed");
  const CLI::App* drills =
      app.add_subcommand("drills", "List the drills, and the roles that each needs");
  const CLI::App* check =
      app.add_subcommand("check", "Check a ship's files, and that everything in it can be reached");
  CLI::App* pictures =
      app.add_subcommand("pictures", "Write pictures from a trainee's eye; this needs no display");
  pictures->add_option("folder", options.folder, "Where to write them")->required();
  add_view_options(*pictures, options);
  CLI::App* bench = app.add_subcommand(
      "bench", "Time the start, and the window's frames while it turns a circle at each view");
  add_view_options(*bench, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? cli::Exit::done : cli::Exit::bad_input;
  }
  if (headless) return play_headless(options);
  if (*drills) return list_drills(options);
  if (*check) return check_files(options);
  if (*pictures) return take_pictures(options);
  return *bench ? time_frames(options) : play(options);
}

}  // namespace
}  // namespace vortica::drill

int main(int argc, char** argv) {
  return vortica::cli::guarded("vortica-drill",
                               [&] { return vortica::drill::run_command(argc, argv); });
}
