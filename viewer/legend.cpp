#include "legend.hpp"

#include <fmt/format.h>

#include <array>

#include "desktop/overlay.hpp"

namespace vortica::viewer {

using desktop::lines;

void draw_legend(render::ColourBy quantity, const render::ColourScale& scale) {
  if (quantity == render::ColourBy::material) return;
  constexpr std::array titles{
      "", "Q (1/s²)", "Speed (m/s)", "Age (s)", "Temperature (K above the air)", "Vorticity (1/s)"};
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const ImVec2 corner = ImGui::GetIO().DisplaySize;
  const auto at = [&](float x, float y) {
    return ImVec2(std::round(corner.x + lines(x - 17)), std::round(corner.y + lines(y - 5)));
  };
  const auto write = [&](const std::string& text, float share, float y) {
    const ImVec2 place = at(1 + 14 * share, y);
    list.AddText({place.x - share * ImGui::CalcTextSize(text.c_str()).x, place.y},
                 ImGui::GetColorU32(ImGuiCol_Text), text.c_str());
  };

  list.AddRectFilled(at(0, 0), at(16, 4.2F), ImGui::GetColorU32(ImGuiCol_WindowBg, 0.85F),
                     lines(0.3F));
  write(titles.at(static_cast<std::size_t>(quantity)), 0, 0.4F);
  const auto stops = scale.stops();
  const auto colour = [&](std::size_t i) -> ImU32 {
    return ImColor(stops.at(i).x(), stops.at(i).y(), stops.at(i).z());
  };
  for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
    const float x = 1 + 3.5F * static_cast<float>(i);
    list.AddRectFilledMultiColor(at(x, 1.7F), at(x + 3.5F, 2.6F), colour(i), colour(i + 1),
                                 colour(i + 1), colour(i));
  }
  for (const float share : {0.0F, 0.5F, 1.0F})
    write(fmt::format("{:g}", std::lerp(scale.low, scale.high, share)), share, 2.85F);
}

}  // namespace vortica::viewer
