#pragma once

// Text and widgets over a picture, by Dear ImGui, with a window or without.

#include <imgui.h>

#include <span>

#include "vortica/render/colouring.hpp"

namespace vortica::viewer {

/// The bytes of the font that the build put in the program.
std::span<const unsigned char> font_file();

/// Owns ImGui's context and its OpenGL back end.
class Overlay {
 public:
  Overlay();
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
  ~Overlay();

  /// Starts a frame, once ImGui knows its size. `scale` is in pixels to a pixel of an ordinary
  /// screen.
  void begin(float scale);
  /// Draws the frame over the bound framebuffer.
  static void end();

 private:
  float scale_ = 0;
};

/// In ImGui's units, from heights of a line of text.
inline float lines(float count) { return count * ImGui::GetFontSize(); }

/// In the lower right corner.
void draw_legend(render::ColourBy quantity, const render::ColourScale& scale);

}  // namespace vortica::viewer
