#include <fmt/format.h>

#include <cmath>

#include "cli/status_line.hpp"
#include "cli/stop_signal.hpp"
#include "desktop/overlay.hpp"
#include "desktop/png.hpp"
#include "legend.hpp"
#include "options.hpp"
#include "picture_files.hpp"
#include "run.hpp"
#include "vortica/io/files.hpp"
#include "vortica/io/scene_file.hpp"

namespace vortica::viewer {
namespace {

namespace fs = std::filesystem;

class Stopped : public std::exception {};

/// A run, and a camera on it that needs no display.
class Shoot {
 public:
  Shoot(const Options& options, const AnyScene& scene, render::Headless& context)
      : options_(options),
        context_(context),
        run_(scene, options.compute),
        studio_(context.loader(), options.compute.threads) {
    if (options.colour != render::ColourBy::material) overlay_.emplace();
  }

  void run_to(std::int64_t step) {
    while (cli::stop_signal() == 0 && run_.step_count() < step) {
      run_.step();
      status_.update([&] { return fmt::format("step {} of {}", run_.step_count(), step); });
    }
    if (cli::stop_signal() != 0) throw Stopped();
  }

  /// The camera has had `seconds` to follow the scene since the last picture.
  render::Image picture(double seconds) {
    const Frame frame = run_.frame();
    render::Colouring colouring = frame.colouring(options_.colour);
    colouring.scale = scale_.emplace(scale_ ? scale_->then(colouring.scale) : colouring.scale);
    render::StudioOptions settings = options_.studio;
    settings.quality = render::quality_of(options_.quality.value_or(render::Preset::high));

    return context_.capture(options_.width, options_.height, [&] {
      frame.prepare(studio_, settings, colouring);
      const render::Camera goal =
          studio_.camera(options_.aim, 1.0 * options_.width / options_.height);
      if (!camera_) camera_ = goal;
      camera_->follow(goal, seconds);
      studio_.draw(*camera_);
      if (!overlay_) return;
      const ImVec2 size(static_cast<float>(options_.width), static_cast<float>(options_.height));
      ImGui::GetIO().DisplaySize = size;
      overlay_->begin(std::clamp(std::min(size.x, size.y) / 640, 0.7F, 6.0F));
      draw_legend(options_.colour, *scale_);
      desktop::Overlay::end();
    });
  }

 private:
  const Options& options_;
  render::Headless& context_;
  Run run_;
  render::Studio studio_;
  std::optional<desktop::Overlay> overlay_;
  std::optional<render::Camera> camera_;
  std::optional<render::ColourScale> scale_;
  cli::StatusLine status_;
};

void require_extension(const char* key, const std::optional<std::string>& path,
                       const std::vector<std::string>& allowed) {
  if (!path || std::ranges::count(allowed, extension_of(*path)) > 0) return;
  throw SettingError(
      key, fmt::format("is \"{}\"; it must end in {}", *path, fmt::join(allowed, " or ")));
}

/// Frames are evenly spaced in simulated time, so the video plays at the true speed.
void record(Shoot& run, const Options& options, double dt, std::int64_t last, std::ostream& file) {
  const bool gif = options.makes_gif();
  const double rate = options.frames_per_second.value_or(gif ? 25 : 30);
  Video video(gif, options.width, options.height, rate);
  const double frames =
      std::max(1.0, std::round(static_cast<double>(last - options.skip) * dt * rate));
  for (std::int64_t frame = 1; static_cast<double>(frame) <= frames; ++frame) {
    const double steps = std::min(static_cast<double>(frame) / (rate * dt), 1e18);
    run.run_to(std::min<std::int64_t>(options.skip + std::llround(steps), last));
    video.add(run.picture(1 / rate));
  }
  video.finish(file);
}

/// Opens the file, if there is one, before the work, so that a bad path costs no time.
void writing(const std::optional<std::string>& path,
             const std::function<void(std::ostream&)>& work) {
  std::ostringstream nowhere;
  if (!path) return work(nowhere);
  write_whole(*path, work);
  fmt::print("Wrote {}\n", fs::absolute(*path).lexically_normal().string());
}

}  // namespace

cli::Exit shoot(const Options& options) {
  require_extension("--screenshot", options.screenshot, {".png"});
  require_extension("--video", options.video, {".mp4", ".gif"});
  const AnyScene scene = load_any_scene(options.scene, options.changes);
  render::require_colour(options.colour, std::holds_alternative<GridScene>(scene));
  const auto timing =
      std::visit([](const auto& each) { return std::pair(each.dt, each.duration); }, scene);
  const double dt = timing.first;
  const std::int64_t last =
      options.steps.value_or(std::llround(std::min(timing.second / dt, 1e18)));
  if (options.skip > last) {
    throw SettingError("--skip", fmt::format("is {}, but the scene ends at step {}; give --steps",
                                             options.skip, last));
  }

  try {
    render::Headless context;
    context.run([&] {
      writing(options.screenshot, [&](std::ostream& still) {
        Shoot run(options, scene, context);
        if (options.video)
          writing(options.video, [&](std::ostream& file) { record(run, options, dt, last, file); });
        run.run_to(last);
        if (options.screenshot) desktop::write_png(still, run.picture(largest_value));
      });
    });
  } catch (const Stopped&) {
    fmt::print(stderr, "vortica-view: stopped; no unfinished file was written\n");
    return static_cast<cli::Exit>(128 + cli::stop_signal());
  }
  return cli::Exit::done;
}

}  // namespace vortica::viewer
