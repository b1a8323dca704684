#include <fmt/format.h>

#include <array>

#include "cli/program.hpp"
#include "cli/stop_signal.hpp"
#include "desktop/picture_size.hpp"
#include "desktop/surface.hpp"
#include "options.hpp"

namespace vortica::viewer {
namespace {

using cli::decimal;
using cli::Exit;

template <class Read>
CLI::Option* add_text(CLI::App& app, const char* name, const char* form, const char* help,
                      const Read& read) {
  return app.add_option_function<std::string>(name, read, help)->type_name(form);
}

void add_picture(CLI::App& app, Options& options) {
  add_text(app, "--size", "WxH", "In pixels (default: 1280x720)", [&](const std::string& text) {
    std::tie(options.width, options.height) = desktop::parse_size(text);
  });
  add_text(app, "--quality", "auto|low|medium|high",
           "(default: auto, which is high unless a window is slow)", [&](const std::string& name) {
             if (name != "auto") options.quality = named<render::Preset>(name, "--quality");
           });
  add_text(app, "--colour,--color", "QUANTITY",
           "material, speed; q or age of tracers; vorticity or temperature on a grid",
           [&](const std::string& name) {
             options.colour = named<render::ColourBy>(name == "Q" ? "q" : name, "--colour");
           });
  app.add_flag("--segments", options.studio.segments, "Draw the vortex segments");
  app.add_flag("--smoke,!--no-smoke", options.studio.smoke, "Draw the tracers, or not");
  app.add_flag("--ground,!--no-ground", options.studio.ground, "Draw the ground, or not");
  app.add_option("--exposure", options.studio.exposure, "Multiplies the light");
}

void add_camera(CLI::App& app, render::Aim& aim) {
  app.add_option("--azimuth", aim.azimuth, "Of the camera, in degrees from x towards y")
      ->capture_default_str();
  app.add_option("--elevation", aim.elevation, "In degrees")->capture_default_str();
  app.add_option("--zoom", aim.zoom, "2 halves the camera's distance");
  app.add_option("--distance", aim.distance, "In m (default: what frames the scene)");
  app.add_option_function<std::array<double, 3>>(
         "--target",
         [&](const std::array<double, 3>& point) { aim.target = Vector3d(point.data()); },
         "What the camera looks at, in m (default: the middle of the scene)")
      ->type_name("X,Y,Z")
      ->delimiter(',');
}

void validate(const Options& options) {
  constexpr Range steps{.low = 0, .high = 1e15};
  require("--skip", static_cast<double>(options.skip), steps);
  if (options.steps)
    require("--steps", static_cast<double>(*options.steps),
            {static_cast<double>(options.skip), steps.high});
  const bool gif = options.makes_gif();  // Players slow a faster one.
  require("--fps", options.frames_per_second.value_or(30), {.low = 1, .high = gif ? 50.0 : 240.0});
  require("--exposure", options.studio.exposure, not_negative);
  require("--threads", options.compute.threads, {.low = 0, .high = 4096});
  check_ranges(options.aim, "--");
}

Exit dispatch(int argc, char** argv) {
  CLI::App app("Shows a scene's smoke and fire in a window, or writes a picture or a video of it",
               "vortica-view");
  app.set_version_flag("--version", "vortica-view " VORTICA_VERSION);
  Options options;
  app.add_option("scene", options.scene, "A bundled scene's name, or a TOML file")
      ->capture_default_str();
  cli::add_changes(app, options.changes);
  app.add_option(
         "--steps", options.steps,
         "Stop at this step (default: a window runs on; a file ends with the scene's duration)")
      ->transform(decimal);
  app.add_option("--skip", options.skip, "Take this many steps before the first frame")
      ->transform(decimal);
  bool headless = false;
  std::optional<std::string> fallback;
  app.add_flag("--headless", headless, "Open no window, as the next two imply");
  app.add_option("--screenshot", options.screenshot, "Write the last step's picture")
      ->type_name("FILE.png");
  CLI::Option* video = app.add_option("--video", options.video, "Write a video, through ffmpeg")
                           ->type_name("FILE.mp4|gif");
  app.add_option("--fps", options.frames_per_second, "Of the video (default: 30, or 25 in a GIF)")
      ->needs(video);
  app.add_option("--fallback", fallback, "Where no window can open, write this picture instead")
      ->type_name("FILE.png");
  add_picture(app, options);
  add_camera(app, options.aim);
  cli::add_compute(app, options.compute);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? Exit::done : Exit::bad_input;
  }
  validate(options);

  cli::catch_stop_signals();
  if (options.screenshot || options.video) return shoot(options);
  if (!headless) {
    try {
      return view(options);
    } catch (const desktop::NoWindow& error) {
      if (!fallback)
        throw RunError(error.what() + std::string("; --screenshot and --video need none"));
      fmt::print(stderr, "vortica-view: {}; writing a picture instead\n", error.what());
    }
  }
  if (!fallback) throw InputError("--headless needs --screenshot FILE.png or --video FILE.mp4");
  options.screenshot = fallback;
  return shoot(options);
}

}  // namespace
}  // namespace vortica::viewer

int main(int argc, char** argv) {
  return vortica::cli::guarded("vortica-view",
                               [&] { return vortica::viewer::dispatch(argc, argv); });
}
