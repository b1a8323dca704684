#include "app.hpp"

#include <fstream>

#include "crew/props.hpp"
#include "marks.hpp"
#include "model/ship/hull.hpp"
#include "screens/widgets.hpp"

namespace vortica::drill {
namespace {

/// The letters of the text, the drills and the languages' names, and those that a trainee may type.
desktop::Lettering lettering_for(const Session& session, std::span<const unsigned char> font,
                                 const Options& options) {
  std::vector<std::filesystem::path> drills = session.library.drills();
  if (!options.drill.empty()) drills.push_back(session.library.find_drill(options.drill));
  constexpr std::array<ImWchar, 3> latin{0x20, 0x17F, 0};
  ImFontGlyphRangesBuilder letters;
  letters.AddRanges(latin.data());
  for (const auto& [key, wording] : session.text.entries()) letters.AddText(wording.c_str());
  for (const auto& [file, name] : session.languages) letters.AddText(name.c_str());
  for (const std::filesystem::path& file : drills) {
    std::ifstream lines(file);  // One that cannot be read is reported when it is loaded.
    for (std::string line; std::getline(lines, line);) letters.AddText(line.c_str());
  }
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
    : session_(world, text, settings, library, options.report),
      font_(font_of(text)),
      artwork_(
          std::async(std::launch::async, [&] { return draw_artwork(world.layout, text, font_); })),
      window_(options.width, options.height, lettering_for(session_, font_, options)),
      renderer_(Window::loader(), world, artwork_.get()),
      governor_(is_software(window_.device()) ? render::Preset::low : render::Preset::high),
      sound_(world.layout),
      plan_(world.layout),
      destinations_(session_),
      last_eye_(session_.me().eye()),
      culling_(options.culling) {}

DrawReport App::frame(double seconds, const std::optional<Stance>& stance) {
  const DeskInput input = window_.begin_frame();
  const Intents read = desk_.read(input, session_.settings, seconds);
  const Intents intents = session_.screen == Screen::ship ? read : Intents();
  hands_.act(session_, intents);
  switch_screens(read);
  advance(seconds, intents.wait);
  if (session_.hear(seconds)) sound_.radio();
  guide_.update(session_);
  session_.quitting = session_.quitting || window_.should_close();

  const State& state = session_.state();
  sound_.set_volume(session_.settings.volume);
  sound_.update(state, session_.id(), !session_.aboard || session_.is_paused());
  renderer_.prepare(
      state, session_.settings.quality.value_or(governor_.update(seconds)), marks(intents),
      place_props(state, session_.layout, stance ? std::nullopt : std::optional(session_.id())));
  const DrawReport report = renderer_.draw(view(stance), culling_);
  draw_screen(input);
  guide_.update(session_);  // A screen may have ended the drill.
  desktop::Overlay::end();
  window_.end_frame();

  const bool in_ship = session_.screen == Screen::ship;
  window_.hold_pointer(in_ship);
  std::string doing = in_ship ? session_.manner() : session_.word("screens", session_.screen);
  if (guide_.step() != nullptr) doing.append(" - ").append(guide_.step()->say);
  window_.set_title(
      session_.text("window.title",
                    {{"place", session_.narrator().where(session_.me().eye())}, {"doing", doing}}));
  return report;
}

void App::switch_screens(const Intents& intents) {
  Screen& screen = session_.screen;
  const Screen home = session_.aboard ? Screen::ship : Screen::menu;
  if (window_.lost_focus() && screen == Screen::ship) screen = Screen::menu;
  if (settings_.waits_for_key()) return;
  if (screen == Screen::debrief) {
    if (intents.menu) session_.leave_drill();
    return;
  }
  if (intents.menu)
    screen = screen == Screen::ship || screen == Screen::settings || screen == Screen::drills
                 ? Screen::menu
                 : home;
  for (const auto& [action, opened] : {std::pair(Action::plan, Screen::plan),
                                       {Action::help, Screen::help},
                                       {Action::radio, Screen::radio}}) {
    const bool is_offered = opened != Screen::radio || session_.me().role;
    if (intents.has(action) && is_offered && (screen == home || screen == opened))
      screen = screen == opened ? home : opened;
  }
  if (screen != Screen::ship) return;
  if (intents.has(Action::cancel)) guide_.switch_arrows(session_);
  if (intents.has(Action::go_to)) ask_the_way();
}

void App::ask_the_way() {
  if (session_.me().exercise.is_running())
    return session_.say(session_.word("notices", Notice::not_in_exercise));
  if (session_.state().on_foot_only && session_.me().role)
    return session_.say(session_.word("notices", Notice::not_in_assessment));
  if (guide_.step() != nullptr) return guide_.walk_there(session_);
  session_.screen = Screen::destinations;
}

/// After a long stall, time is dropped.
void App::advance(double seconds, bool wait) {
  owed_ += session_.is_paused() ? 0 : std::min(seconds, 0.5) * session_.hasten(wait, seconds);
  while (owed_ >= tick_time) {
    owed_ -= tick_time;
    last_eye_ = session_.me().eye();
    if (!session_.tick()) owed_ = 0;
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
    const double bearing = -30 + 6 * std::sin(session_.state().time() / 25);
    return view_from(hull.center() + 1.2 * hull.sizes().x() * direction_of(bearing, 8),
                     bearing + 183, -7, 32, aspect);
  }
  // Between the last two ticks, unless the trainee has jumped.
  const Person& me = session_.me();
  const Vector3d stride = me.eye() - last_eye_;
  const Vector3d lag = stride.norm() < 1
                           ? Vector3d((1 - owed_ / tick_time) * stride + upwards(step_lag_))
                           : Vector3d::Zero();
  return view_from(me.eye() - lag - upwards(me.down ? 1.4 : 0), me.stance.heading, me.stance.pitch,
                   field_of_view, aspect);
}

std::vector<Mark> App::marks(const Intents& intents) const {
  const Person& me = session_.me();
  std::vector<Mark> marks;
  if (me.route) mark_route(*me.route, session_.layout, marks);
  if (intents.secondary && !me.exercise.is_running() && !session_.state().on_foot_only)
    mark_arc(
        arc_from(me.eye(), me.gaze(), session_.drill().world(), session_.drill().surroundings()),
        me.stance, marks);
  return marks;
}

void App::draw_screen(const DeskInput& input) {
  switch (session_.screen) {
    case Screen::menu: draw_menu(session_); break;
    case Screen::settings: settings_.draw(session_, input); break;
    case Screen::help: draw_help(session_); break;
    case Screen::plan: plan_.draw(session_); break;
    case Screen::destinations: destinations_.draw(session_); break;
    case Screen::results: draw_results(session_); break;
    case Screen::drills: drills_.draw(session_); break;
    case Screen::radio: draw_radio(session_, guide_.step()); break;
    case Screen::debrief: draw_debrief(session_); break;
    case Screen::ship:
      draw_hud(session_);
      draw_drill_hud(session_, guide_);
      break;
  }
  if (session_.screen != Screen::debrief) draw_messages(session_);
}

}  // namespace vortica::drill
