#pragma once

// ImGui reads "##" in a label and "%" in a format. These show any wording as it is.

#include <algorithm>
#include <string>

#include "client/session.hpp"
#include "desktop/overlay.hpp"

namespace vortica::drill {

using desktop::lines;

/// In pixels, for `desktop::Lettering`: ordinary text, and headings.
inline constexpr std::array<float, 2> font_sizes{18, 28};

inline constexpr ImU32 accent_colour = IM_COL32(255, 176, 64, 255);
inline constexpr ImU32 danger_colour = IM_COL32(255, 110, 90, 255);
inline constexpr ImU32 good_colour = IM_COL32(120, 220, 140, 255);
inline constexpr ImU32 quiet_colour = IM_COL32(168, 176, 188, 255);

inline void write(const std::string& words) { ImGui::TextUnformatted(words.c_str()); }

inline void write(const std::string& words, ImU32 colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, colour);
  write(words);
  ImGui::PopStyleColor();
}

/// It breaks its lines at the edge of the window, or of a table's cell.
inline void write_wrapped(const std::string& words, ImU32 colour = IM_COL32_WHITE) {
  ImGui::PushTextWrapPos();
  write(words, colour);
  ImGui::PopTextWrapPos();
}

inline void write_heading(const std::string& words, ImU32 colour = IM_COL32_WHITE) {
  ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
  write(words, colour);
  ImGui::PopFont();
}

/// A space between two hashes keeps the rest of the wording in sight.
inline std::string as_label(std::string words) {
  for (std::size_t at = 0; (at = words.find("##", at)) != std::string::npos;)
    words.insert(++at, 1, ' ');
  return words;
}

inline bool press(const std::string& words, const ImVec2& size = {}) {
  return ImGui::Button(as_label(words).c_str(), size);
}

/// For a card that lies over the view.
inline constexpr ImGuiWindowFlags passive =
    ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollbar;
inline constexpr float hud_opacity = 0.78F;

/// Whether Enter was pressed before the keyboard moved to any button. It takes the likeliest.
inline bool takes_default() {
  return !ImGui::GetIO().NavVisible &&
         ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter), false) &&
         !ImGui::IsWindowAppearing();
}

/// An ImGui window with no frame, which lasts as long as this does.
class Card {
 public:
  /// `anchor` is its place in the screen, and the point of it that is there, from 0 to 1. A size of
  /// 0 fits its contents.
  Card(const char* id, const ImVec2& anchor, const ImVec2& size, ImGuiWindowFlags flags = 0,
       float opacity = 0.94F) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec2 room(screen.x - lines(1.5F), screen.y - lines(1.5F));
    ImGui::SetNextWindowPos({lines(0.75F) + anchor.x * room.x, lines(0.75F) + anchor.y * room.y},
                            ImGuiCond_Always, anchor);
    ImGui::SetNextWindowSize(size);
    ImGui::SetNextWindowSizeConstraints({0, 0}, room);
    ImGui::SetNextWindowBgAlpha(opacity);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, lines(0.35F));
    ImGui::Begin(
        id, nullptr,
        flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
  }
  Card(const Card&) = delete;
  Card& operator=(const Card&) = delete;
  ~Card() {
    ImGui::End();
    ImGui::PopStyleVar();
  }
};

/// A screen's heading, with a button that leaves it.
inline void head_screen(Session& session, Screen back) {
  write_heading(session.word("screens", session.screen));
  const std::string words = session.text("menu.back");
  const float width = ImGui::CalcTextSize(words.c_str()).x + lines(1.5F);
  ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - width);
  if (press(words, {width, 0})) session.screen = back;
  ImGui::Separator();
}

/// The three ways to get there.
inline void offer_ways(Session& session, const Destination& destination) {
  for (const auto& [key, how] : {std::pair("go.show", GoTo::How::show),
                                 {"go.walk", GoTo::How::walk},
                                 {"go.jump", GoTo::How::jump}}) {
    if (how != GoTo::How::show) ImGui::SameLine();
    if (press(session.text(key))) session.go(destination, how);
  }
}

}  // namespace vortica::drill
