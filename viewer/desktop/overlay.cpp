#include "overlay.hpp"

#include <backends/imgui_impl_opengl3.h>

#include <cmath>

#include "vortica/core/error.hpp"

namespace vortica::desktop {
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

Overlay::Overlay(Lettering lettering) : lettering_(std::move(lettering)) {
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
    io.Fonts->Clear();
    for (const float size : lettering_.sizes) {
      io.Fonts->AddFontFromMemoryTTF(const_cast<unsigned char*>(lettering_.font.data()),
                                     static_cast<int>(lettering_.font.size()),
                                     std::round(size * scale), &font, lettering_.ranges.data());
    }
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
  }
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();
}

void Overlay::end() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace vortica::desktop
