#include <fmt/format.h>

#include <numeric>

#include "app.hpp"
#include "vortica/core/stopwatch.hpp"

namespace vortica::drill {
namespace {

/// Until the trainee quits or chooses another language. Says which.
bool run_in_language(const Options& options, const Library& library, const std::string& language,
                     Settings& settings) {
  const Text text = library.text(language);
  const World world(library.ship(), text);
  App app(options, library, text, world, settings);
  Session& session = app.session();
  if (!options.drill.empty()) {
    Script script = library.script(library.find_drill(options.drill), world);
    const std::optional<Role> role =
        options.bots ? options.role : options.role.value_or(script.usual_role);
    session.start_drill({std::move(script), options.mode.value_or(Mode::guided), role});
  }
  const std::string chosen = settings.language;
  Settings saved = settings;
  for (Stopwatch watch; !session.quitting && settings.language == chosen;) {
    try {
      app.frame(watch.lap());
    } catch (const std::exception&) {
      session.end_drill();  // What the trainee has done is kept.
      throw;
    }
    if (settings == saved ||
        (ImGui::IsAnyItemActive() && !session.quitting && settings.language == chosen))
      continue;
    try {
      save_settings(saved = settings, options.settings);
    } catch (const RunError& error) {
      session.say(text("settings.not_saved", {{"cause", error.what()}}));
    }
  }
  session.end_drill();
  return session.quitting;
}

}  // namespace

cli::Exit play(const Options& options) {
  const Library library(options.program, options.ship);
  Settings settings = load_settings(options.settings);
  // The language last chosen may belong to another ship.
  std::string language = options.language.value_or(
      std::ranges::count(library.languages(), settings.language) > 0 ? settings.language : "en");
  for (Options left = options; !run_in_language(left, library, language, settings);
       left.drill.clear())
    language = settings.language;
  return cli::Exit::done;
}

cli::Exit time_frames(const Options& options) {
  constexpr int frames = 60;
  Stopwatch watch;
  const Library library(options.program, options.ship);
  Settings settings{.quality = options.preset.value_or(render::Preset::low)};
  const Text text = library.text(options.language.value_or("en"));
  const World world(library.ship(), text);
  App app(options, library, text, world, settings);
  Window::ignore_refresh();
  app.session().set_scene(options);
  app.frame(0);
  const double menu = watch.lap();
  std::ignore = world.navigation();
  const double routes = menu + watch.lap();
  const auto [width, height] = app.window().size();
  fmt::print(
      "{}, {}x{}, {} preset\nThe menu shows after {:.2f} s, and routes are ready after {:.2f} "
      "s.\n\n",
      app.window().device(), width, height, name_of(settings.quality.value_or(render::Preset::low)),
      menu, routes);

  app.session().come_aboard();
  constexpr std::string_view row = "{:24}{:>10}{:>10}{:>10}{:>12}{:>12}\n";
  fmt::print(row, "view", "frames/s", "mean ms", "worst ms", "most calls", "triangles");
  for (auto [name, stance, viewer] : viewpoints_of(options, app.session().drill().status())) {
    app.frame(tick_time, stance);  // Shaders are compiled on first use.
    std::vector<double> times;
    DrawReport most;
    for (watch.lap(); std::ssize(times) < frames; stance.heading += 360.0 / frames) {
      const DrawReport report = app.frame(tick_time, stance);
      times.push_back(watch.lap());
      most = {std::max(most.draw_calls, report.draw_calls),
              std::max(most.triangles, report.triangles)};
    }
    const double mean = std::reduce(times.begin(), times.end()) / frames;
    const auto tenths = [](double value) { return fmt::format("{:.1f}", value); };
    fmt::print(row, name, tenths(1 / mean), tenths(1e3 * mean),
               tenths(1e3 * std::ranges::max(times)), most.draw_calls, most.triangles);
  }
  return cli::Exit::done;
}

}  // namespace vortica::drill
