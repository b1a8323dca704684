#include "overlay.hpp"

#include <backends/imgui_impl_opengl3.h>
#include <fmt/format.h>

#include <array>

namespace vortica::viewer {
namespace {

ImGuiStyle house_style() {
  ImGuiStyle style;
  style.WindowBorderSize = 0;
  style.WindowPadding = {12, 10};
  style.FrameRounding = style.GrabRounding = style.PopupRounding = 3;
  style.ItemSpacing = {8, 5};
  const auto paint = [&](std::initializer_list<int> parts, const ImVec4& colour) {
    for (const int part : parts) style.Colors[part] = colour;
  };
  paint({ImGuiCol_WindowBg, ImGuiCol_PopupBg}, {0.075F, 0.08F, 0.095F, 1});
  paint({ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Header}, {0.18F, 0.195F, 0.23F, 1});
  paint({ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
         ImGuiCol_HeaderHovered},
        {0.26F, 0.28F, 0.33F, 1});
  paint({ImGuiCol_SliderGrab, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive},
        {0.72F, 0.38F, 0.12F, 1});
  paint({ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark}, {0.96F, 0.56F, 0.2F, 1});
  paint({ImGuiCol_Text}, {0.9F, 0.91F, 0.93F, 1});
  paint({ImGuiCol_TextDisabled}, {0.58F, 0.61F, 0.66F, 1});
  return style;
}

}  // namespace

Overlay::Overlay() {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  if (!ImGui_ImplOpenGL3_Init("#version 330 core")) {
    ImGui::DestroyContext();
    throw RunError(
        "text cannot be drawn without the OpenGL library; on Debian and Ubuntu it is in libgl1");
  }
}

Overlay::~Overlay() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void Overlay::begin(float scale) {
  ImGuiIO& io = ImGui::GetIO();
  if (scale != scale_) {
    scale_ = scale;
    // Where a window is measured in points, its pixels are smaller already.
    io.FontGlobalScale = 1 / io.DisplayFramebufferScale.x;
    ImGui::GetStyle() = house_style();
    ImGui::GetStyle().ScaleAllSizes(scale * io.FontGlobalScale);

    ImFontConfig font;
    font.FontDataOwnedByAtlas = false;
    static constexpr std::array<ImWchar, 3> latin_greek_cyrillic{0x20, 0x52F, 0};
    io.Fonts->Clear();
    io.Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(font_file().data()),
                                   static_cast<int>(font_file().size()), std::round(15 * scale),
                                   &font, latin_greek_cyrillic.data());
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void Overlay::end() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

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
