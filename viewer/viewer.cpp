#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "cli/stop_signal.hpp"
#include "desktop/png.hpp"
#include "legend.hpp"
#include "operator.hpp"
#include "picture_files.hpp"
#include "session.hpp"
#include "vortica/io/files.hpp"
#include "window.hpp"

namespace vortica::viewer {
namespace {

void read_keys(const Input& input, bool grid, Controls& controls, Requests& requests) {
  if (input.dropped) requests.scene = input.dropped;
  requests.save |= input.commands.find('s') != std::string::npos;
  requests.quit |= input.commands.find('q') != std::string::npos;
  const auto flip = [](bool& value) { value = !value; };
  for (const char letter : input.typed) {
    if (letter == ' ') flip(requests.play_or_pause);
    if (letter == '.') ++requests.steps;
    if (letter == 'r') requests.reset = true;
    if (letter == 'f') requests.frame = true;
    if (letter == 'p') requests.screenshot = true;
    if (letter == 'h') flip(controls.panel);
    if (letter == 't') flip(controls.studio.smoke);
    if (letter == 'v') flip(controls.studio.segments);
    if (letter == 'g') flip(controls.studio.ground);
    if (letter == 'c') {
      const std::array colours = render::colours_of(grid);
      controls.colour = colours.at(
          (std::ranges::find(colours, controls.colour) - colours.begin() + 1) % colours.size());
    }
  }
  requests.dismiss |= std::ranges::count(input.keys, GLFW_KEY_ESCAPE) > 0;
}

class Viewer {
 public:
  explicit Viewer(const Options& options)
      : session_(options),
        window_(options.width, options.height),
        studio_(Window::loader(), options.compute.threads),
        operator_(options.aim) {}

  void run() {
    int frames_to_settle = 0;  // ImGui takes a few to show the effect of an event.
    while (!quit_ && !window_.should_close() && cli::stop_signal() == 0) {
      const bool idle = frames_to_settle == 0 || window_.minimised();
      const double patience = session_.status().playing ? 0.002 : 0.02;
      if (window_.wait(idle ? patience : 0)) frames_to_settle = 3;
      if (session_.watch()) frames_to_settle = 3;
      if (window_.minimised()) continue;
      const bool fresh = take_frame();
      if (!frame_ || (!fresh && frames_to_settle == 0)) {
        busy_.lap();
        continue;
      }
      frames_to_settle = std::max(frames_to_settle - 1, draw(*frame_) ? 1 : 0);
    }
    if (played_frames_ > 0) {
      fmt::print("Drew {:.1f} frames a second while playing, and ended at the {} preset\n",
                 static_cast<double>(played_frames_) / played_time_,
                 name_of(session_.status().preset));
    }
  }

 private:
  bool take_frame() {
    std::optional<Frame> next = session_.player().take_frame();
    if (!next) return false;
    if (frame_ && next->time > frame_->time) simulated_ += next->time - frame_->time;
    if (frame_ && next->time < frame_->time) colouring_ = {};
    render::ColourBy& colour = session_.controls().colour;
    if (std::ranges::count(render::colours_of(next->is_grid()), colour) == 0) colour = {};
    frame_ = std::move(next);
    coloured_by_.reset();
    prepared_.reset();
    return true;
  }

  /// Returns whether another frame is needed.
  bool draw(const Frame& frame) {
    Input input = window_.begin_frame();
    Controls& controls = session_.controls();
    Requests requests;
    const double margin =
        controls.panel ? draw_panel(session_.status(), frame, report_, controls, requests) : 0;
    if (ImGui::GetIO().WantTextInput || ImGui::IsAnyItemActive()) {  // They are for a text box.
      input.typed.clear();
      input.keys.clear();
    }
    read_keys(input, frame.is_grid(), controls, requests);
    if (const auto& message = session_.message(); message && !requests.screenshot)
      draw_message(*message, margin, requests);
    session_.obey(requests);
    if (requests.frame || requests.scene) operator_.frame();
    quit_ = requests.quit;

    prepare(frame);
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const double aspect = std::max((1 - margin) * size.x / size.y, 0.01);
    const double seconds = since_frame_.lap();
    const bool moving =
        operator_.update(input, studio_, frame.is_flat(), aspect, std::min(seconds, 0.25));
    if (frame.is_flat()) pass_on(input.touches, margin, aspect);
    window_.set_viewport(margin);
    studio_.draw(operator_.camera());
    report_ = studio_.report();
    draw_legend(controls.colour, colouring_.scale);
    desktop::Overlay::end();
    if (requests.screenshot) session_.attempt([&] { save_picture(frame); });
    window_.end_frame();

    const Status& status = session_.status();
    window_.set_title(fmt::format("{} - step {}{} - Vortica", status.name, frame.step,
                                  status.playing ? "" : ", paused"));
    keep_time(seconds);
    return moving;
  }

