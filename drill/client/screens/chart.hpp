#pragma once

#include <span>

#include "model/ship/polygon.hpp"
#include "widgets.hpp"

namespace vortica::drill {

inline ImU32 colour_of(const Paint& paint, int alpha = 255) {
  const auto [red, green, blue] = paint.colour.parts;
  return IM_COL32(red, green, blue, alpha);
}

/// Draws in metres on a part of the screen, with the second axis up.
struct Chart {
  ImDrawList& list;
  Vector2d middle;  ///< Pixels: where `centre` is shown.
  Vector2d centre;  ///< m
  double scale;     ///< Pixels to a metre.

  [[nodiscard]] ImVec2 at(const Vector2d& point) const {
    const Eigen::Vector2f pixel =
        (middle + scale * (point - centre).cwiseProduct(Vector2d(1, -1))).cast<float>();
    return {pixel.x(), pixel.y()};
  }

  [[nodiscard]] Vector2d point_at(const ImVec2& pixel) const {
    return centre + (Vector2d(pixel.x, pixel.y) - middle).cwiseProduct(Vector2d(1, -1)) / scale;
  }

  /// At least a pixel each way.
  void rectangle(const Vector2d& low, const Vector2d& high, ImU32 colour) const {
    const ImVec2 from = at({low.x(), high.y()});
    const ImVec2 to = at({high.x(), low.y()});
    list.AddRectFilled(from, {std::max(to.x, from.x + 1), std::max(to.y, from.y + 1)}, colour);
  }

  void line(std::span<const Vector2d> points, ImU32 colour, float pixels,
            bool closed = false) const {
    for (const Vector2d& point : points) list.PathLineTo(at(point));
    list.PathStroke(colour, closed ? ImDrawFlags_Closed : 0, pixels);
  }

  /// With hard edges, so that neighbours join with no seam.
  void polygon(const std::vector<Vector2d>& outline, ImU32 colour) const {
    const std::vector<Vector2d> points = anticlockwise(outline);
    const std::vector<std::uint32_t> indices = triangulate(points);
    list.PrimReserve(static_cast<int>(indices.size()), static_cast<int>(indices.size()));
    for (const std::uint32_t i : indices)
      list.PrimVtx(at(points[i]), ImGui::GetFontTexUvWhitePixel(), colour);
  }

  void label(const Vector2d& point, const std::string& words, ImU32 colour,
             ImU32 ground = 0) const {
    const ImVec2 size = ImGui::CalcTextSize(words.c_str());
    const ImVec2 corner(std::round(at(point).x - size.x / 2), std::round(at(point).y - size.y / 2));
    list.AddRectFilled({corner.x - 3, corner.y}, {corner.x + size.x + 3, corner.y + size.y + 1},
                       ground, 3);
    list.AddText(corner, colour, words.c_str());
  }
};

/// A kind of equipment's sign, `side` pixels wide.
inline void draw_icon(ImDrawList& list, const ImVec2& middle, float side, const EquipmentKind& kind,
                      const Layout& layout) {
  const Chart sign{list, {middle.x, middle.y}, {50, 50}, 0.008 * side};
  const Symbol& symbol = layout.ship.symbols.at(kind.icon);
  const auto pixels = [&](double size) { return static_cast<float>(size * sign.scale); };
  sign.rectangle({-18, -18}, {118, 118}, IM_COL32_WHITE);
  sign.rectangle({-12, -12}, {112, 112}, colour_of(layout.paint(kind.paint)));
  if (!kind.band.empty()) sign.rectangle({-12, -12}, {112, 24}, colour_of(layout.paint(kind.band)));
  for (const auto& line : symbol.lines) sign.line(line, IM_COL32_WHITE, pixels(symbol.pen));
  for (const auto& fill : symbol.fills) sign.polygon(fill, IM_COL32_WHITE);
  for (const Vector3d& disc : symbol.discs)
    list.AddCircleFilled(sign.at(disc.head<2>()), pixels(disc.z()), IM_COL32_WHITE, 10);
  for (const Vector3d& circle : symbol.circles)
    list.AddCircle(sign.at(circle.head<2>()), pixels(circle.z()), IM_COL32_WHITE, 12,
                   pixels(symbol.pen));
}

}  // namespace vortica::drill
