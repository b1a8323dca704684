#include <fmt/format.h>

#include "client/hands.hpp"
#include "screens.hpp"
#include "widgets.hpp"

namespace vortica::drill {
namespace {

std::string key_hint(const Session& session, Action action, Handle handle) {
  return session.text("hud.handle", {{"key", session.key_for(action)},
                                     {"action", session.word("handling", handle)}});
}

/// A ring round the point, or an arrowhead at the edge of a circle if it is out of the picture.
void point_out(const Vector3d& point, const Session& session) {
  const Person& me = session.me();
  const Vector3d way = point - me.eye();
  const Vector2d across(way.dot(direction_of(me.stance.heading - 90)),
                        -way.dot(direction_of(me.stance.heading, me.stance.pitch + 90)));
  const double depth = way.dot(me.gaze());
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const Vector2d half(screen.x / 2, screen.y / 2);
  const Vector2d offset = across / std::max(depth, 1e-3) * half.y() /
                          std::tan(session.settings.field_of_view / 2 * degree);
  const auto on_screen = [&](const Vector2d& from_middle) {
    return ImVec2(static_cast<float>(half.x() + from_middle.x()),
                  static_cast<float>(half.y() + from_middle.y()));
  };
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  if (depth > 0 && (offset.cwiseAbs().array() < 0.95 * half.array()).all()) {
    list.AddCircle(on_screen(offset), lines(1), IM_COL32(0, 0, 0, 150), 32, lines(0.28F));
    return list.AddCircle(on_screen(offset), lines(1), accent_colour, 32, lines(0.14F));
  }
  const Vector2d out = across.norm() > 1e-6 ? across.normalized() : Vector2d::UnitX();
  const Vector2d base = 0.55 * half.y() * out;
  const Vector2d side = lines(0.7F) * out.unitOrthogonal();
  list.AddTriangleFilled(on_screen(base + lines(1.4F) * out), on_screen(base + side),
                         on_screen(base - side), accent_colour);
}

/// How the step is taken, where pointing at a thing does not show it.
std::string way_to_take(const Step& step, const Session& session) {
  if (step.verb == Verb::call)
    return session.text("guide.by_radio", {{"key", session.key_for(Action::radio)},
                                           {"call", session.word("calls", step.first<Call>())}});
  if (step.verb != Verb::handle) return {};
  const auto handle = step.first<Handle>();
  const Action others = handle == Handle::put_down ? Action::put_down : Action::handle;
  return key_hint(session, handle >= Handle::check_set ? Action::mask : others, handle);
}

void draw_guidance(const Session& session, const Guide& guide) {
  ImGui::Separator();
  const Step* step = guide.step();
  if (step == nullptr) {
    const std::optional<std::size_t> coming = coming_step(session);
    write_wrapped(session.text(coming ? "guide.nothing" : "guide.finished",
                               {{"key", session.key_for(Action::wait)}}));
    if (coming)
      write_wrapped(
          hold_up(*coming, session.run->script(), session.run->record(), session.narrator()),
          quiet_colour);
    return;
  }
  write(session.text("guide.next"), quiet_colour);
  write_wrapped(step->say, accent_colour);
  if (!step->why.empty()) write_wrapped(step->why, quiet_colour);
  if (const std::string way = way_to_take(*step, session); !way.empty()) write_wrapped(way);
  if (const std::optional<Errand>& errand = guide.errand()) {
    const Vector3d point = errand->point + upwards(errand->is_floor ? 1 : 0);
    const Narrator narrator = session.narrator();
    const bool is_here = errand->target.sort != Target::Sort::nothing &&
                         narrator.where(point) == narrator.where(session.me().eye());
    const std::string place = is_here ? narrator.what(errand->target) : narrator.where(point);
    write_wrapped(session.text(
        "guide.distance",
        {{"place", place}, {"distance", whole_text((point - session.me().eye()).norm())}}));
    // From afar, the arrows on the floor lead better than a straight line does.
    const bool is_near = (point - session.me().eye()).norm() < 4 ||
                         session.drill().status().is_in_sight(session.me().eye(), point);
    if (is_near || !session.me().route) point_out(point, session);
  }
}

void draw_briefing(const Session& session, const Guide& guide) {
  const Run& run = *session.run;
  const std::optional<Role> role = session.me().role;
  const Card card("briefing", {1, 0}, {lines(21), 0}, passive, 0.88F);
  write_wrapped(fmt::format("{} · {}", run.script().title, clock_text(run.state().time())));
  write_wrapped(
      role ? fmt::format("{} · {}", session.word("roles", *role), session.word("modes", run.mode()))
           : session.text("hud.observer"),
      quiet_colour);
  if (role && run.mode() == Mode::guided && !run.script().free) draw_guidance(session, guide);
}

void draw_held(const Session& session, const Item& held) {
  const Text& text = session.text;
  const Status status = session.drill().status();
  write(session.narrator().what(Target{Target::Sort::control, held.source}));
  bool is_ready = held.hydrant.has_value();
  if (held.kind == Device::extinguisher) {
    write(text("hud.contents",
               {{"percent", whole_text(100 * held.contents / status.kind_of(held).contents)}}),
          accent_colour);
    is_ready = !held.pinned && held.lifted;
  } else if (held.kind == Device::hose) {
    const std::string pressure =
        text("hud.pressure",
             {{"bar", fmt::format("{:.1f}", held.pressure)},
              {"pattern", session.word("agents", held.spraying ? Agent::spray : Agent::jet)}});
    write(held.pressure > 0 ? pressure : text(held.hydrant ? "hud.dry" : "hud.rolled"),
          accent_colour);
  }
  if (const std::optional<Handle> handle = next_handling(&held))
    write(key_hint(session, Action::handle, *handle), quiet_colour);
  if (is_ready)
    write(text(held.hydrant ? "hud.open_nozzle" : "hud.squeeze",
               {{"key", session.key_for(Action::select)}}),
          quiet_colour);
}

void draw_gear(const Session& session) {
  const Person& me = session.me();
  const Status status = session.drill().status();
  const double borne = me.dose() / status.figures.dose_limit;
  const bool is_laden = me.holding || me.carrying || me.backing;
  if (!is_laden && !me.breathing_set && borne < 0.05) return;
  const Card card("gear", {1, 0.92F}, {0, 0}, passive, hud_opacity);
  if (const Item* held = status.held_by(me)) draw_held(session, *held);
  if (me.carrying)
    write(session.text(
        "hud.carrying",
        {{"thing", session.narrator().what(Target{Target::Sort::person, *me.carrying})}}));
  if (me.backing) write(session.text("hud.backing"));
  if (is_laden) write(key_hint(session, Action::put_down, Handle::put_down), quiet_colour);
  if (me.breathing_set) {
    write(session.text("hud.air", {{"litres", whole_text(me.breathing_set->air)}}),
          me.breathing_set->whistles ? danger_colour : accent_colour);
    write(key_hint(session, Action::mask, next_with_set(me)), quiet_colour);
  }
  if (borne >= 0.05)
    write(session.text("hud.dose", {{"percent", whole_text(100 * borne)}}), danger_colour);
}

/// The rim of a mask darkens the edge of the view, and harm reddens it.
void tint_edges(const Person& me) {
  const int red = static_cast<int>(std::min(400 * me.dose_rate, 120.0));
  if (!me.is_masked() && red < 8) return;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImU32 edge = red < 8 ? IM_COL32(0, 0, 0, 220) : IM_COL32(170, 20, 0, red + 60);
  const ImU32 clear = edge & ~IM_COL32_A_MASK;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const float depth = 0.2F * screen.y;
  list.AddRectFilledMultiColor({0, 0}, {depth, screen.y}, edge, clear, clear, edge);
  list.AddRectFilledMultiColor({screen.x - depth, 0}, screen, clear, edge, edge, clear);
  list.AddRectFilledMultiColor({0, 0}, {screen.x, depth / 2}, edge, edge, clear, clear);
  list.AddRectFilledMultiColor({0, screen.y - depth / 2}, screen, clear, clear, edge, edge);
}

}  // namespace

void draw_drill_hud(const Session& session, const Guide& guide) {
  tint_edges(session.me());
  draw_gear(session);
  if (session.run) draw_briefing(session, guide);
  if (session.traffic.empty()) return;
  const Card card("traffic", {0, 0.2F}, {lines(20), 0}, passive, hud_opacity);
  for (const Message& line : session.traffic)
    write_wrapped(line.words, line.stands_out ? IM_COL32_WHITE : quiet_colour);
}

}  // namespace vortica::drill
