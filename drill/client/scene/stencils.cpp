#include "stencils.hpp"

#include <imgui_internal.h>
#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_truetype.h>

#include <algorithm>

namespace vortica::drill {
namespace {

constexpr std::size_t most_layers = 256;  // OpenGL promises no more.
constexpr int letter_cell = 64;
constexpr float capital_texels = 34;
// Cover rises over this many texels across an edge, from which the shader can sharpen a large sign.
constexpr double edge_texels = 2;

Eigen::AlignedBox2d source_of(int x, int y, int width, int height) {
  return {Vector2d(x, y) / layer_size, Vector2d(x + width, y + height) / layer_size};
}

double distance_to_line(const Vector2d& point, const Vector2d& from, const Vector2d& to) {
  const Vector2d line = to - from;
  const double share =
      std::clamp(line.dot(point - from) / std::max(line.squaredNorm(), 1e-12), 0.0, 1.0);
  return (point - from - share * line).norm();
}

/// Negative inside.
double distance_to_polygon(const Vector2d& point, const std::vector<Vector2d>& polygon) {
  double least = largest_value;
  bool inside = false;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vector2d& a = polygon[i];
    const Vector2d& b = polygon[(i + 1) % polygon.size()];
    least = std::min(least, distance_to_line(point, a, b));
    if ((a.y() > point.y()) != (b.y() > point.y()) &&
        point.x() < a.x() + (point.y() - a.y()) / (b.y() - a.y()) * (b.x() - a.x()))
      inside = !inside;
  }
  return inside ? -least : least;
}

/// Calls `paint(bounds, distance)` for each stroke, where `distance(point)` is negative on it.
template <class Brush>
void for_each_stroke(const Symbol& symbol, const Brush& paint) {
  using Area = Eigen::AlignedBox2d;
  for (const std::vector<Vector2d>& line : symbol.lines) {
    for (std::size_t i = 1; i < line.size(); ++i) {
      paint(Area(line[i - 1]).extend(line[i]), [&](const Vector2d& point) {
        return distance_to_line(point, line[i - 1], line[i]) - symbol.pen / 2;
      });
    }
  }
  for (const std::vector<Vector2d>& fill : symbol.fills) {
    Area area(Vector2d(50, 50));
    for (const Vector2d& point : fill) area.extend(point);
    paint(area, [&](const Vector2d& point) { return distance_to_polygon(point, fill); });
  }
  for (const bool filled : {true, false}) {
    for (const Vector3d& round : filled ? symbol.discs : symbol.circles) {
      const Vector2d centre = round.head<2>();
      const Vector2d reach = Vector2d::Constant(round.z());
      paint(Area(centre - reach, centre + reach), [&](const Vector2d& point) {
        const double outside = (point - centre).norm() - round.z();
        return filled ? outside : std::abs(outside) - symbol.pen / 2;
      });
    }
  }
}

}  // namespace

struct Stencils::Font {
  stbtt_fontinfo info{};
  float scale = 0;  ///< Texels to one of its units.
};

Stencils::Stencils(std::span<const unsigned char> font) : font_(std::make_unique<Font>()) {
  stbtt_InitFont(&font_->info, font.data(), stbtt_GetFontOffsetForIndex(font.data(), 0));
  font_->scale = stbtt_ScaleForMappingEmToPixels(&font_->info, capital_texels / 0.73F);
}

Stencils::~Stencils() = default;

Stencils::Cell Stencils::take_cell(int size) {
  const int across = layer_size / size;
  auto& [layer, taken] = open_layers_[size];
  if (taken % (across * across) == 0) {
    layer = weather_layer + 1 + layers.size();
    if (layer >= most_layers)
      throw InputError("the ship has too many symbols, letters and images to draw");
    layers.emplace_back(std::size_t{layer_size} * layer_size,
                        Texel{neutral_shade, neutral_shade, neutral_shade, 0});
    taken = 0;
  }
  const int cell = taken++;
  return {layer, cell % across * size, cell / across * size};
}

std::uint8_t& Stencils::cover_at(const Cell& cell, int x, int y) {
  const int texel = (cell.y + y) * layer_size + cell.x + x;
  return layers[cell.layer - weather_layer - 1][static_cast<std::size_t>(texel)][3];
}

