#include "screens.hpp"
#include "widgets.hpp"

namespace vortica::drill {
namespace {

void choose_language(Session& session) {
  if (session.aboard || session.languages.size() < 2) return;
  ImGui::SetNextItemWidth(-1);
  if (!ImGui::BeginCombo("##language", as_label(session.text("language")).c_str())) return;
  for (const auto& [file, name] : session.languages) {
    ImGui::PushID(file.c_str());
    if (ImGui::Selectable(as_label(name).c_str())) session.settings.language = file;
    ImGui::PopID();
  }
  ImGui::EndCombo();
}

void help_row(const std::string& keys, const std::string& meaning) {
  ImGui::TableNextColumn();
  write(keys, accent_colour);
  ImGui::TableNextColumn();
  write_wrapped(meaning);
}

}  // namespace

void draw_menu(Session& session) {
  const Text& text = session.text;
  const Card card("menu", {0.04F, 0.5F}, {lines(19), 0}, 0, 0.88F);
  write_heading(text("menu.title"));
  write_wrapped(text("menu.subtitle"), quiet_colour);
  ImGui::Spacing();
  const auto item = [&](const char* key) { return press(text(key), {-1, lines(1.9F)}); };
  if (item(session.aboard ? "menu.resume" : "menu.explore")) session.come_aboard();
  if (takes_default()) session.come_aboard();
  if (session.run) {
    if (item("menu.end_drill")) session.end_drill();
  } else if (!session.me().exercise.is_running()) {
    if (item("screens.drills")) session.screen = Screen::drills;
    if (item("menu.exercise")) session.start_exercise();
  } else if (item("menu.end_exercise")) {
    session.send(GiveUp{.all = true});
  }
  for (const Screen screen : {Screen::plan, Screen::settings, Screen::help}) {
    if (press(session.word("screens", screen), {-1, lines(1.9F)})) session.screen = screen;
  }
  if (item("menu.quit")) session.quitting = true;
  if (session.run && !session.run->script().free) return;
  ImGui::Spacing();
  Conditions conditions = session.state().conditions;
  ImGui::Checkbox(as_label(text("menu.night")).c_str(), &conditions.night);
  ImGui::Checkbox(as_label(text("menu.blackout")).c_str(), &conditions.blackout);
  session.send(conditions);
  choose_language(session);
}

void draw_help(Session& session) {
  const Text& text = session.text;
  const Card card("help", {0.5F, 0.5F}, {lines(64), 0});
  head_screen(session, session.aboard ? Screen::ship : Screen::menu);
  const auto keys = [&](std::initializer_list<Action> actions) {
    std::string all;
    for (const Action action : actions) all += (all.empty() ? "" : "  ") + session.key_for(action);
    return all;
  };
  const auto either = [&](const char* mouse, const std::string& key) {
    return text("help.either", {{"mouse", text(mouse)}, {"key", key}});
  };
  if (!ImGui::BeginTable("keys", 2, ImGuiTableFlags_RowBg)) return;
  ImGui::TableSetupColumn("keys", ImGuiTableColumnFlags_WidthFixed, lines(14));
  using enum Action;
  help_row(keys({forward, left, back, right}), text("help.walk", {{"key", keys({hurry})}}));
  help_row(either("help.mouse", keys({turn_left, turn_right, look_up, look_down})),
           text("help.look"));
  help_row(either("help.click", keys({select})), text("help.select"));
  help_row(either("help.double_click", keys({use})), text("help.use"));
  help_row(either("help.hold_click", keys({select})), text("help.squeeze"));
  for (const Action action : {handle, mask, put_down, radio, wait, ignite})
    help_row(keys({action}), session.word("help", action));
  help_row(either("help.right_button", keys({secondary})), text("help.secondary"));
  help_row(keys({fly}), text("help.fly", {{"up", keys({up})}, {"down", keys({down})}}));
  for (const Action action : {go_to, plan, cancel, night, help})
    help_row(keys({action}), session.word("help", action));
  help_row(text("keys.escape"), text("help.menu"));
  ImGui::EndTable();
}

void draw_results(Session& session) {
  const Text& text = session.text;
  const std::vector<Task> tasks = session.me().exercise.tasks;
  const Card card("results", {0.5F, 0.5F}, {lines(52), 0});
  head_screen(session, Screen::ship);
  double total = 0;
  for (const Task& task : tasks) total += task.taken;
  write(text("results.summary",
             {{"found", std::to_string(std::ranges::count(tasks, true, &Task::found))},
              {"count", std::to_string(tasks.size())},
              {"time", clock_text(total)}}),
        accent_colour);
  if (ImGui::BeginTable("tasks", 5, ImGuiTableFlags_RowBg | ImGuiTableFlags_SizingFixedFit)) {
    ImGui::TableSetupColumn("equipment", ImGuiTableColumnFlags_WidthStretch);
    for (const char* key :
         {"results.equipment", "results.outcome", "results.time", "results.mistakes"}) {
      ImGui::TableNextColumn();
      write(text(key), quiet_colour);
    }
    for (const Task& task : tasks) {
      const Destination destination{Destination::Sort::equipment, task.equipment};
      ImGui::TableNextRow();
      for (const std::string& cell : {session.narrator().what(destination),
                                      text(task.found ? "results.found" : "results.missed"),
                                      clock_text(task.taken), std::to_string(task.mistakes)}) {
        ImGui::TableNextColumn();
        ImGui::AlignTextToFramePadding();
        write(cell);
      }
      ImGui::TableNextColumn();
      ImGui::PushID(ImGui::TableGetRowIndex());
      if (press(text("go.show"))) session.go(destination, GoTo::How::show);
      ImGui::PopID();
    }
    ImGui::EndTable();
  }
  if (press(text("results.again"))) session.start_exercise();
}

}  // namespace vortica::drill
