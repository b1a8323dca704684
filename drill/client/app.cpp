#include "app.hpp"

#include "marks.hpp"
#include "model/ship/hull.hpp"
#include "screens/widgets.hpp"

namespace vortica::drill {
namespace {

/// The letters of the text and of the languages' names, and those that a trainee may type.
desktop::Lettering lettering_for(const Session& session, std::span<const unsigned char> font) {
  constexpr std::array<ImWchar, 3> latin{0x20, 0x17F, 0};
  ImFontGlyphRangesBuilder letters;
  letters.AddRanges(latin.data());
  for (const auto& [key, wording] : session.text.entries()) letters.AddText(wording.c_str());
  for (const auto& [file, name] : session.languages) letters.AddText(name.c_str());
  ImVector<ImWchar> ranges;
  letters.BuildRanges(&ranges);
  return {font, {font_sizes.begin(), font_sizes.end()}, {ranges.begin(), ranges.end()}};
}

/// Slow frames would otherwise have to show it, and those of the high preset take a second each.
bool is_software(const std::string& device) {
  return std::ranges::any_of(
      std::array{"llvmpipe", "softpipe", "Software", "Basic Render"},
      [&](const char* sign) { return device.find(sign) != std::string::npos; });
}

}  // namespace

App::App(const Options& options, const Library& library, const Text& text, const World& world,
         Settings& settings)
    : culling_(options.culling),
      session_(world, text, settings, library),
      font_(font_of(text)),
      artwork_(
          std::async(std::launch::async, [&] { return draw_artwork(world.layout, text, font_); })),
      window_(options.width, options.height, lettering_for(session_, font_)),
      renderer_(Window::loader(), world, artwork_.get()),
      governor_(is_software(window_.device()) ? render::Preset::low : render::Preset::high),
      plan_(world.layout),
      destinations_(session_),
      last_eye_(session_.me().eye()) {}

DrawReport App::frame(double seconds, const std::optional<Stance>& stance) {
  const DeskInput input = window_.begin_frame();
  const Intents read = desk_.read(input, session_.settings, seconds);
  const Intents intents = session_.screen == Screen::ship ? read : Intents();
  act(intents);
  switch_screens(read);
  advance(seconds);
  session_.hear(seconds);
  session_.quitting = session_.quitting || window_.should_close();

  renderer_.prepare(session_.drill.state(),
                    session_.settings.quality.value_or(governor_.update(seconds)), marks(intents));
  const DrawReport report = renderer_.draw(view(stance), culling_);
  draw_screen(input);
  desktop::Overlay::end();
  window_.end_frame();

  const bool in_ship = session_.screen == Screen::ship;
  window_.hold_pointer(in_ship);
  window_.set_title(session_.text(
      "window.title",
      {{"place", session_.where(session_.me().eye())},
       {"doing", in_ship ? session_.manner() : session_.word("screens", session_.screen)}}));
  return report;
}

void App::switch_screens(const Intents& intents) {
  Screen& screen = session_.screen;
  const Screen home = session_.aboard ? Screen::ship : Screen::menu;
  if (window_.lost_focus() && screen == Screen::ship) screen = Screen::menu;
  if (settings_.waits_for_key()) return;
  if (intents.menu)
    screen = screen == Screen::ship || screen == Screen::settings ? Screen::menu : home;
  for (const auto& [action, opened] :
       {std::pair(Action::plan, Screen::plan), {Action::help, Screen::help}}) {
    if (intents.has(action) && (screen == home || screen == opened))
      screen = screen == opened ? home : opened;
  }
  if (!intents.has(Action::go_to) || screen != Screen::ship) return;
  if (session_.me().exercise.is_running())
    return session_.say(session_.word("notices", Notice::not_in_exercise));
  screen = Screen::destinations;
}

void App::act(const Intents& intents) {
  const Person& me = session_.me();
  session_.send(intents.move);
  session_.send(intents.look);
  if (intents.select) session_.send(Select{me.gaze()});
  if (intents.use) session_.send(Use{me.gaze()});
  if (intents.secondary_ends) session_.send(Teleport{me.gaze()});
  if (intents.has(Action::fly)) session_.send(Fly{!me.is_flying()});
  if (intents.has(Action::cancel))
    session_.send(me.exercise.is_running() ? Command(GiveUp()) : DropRoute());
  const auto [night, blackout] = session_.drill.state().conditions;
  if (intents.has(Action::night)) session_.send(Conditions{!night, blackout});
}

/// The menu, the settings and the help stop the clock. After a long stall, time is dropped.
void App::advance(double seconds) {
  const bool paused = session_.aboard && session_.screen < Screen::ship;
  owed_ += paused ? 0 : std::min(seconds, 0.5);
  while (owed_ >= tick_time) {
    owed_ -= tick_time;
    last_eye_ = session_.me().eye();
    session_.drill.tick();
    const double rise = session_.me().eye().z() - last_eye_.z();
    const bool stepped = std::abs(rise) > 0.1 && !session_.me().is_flying();
    if (stepped) last_eye_.z() += rise;
    step_lag_ = 0.8 * step_lag_ + (stepped ? std::clamp(rise, -0.1, body::step) : 0);
  }
}

/// Behind the start menu, it circles off the bow.
render::View App::view(const std::optional<Stance>& stance) const {
  const auto [width, height] = window_.size();
  const double aspect = 1.0 * std::max(width, 1) / std::max(height, 1);
  const double field_of_view = session_.settings.field_of_view;
  if (stance)
    return view_from(stance->feet + upwards(body::eye_height), stance->heading, stance->pitch,
                     field_of_view, aspect);
  if (!session_.aboard) {
    const Box hull = bounds_of(session_.layout.ship.hull);
    const double bearing = -30 + 6 * std::sin(session_.drill.state().time() / 25);
    return view_from(hull.center() + 1.2 * hull.sizes().x() * direction_of(bearing, 8),
                     bearing + 183, -7, 32, aspect);
  }
  // Between the last two ticks, unless the trainee has jumped.
  const Person& me = session_.me();
  const Vector3d stride = me.eye() - last_eye_;
  const Vector3d lag = stride.norm() < 1
                           ? Vector3d((1 - owed_ / tick_time) * stride + upwards(step_lag_))
                           : Vector3d::Zero();
  return view_from(me.eye() - lag, me.stance.heading, me.stance.pitch, field_of_view, aspect);
}

std::vector<Mark> App::marks(const Intents& intents) const {
  const Person& me = session_.me();
  std::vector<Mark> marks;
  if (me.route) mark_route(*me.route, session_.layout, marks);
  if (intents.secondary && !me.exercise.is_running())
    mark_arc(arc_from(me.eye(), me.gaze(), session_.drill.world(), session_.drill.surroundings()),
             me.stance, marks);
  return marks;
}

void App::draw_screen(const DeskInput& input) {
  const Person& me = session_.me();
  switch (session_.screen) {
    case Screen::menu: draw_menu(session_); break;
    case Screen::settings: settings_.draw(session_, input); break;
    case Screen::help: draw_help(session_); break;
    case Screen::plan: plan_.draw(session_); break;
    case Screen::destinations: destinations_.draw(session_); break;
    case Screen::results: draw_results(session_); break;
    case Screen::ship:
      draw_hud(session_,
               session_.drill.world().target(session_.drill.surroundings(), me.eye(), me.gaze()));
      break;
  }
  draw_messages(session_);
}

}  // namespace vortica::drill
