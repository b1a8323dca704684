#include <fmt/format.h>

#include <ranges>

#include "screens.hpp"
#include "widgets.hpp"

namespace vortica::drill {
namespace {

constexpr ImGuiWindowFlags passive =
    ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollbar;
constexpr float hud_opacity = 0.6F;

/// Centred at this share of the screen's height, and so many lines lower.
void caption(const std::string& words, float share, float lower, ImU32 colour = IM_COL32_WHITE) {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float wrap = screen.x - lines(2);
  const ImVec2 size = ImGui::CalcTextSize(words.c_str(), nullptr, false, wrap);
  const ImVec2 at(std::round((screen.x - size.x) / 2),
                  std::round(share * (screen.y - size.y) + lines(lower)));
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  list.AddRectFilled({at.x - lines(0.5F), at.y - lines(0.2F)},
                     {at.x + size.x + lines(0.5F), at.y + size.y + lines(0.25F)},
                     ImGui::GetColorU32(ImGuiCol_WindowBg, hud_opacity), lines(0.3F));
  list.AddText(nullptr, 0, at, colour, words.c_str(), nullptr, wrap);
}

void draw_whereabouts(const Session& session) {
  const Person& me = session.me();
  const Card card("whereabouts", {0, 0}, {0, 0}, passive, hud_opacity);
  write(session.where(me.eye()));
  if (me.is_flying()) write(session.manner(), accent_colour);
  if (!me.route) return;
  const double left = length_of(std::span(me.route->path).subspan(me.route->next));
  write(session.text(me.route->walked ? "hud.walking_to" : "hud.route_to",
                     {{"place", session.what(me.route->destination)},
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
  write_heading(session.what(Target{Target::Sort::equipment, task.equipment}));
  write(session.where(session.layout.equipment[task.equipment].box.center()));
  write_heading(clock_text(left), left < 15 ? IM_COL32(255, 90, 70, 255) : accent_colour);
}

/// In an exercise, equipment is not named: knowing it is the point.
std::string prompt_for(const Session& session, const Target& target) {
  const Text::Values values{{"use", session.key_for(Action::use)},
                            {"forward", session.key_for(Action::forward)}};
  switch (target.sort) {
    case Target::Sort::door:
      return session.text(session.drill.state().opening[target.index] ? "hud.shut" : "hud.open",
                          values);
    case Target::Sort::ladder:
      return session.me().climb || session.me().is_flying() ? ""
                                                            : session.text("hud.climb", values);
    case Target::Sort::equipment:
      return session.me().exercise.is_running() ? session.text("hud.answer") : session.what(target);
    default: return {};
  }
}

std::string hints_for(const Session& session) {
  const Person& me = session.me();
  const char* key = me.exercise.is_running() ? "hud.exercise_hints" : "hud.hints";
  if (me.is_flying()) key = "hud.flying_hints";
  if (me.climb) key = "hud.ladder_hints";
  if (me.route && me.route->walked) key = "hud.route_hints";
  using enum Action;
  const auto of = [&](Action action) {
    return std::pair(name_of(action), session.key_for(action));
  };
  return session.text(key, {of(forward), of(left), of(back), of(right), of(hurry), of(up), of(down),
                            of(fly), of(plan), of(go_to), of(cancel), of(help)});
}

}  // namespace

void draw_hud(const Session& session, const Target& target) {
  const Person& me = session.me();
  draw_whereabouts(session);
  if (me.exercise.is_running()) draw_task(session, me.exercise);
  const std::string prompt =
      target.distance <= session.drill.reach_of(target) ? prompt_for(session, target) : "";
  if (!prompt.empty()) caption(prompt, 0.5F, 2.2F);
  if (session.settings.hints) caption(hints_for(session), 1, -0.8F, quiet_colour);

  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  list.AddCircleFilled({screen.x / 2, screen.y / 2}, lines(0.22F), IM_COL32(0, 0, 0, 130));
  list.AddCircleFilled({screen.x / 2, screen.y / 2}, lines(0.14F),
                       prompt.empty() ? IM_COL32_WHITE : accent_colour);
}

void draw_messages(const Session& session) {
  for (float lower = -4; const Message& message : session.messages | std::views::reverse) {
    caption(message.words, 1, lower, accent_colour);
    lower -= 1.7F;
  }
}

}  // namespace vortica::drill
