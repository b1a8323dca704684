#pragma once

// Text and widgets over a picture, by Dear ImGui, with a window or without.

#include <imgui.h>

#include <span>
#include <vector>

namespace vortica::desktop {

/// The bytes of the font that the build put in the program.
std::span<const unsigned char> font_file();

struct Lettering {
  std::span<const unsigned char> font = font_file();
  std::vector<float> sizes{15};  ///< Of ImGui's fonts, in pixels of an ordinary screen.
  /// Pairs of a first and a last letter, and then 0. These are Latin, Greek and Cyrillic.
  std::vector<ImWchar> ranges{0x20, 0x52F, 0};
};

/// Owns ImGui's context and its OpenGL back end.
class Overlay {
 public:
  explicit Overlay(Lettering lettering = {});
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
  ~Overlay();

  /// Starts a frame, once ImGui knows its size. `scale` is in pixels to a pixel of an ordinary
  /// screen.
  void begin(float scale);
  /// Draws the frame over the bound framebuffer.
  static void end();

 private:
  Lettering lettering_;
  float scale_ = 0;
};

/// In ImGui's units, from heights of a line of text.
inline float lines(float count) { return count * ImGui::GetFontSize(); }

}  // namespace vortica::desktop
