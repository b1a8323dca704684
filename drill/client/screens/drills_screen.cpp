#include "screens.hpp"
#include "widgets.hpp"

namespace vortica::drill {

/// The shortest drills come first, and free play last.
void DrillsScreen::load(const Session& session) {
  is_loaded_ = true;
  for (const std::filesystem::path& file : session.library.drills()) {
    try {
      scripts_.push_back(session.library.script(file, session.drill().world()));
    } catch (const InputError& error) {
      problems_.emplace_back(error.what());
    }
  }
  std::ranges::sort(scripts_, {}, [](const Script& script) {
    return std::tuple(script.free, script.steps.size(), script.name);
  });
  if (!scripts_.empty()) role_ = scripts_.front().usual_role;
}

void DrillsScreen::draw(Session& session) {
  if (!is_loaded_) load(session);
  const Card card("drills", {0.5F, 0.5F}, {lines(52), lines(26)});
  head_screen(session, Screen::menu);
  for (const std::string& problem : problems_) write_wrapped(problem, danger_colour);
  if (scripts_.empty()) return write_wrapped(session.text("choose.none"));
  ImGui::BeginChild("list", {lines(17), 0}, false, ImGuiWindowFlags_NavFlattened);
  for (std::size_t i = 0; i < scripts_.size(); ++i) {
    ImGui::PushID(static_cast<int>(i));
    if (ImGui::RadioButton(as_label(scripts_[i].title).c_str(), i == chosen_)) {
      chosen_ = i;
      role_ = scripts_[i].usual_role;
    }
    ImGui::PopID();
  }
  ImGui::EndChild();
  ImGui::SameLine();
  ImGui::BeginGroup();
  draw_choices(session, scripts_[chosen_]);
  ImGui::EndGroup();
}

void DrillsScreen::draw_choices(Session& session, const Script& script) {
  const Text& text = session.text;
  write_wrapped(script.title, accent_colour);
  write_wrapped(script.summary);
  ImGui::Spacing();
  write(text("choose.role"), quiet_colour);
  if (ImGui::BeginTable("roles", 3)) {
    for (const Role role : script.playable_roles()) {
      ImGui::TableNextColumn();
      if (ImGui::RadioButton(as_label(session.word("roles", role)).c_str(), role_ == role))
        role_ = role;
    }
    ImGui::TableNextColumn();
    if (ImGui::RadioButton(as_label(text("choose.watch")).c_str(), !role_)) role_.reset();
    ImGui::EndTable();
  }
  write(text("choose.mode"), quiet_colour);
  for (const Mode mode : {Mode::guided, Mode::practice, Mode::assessment}) {
    if (ImGui::RadioButton(as_label(session.word("modes", mode)).c_str(), mode_ == mode))
      mode_ = mode;
    ImGui::SameLine(lines(9));
    write_wrapped(session.word("choose", mode), quiet_colour);
  }
  ImGui::Spacing();
  if (press(text("choose.start"), {-1, lines(1.9F)}) || takes_default())
    session.start_drill({script, mode_, role_});
  write_wrapped(text("report.disclaimer"), quiet_colour);
}

}  // namespace vortica::drill