  void prepare(const Frame& frame) {
    Controls& controls = session_.controls();
    Status& status = session_.status();
    if (controls.quality) governor_ = render::QualityGovernor();
    status.preset = controls.quality.value_or(governor_.preset());
    controls.studio.quality = render::quality_of(status.preset);
    if (coloured_by_ != controls.colour) {
      render::Colouring next;
      session_.attempt([&] { next = frame.colouring(controls.colour); });
      if (scaled_for_ == controls.colour && !colouring_.values.empty())
        next.scale = colouring_.scale.then(next.scale);
      colouring_ = std::move(next);
      coloured_by_ = scaled_for_ = controls.colour;
      prepared_.reset();
    }
    if (prepared_ == controls.studio) return;
    frame.prepare(studio_, controls.studio, colouring_);
    prepared_ = controls.studio;
  }

  /// From the window to the plane of a 2D grid.
  void pass_on(const std::vector<Touch>& touches, double margin, double aspect) {
    const render::Camera camera = operator_.camera();
    const double half_height =
        -camera.view(aspect).eye().y() / camera.view(aspect).projection(1, 1);
    for (Touch touch : touches) {
      const double across = (touch.place.x() - margin) / std::max(1 - margin, 1e-3);
      touch.place = {camera.target.x() + half_height * aspect * across,
                     camera.target.z() + half_height * touch.place.y()};
      session_.player().touch(touch);
    }
  }

  void save_picture(const Frame& frame) {
    const auto path = session_.source().fresh_path(std::to_string(frame.step), ".png");
    write_whole(path, [](std::ostream& file) {
      desktop::write_png(file, render::read_image(Window::loader()));
    });
    session_.tell({"Saved " + std::filesystem::absolute(path).string()});
  }

  /// `seconds` have passed since the last frame.
  void keep_time(double seconds) {
    Status& status = session_.status();
    const double simulated = std::exchange(simulated_, 0);
    const double busy = busy_.lap();
    if (std::exchange(was_playing_, status.playing) && status.playing) {
      ++played_frames_;
      played_time_ += seconds;
      const double share = status.frame_time == 0 ? 1 : -std::expm1(-seconds);
      status.frame_time += share * (seconds - status.frame_time);
      status.pace += share * (simulated / seconds - status.pace);
    }
    if (!session_.controls().quality && governor_.update(busy) != status.preset) {
      session_.tell(
          {fmt::format("Lowered the quality to {}, to keep up", name_of(governor_.preset()))},
          false);
    }
  }

  Session session_;
  Window window_;
  render::Studio studio_;
  Operator operator_;
  render::QualityGovernor governor_;

  std::optional<Frame> frame_;
  render::Colouring colouring_;
  std::optional<render::ColourBy> coloured_by_;  ///< For this frame.
  render::ColourBy scaled_for_ = render::ColourBy::material;
  std::optional<render::StudioOptions> prepared_;
  render::FrameReport report_;

  Stopwatch since_frame_;
  Stopwatch busy_;
  double simulated_ = 0;  ///< s, since the last frame
  std::int64_t played_frames_ = 0;
  double played_time_ = 0;
  bool was_playing_ = false;
  bool quit_ = false;
};

}  // namespace

cli::Exit view(const Options& options) {
  Viewer(options).run();
  return cli::Exit::done;
}

}  // namespace vortica::viewer