const Stamp& Stencils::stamp_of(unsigned letter) {
  const auto [known, is_new] = letters_.try_emplace(letter);
  if (!is_new) return known->second;
  constexpr unsigned char on_edge = 215;  // Over a half, which makes the letters bold.
  int width = 0;
  int height = 0;
  int left = 0;
  int top = 0;
  const std::unique_ptr<unsigned char, void (*)(unsigned char*)> cover(
      stbtt_GetCodepointSDF(&font_->info, font_->scale, static_cast<int>(letter), 4, on_edge,
                            255 / static_cast<float>(edge_texels), &width, &height, &left, &top),
      [](unsigned char* bytes) { stbtt_FreeSDF(bytes, nullptr); });
  if (!cover) return known->second;  // A space.
  const int size = std::max(width, height) <= letter_cell ? letter_cell : 2 * letter_cell;
  const Cell cell = take_cell(size);
  for (int y = 0; y < std::min(height, size); ++y) {
    for (int x = 0; x < std::min(width, size); ++x)
      cover_at(cell, x, y) = cover.get()[(height - 1 - y) * width + x];
  }
  return known->second = {cell.layer,
                          source_of(cell.x, cell.y, width, height),
                          {Vector2d(left, -top - height) / capital_texels,
                           Vector2d(left + width, -top) / capital_texels}};
}

std::vector<Stamp> Stencils::write(const std::string& wording) {
  constexpr double line_pitch = 1.55;
  std::vector<Stamp> stamps;
  Vector2d pen(0, line_pitch / 2 * static_cast<double>(std::ranges::count(wording, '\n')) - 0.5);
  std::size_t line_start = 0;
  const std::string lines = wording + '\n';
  for (const char* next = lines.c_str(); *next != 0;) {
    unsigned letter = 0;
    next += ImTextCharFromUtf8(&letter, next, nullptr);
    if (letter == '\n') {
      for (; line_start < stamps.size(); ++line_start)
        stamps[line_start].target.translate(Vector2d(-pen.x() / 2, 0));
      pen = {0, pen.y() - line_pitch};
      continue;
    }
    if (const Stamp& stamp = stamp_of(letter); !stamp.target.isEmpty())
      stamps.emplace_back(stamp).target.translate(pen);
    int advance = 0;
    stbtt_GetCodepointHMetrics(&font_->info, static_cast<int>(letter), &advance, nullptr);
    pen.x() += static_cast<float>(advance) * font_->scale / capital_texels + 0.04;
  }
  return stamps;
}

Stamp Stencils::stamp_of(const Symbol& symbol) {
  const auto [known, is_new] = symbols_.try_emplace(&symbol);
  if (!is_new) return known->second;
  constexpr int margin = 4;
  const int size = symbol.pen < 2.5 ? 256 : 128;
  const int inside = size - 2 * margin;
  const double texels = inside / 100.0;
  const Cell cell = take_cell(size);
  for_each_stroke(symbol, [&](const Eigen::AlignedBox2d& area, const auto& distance) {
    const double spill = symbol.pen * texels / 2 + edge_texels;
    const Eigen::Array2i low =
        (area.min().array() * texels - spill).max(0).min(inside).template cast<int>();
    const Eigen::Array2i high =
        (area.max().array() * texels + spill + 1).max(0).min(inside).template cast<int>();
    for (int y = low.y(); y < high.y(); ++y) {
      for (int x = low.x(); x < high.x(); ++x) {
        const double cover =
            0.5 - distance(Vector2d(x + 0.5, y + 0.5) / texels) * texels / edge_texels;
        std::uint8_t& texel = cover_at(cell, x + margin, y + margin);
        texel = std::max(texel, static_cast<std::uint8_t>(255 * std::clamp(cover, 0.0, 1.0)));
      }
    }
  });
  return known->second = {cell.layer,
                          source_of(cell.x + margin, cell.y + margin, inside, inside),
                          {Vector2d(-0.5, -0.5), Vector2d(0.5, 0.5)}};
}

std::size_t Stencils::layer_of(const std::string& image_file) {
  const auto [known, is_new] = images_.try_emplace(&image_file);
  if (!is_new) return known->second;
  int width = 0;
  int height = 0;
  const std::unique_ptr<unsigned char, void (*)(void*)> picture(
      stbi_load_from_memory(reinterpret_cast<const unsigned char*>(image_file.data()),
                            static_cast<int>(image_file.size()), &width, &height, nullptr, 4),
      stbi_image_free);
  if (!picture)
    throw InputError(std::string("an image of this model cannot be read: ") +
                     stbi_failure_reason());
  known->second = take_cell(layer_size).layer;
  Layer& layer = layers.back();
  stbir_resize_uint8(picture.get(), width, height, 0, layer[layer.size() - layer_size].data(),
                     layer_size, layer_size, -4 * layer_size, 4);
  for (Texel& texel : layer) {
    for (std::uint8_t& part : texel) part = static_cast<std::uint8_t>(part * neutral_shade / 255);
    texel[3] = 255;
  }
  return known->second;
}

}  // namespace vortica::drill
