#include "screens.hpp"
#include "widgets.hpp"

namespace vortica::drill {
namespace {

void slide(const std::string& words, double& value, Range range, double step, const char* format,
           ImGuiSliderFlags flags = 0) {
  if (ImGui::SliderScalar(as_label(words).c_str(), ImGuiDataType_Double, &value, &range.low,
                          &range.high, format, flags))
    value = std::clamp(std::round(value / step) / (1 / step), range.low, range.high);
}

void choose_quality(Session& session) {
  using enum render::Preset;
  for (const std::optional<render::Preset> choice :
       {std::optional<render::Preset>(), {low}, {medium}, {high}}) {
    const std::string words =
        choice ? session.word("settings", *choice) : session.text("settings.automatic");
    if (ImGui::RadioButton(as_label(words).c_str(), session.settings.quality == choice))
      session.settings.quality = choice;
    ImGui::SameLine();
  }
  ImGui::SameLine(std::max(ImGui::GetCursorPosX(), ImGui::CalcItemWidth() + lines(0.9F)));
  write(session.text("settings.quality"));
}

}  // namespace

void SettingsScreen::draw(Session& session, const DeskInput& input) {
  const Text& text = session.text;
  Settings& settings = session.settings;
  // Escape, a click, or any other key with no name ends the wait and changes nothing.
  const bool waited = waits_for_key();
  if (rebinding_ && !input.presses.empty()) {
    const int key = input.presses.front().first;
    if (!name_of_key(key).empty()) rebind(settings.keys, *rebinding_, key);
    rebinding_.reset();
  }
  const Card card("settings", {0.5F, 0.5F}, {lines(60), 0}, waited ? ImGuiWindowFlags_NoNav : 0);
  head_screen(session, Screen::menu);
  ImGui::PushItemWidth(lines(24));
  slide(text("settings.sensitivity"), settings.sensitivity, sensitivities, 0.01, "%.2f",
        ImGuiSliderFlags_Logarithmic);
  slide(text("settings.field_of_view"), settings.field_of_view, fields_of_view, 1, "%.0f°");
  slide(text("settings.volume"), settings.volume, volumes, 0.05, "%.2f");
  choose_quality(session);
  ImGui::PopItemWidth();
  ImGui::Checkbox(as_label(text("settings.invert_mouse")).c_str(), &settings.invert_mouse);
  ImGui::Checkbox(as_label(text("settings.hints")).c_str(), &settings.hints);
  ImGui::Separator();
  write(text("settings.keys"), quiet_colour);
  draw_keys(session);
  if (press(text("settings.reset"))) settings = {.language = settings.language};
  if (session.screen != Screen::settings) rebinding_.reset();
}

void SettingsScreen::draw_keys(Session& session) {
  constexpr std::size_t columns = 3;
  constexpr std::size_t rows = (action_count + columns - 1) / columns;
  if (!ImGui::BeginTable("keys", columns)) return;
  for (std::size_t cell = 0; cell < rows * columns; ++cell) {
    const std::size_t index = cell / columns + cell % columns * rows;
    ImGui::TableNextColumn();
    if (index >= action_count) continue;
    const auto action = static_cast<Action>(index);
    ImGui::PushID(static_cast<int>(cell));
    if (press(rebinding_ == action ? session.text("settings.press_a_key") : session.key_for(action),
              {lines(7), 0}))
      rebinding_ = action;
    ImGui::PopID();
    ImGui::SameLine();
    write(session.word("actions", action));
  }
  ImGui::EndTable();
}

}  // namespace vortica::drill
