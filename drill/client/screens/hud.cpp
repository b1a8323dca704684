#include <fmt/format.h>

#include <ranges>

#include "screens.hpp"
#include "widgets.hpp"

namespace vortica::drill {
namespace {

/// Centred at this share of the screen's height, and so many lines lower. Returns its height in
/// lines.
float caption(const std::string& words, float share, float lower, ImU32 colour = IM_COL32_WHITE) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float wrap = std::min(screen.x - lines(2), lines(share < 1 || lower < -1 ? 34 : 100));
  const ImVec2 size = ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap);
  const ImVec2 at(std::round((screen.x - size.x) / 2),
                  std::round(share * (screen.y - size.y) + lines(lower)));
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  list.AddRectFilled({at.x - lines(0.5F), at.y - lines(0.2F)},
                     {at.x + size.x + lines(0.5F), at.y + size.y + lines(0.25F)},
                     ImGui::GetColorU32(ImGuiCol_WindowBg, hud_opacity), lines(0.3F));
  list.AddText(nullptr, 0, at, colour, words.c_str(), nullptr, wrap);
  return size.y / lines(1);
}

void draw_whereabouts(const Session& session) {
  const Person& me = session.me();
  const Card card("whereabouts", {0, 0}, {0, 0}, passive, hud_opacity);
  write(session.narrator().where(me.eye()));
  if (me.is_flying()) write(session.manner(), accent_colour);
  if (!me.route) return;
  const double left = length_of(std::span(me.route->path).subspan(me.route->next));
  write(session.text(me.route->walked ? "hud.walking_to" : "hud.route_to",
                     {{"place", session.narrator().what(me.route->destination)},
                      {"distance", fmt::format("{:.0f}", left)}}),
        accent_colour);
}

void draw_task(const Session& session, const Exercise& exercise) {
  const Task& task = exercise.tasks[exercise.current];
  const double left = task.allowed - task.taken;
  const Card card("task", {1, 0}, {0, 0}, passive, hud_opacity);
  write(session.text("hud.task", {{"number", std::to_string(exercise.current + 1)},
                                  {"count", std::to_string(exercise.tasks.size())}}),
        quiet_colour);
  write_heading(session.narrator().what(Target{Target::Sort::equipment, task.equipment}));
  write(session.narrator().where(session.layout.equipment[task.equipment].box.center()));
  write_heading(clock_text(left), left < 15 ? danger_colour : accent_colour);
}

/// The key of the wording for what `Use` would do to the target with what the trainee holds.
std::string use_of(const Session& session, const Target& target) {
  const Status status = session.drill().status();
  const Item* held = status.held_by(session.me());
  const auto holds = [&](Device kind) { return held != nullptr && held->kind == kind; };
  if (target.sort == Target::Sort::container) return holds(Device::lance) ? "hud.pierce" : "";
  if (target.sort == Target::Sort::person) {
    const Person& other = status.state.people[target.index];
    const Item* theirs = status.held_by(other);
    if (other.down) return "hud.carry";
    return theirs != nullptr && theirs->hydrant && !session.me().backing ? "hud.back_up" : "";
  }
  if (target.sort == Target::Sort::item) {
    const Device kind = status.state.items[target.index].kind;
    return holds(Device::hose) && (kind == Device::lance || kind == Device::monitor)
               ? "hud.couple"
               : "hud.pick_up";
  }
  const Device device = status.control(target.index).device();
  const bool on = status.state.on[target.index];
  if (device == Device::hydrant && holds(Device::hose) && !held->hydrant && !on)
    return "hud.couple";
  if (on && is_taken(device)) return {};
  return std::string(on && is_switch(device) ? "turn_off." : "turn_on.").append(name_of(device));
}

/// In an exercise, equipment is not named: knowing it is the point.
std::string prompt_for(const Session& session, const Target& target) {
  const Text::Values values{{"use", session.key_for(Action::use)},
                            {"forward", session.key_for(Action::forward)}};
  if (target.equipment && session.me().exercise.is_running()) return session.text("hud.answer");
  switch (target.sort) {
    case Target::Sort::door:
      return session.text(session.state().opening[target.index] ? "hud.shut" : "hud.open", values);
    case Target::Sort::ladder:
      return session.me().climb || session.me().is_flying() ? ""
                                                            : session.text("hud.climb", values);
    case Target::Sort::equipment: return session.narrator().what(target);
    case Target::Sort::nothing: return {};
    default: break;
  }
  const std::string name = session.narrator().what(target);
  const std::string use = use_of(session, target);
  if (use.empty()) return target.sort == Target::Sort::person ? name : "";
  return name + "\n" +
         session.text("hud.work",
                      {{"use", session.key_for(Action::use)}, {"action", session.text(use)}});
}

std::string hints_for(const Session& session) {
  const Person& me = session.me();
  const char* key = me.exercise.is_running() ? "hud.exercise_hints" : "hud.hints";
  if (session.run && me.role) {
    key = session.run->mode() == Mode::guided ? "hud.guided_hints" : "hud.drill_hints";
    if (session.run->script().free) key = "hud.free_hints";
  }
  if (me.is_flying()) key = "hud.flying_hints";
  if (me.climb) key = "hud.ladder_hints";
  if (me.route && me.route->walked) key = "hud.route_hints";
  using enum Action;
  const auto of = [&](Action action) {
    return std::pair(name_of(action), session.key_for(action));
  };
  return session.text(
      key, {of(forward), of(left), of(back), of(right), of(hurry), of(up), of(down), of(fly),
            of(plan), of(go_to), of(cancel), of(help), of(use), of(radio), of(wait), of(ignite)});
}

}  // namespace

void draw_hud(const Session& session) {
  const Person& me = session.me();
  const Status status = session.drill().status();
  const Target target = status.target(me, me.gaze());
  draw_whereabouts(session);
  if (me.exercise.is_running()) draw_task(session, me.exercise);
  const std::string prompt =
      target.distance <= status.reach_of(target) ? prompt_for(session, target) : "";
  if (!prompt.empty()) caption(prompt, 0.5F, 2.8F);
  if (session.settings.hints) caption(hints_for(session), 1, -0.8F, quiet_colour);

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddCircleFilled({screen.x / 2, screen.y / 2}, lines(0.22F), IM_COL32(0, 0, 0, 130));
  list.AddCircleFilled({screen.x / 2, screen.y / 2}, lines(0.14F),
                       prompt.empty() ? IM_COL32_WHITE : accent_colour);
}

void draw_messages(const Session& session) {
  for (float lower = -4; const Message& message : session.messages | std::views::reverse) {
    lower -=
        0.7F + caption(message.words, 1, lower, message.stands_out ? danger_colour : accent_colour);
  }
}

}  // namespace vortica::drill
