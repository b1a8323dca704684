#include "patterns.hpp"

#include <algorithm>

#include "noise.hpp"

namespace vortica::drill {
namespace {

/// From 0 to a half: how far x is from a whole number.
double off_whole(double x) { return std::abs(x - std::floor(x + 0.5)); }

/// 1 on `count` lines across the tile, each of this half width in texels.
double on_lines(double x, double count, double texels) {
  return ramp(texels + 0.8, texels - 0.8, off_whole(x * count) / count * layer_size);
}

/// One texel's place in its tile, from 0 to 1, and the noises there.
struct Spot {
  double u, v;
  double blotch, patch, streak, grit;
};

struct Coat {
  double shade = 1;
  double rust = 0;
  double cover = 1;
};

Coat weathered(const Spot& at, double wear) {
  const double runs = ramp(0.9, 2.6, at.streak + 0.7 * at.blotch);
  const double scabs = ramp(1.95, 2.3, at.patch + 0.25 * at.grit + 0.25 * at.blotch);
  return {1 + 0.018 * at.blotch + 0.008 * at.grit - 0.03 * wear * ramp(0, 2, at.streak),
          wear * std::max(0.3 * runs, 0.75 * scabs)};
}

/// The light that an outer flat, a flank, the inner flat and the other flank catch.
double corrugation(double phase) {
  const double x = phase - std::floor(phase);
  return 1.04 - 0.38 * ramp(0.24, 0.30, x) + 0.24 * ramp(0.46, 0.54, x) +
         0.27 * ramp(0.72, 0.80, x) - 0.13 * ramp(0.93, 1, x);
}

Coat container_side(const Spot& at) {
  Coat look = weathered(at, 0.9);
  const double to_edge = off_whole(at.v);
  look.shade *= std::lerp(0.86, corrugation(22 * at.u), ramp(0.035, 0.06, to_edge));
  look.shade *= 1 + 0.025 * at.blotch - 0.1 * ramp(0.3, 0, at.v);
  look.rust = std::max(
      look.rust, 0.6 * ramp(1.6, 3, at.patch + 0.5 * at.streak + 1.8 * ramp(0.12, 0.02, to_edge)));
  return look;
}

/// Two leaves that meet at the tile's edge, with their locking bars and the bars' shadows.
Coat container_doors(const Spot& at) {
  Coat look = weathered(at, 0.9);
  const double out = off_whole(at.u);
  look.shade *= std::lerp(corrugation(-5 * at.v + 0.4), 1,
                          std::max(ramp(0.05, 0.04, out), ramp(0.42, 0.43, out)));
  const double gasket =
      std::max({ramp(0.008, 0.004, out), ramp(0.008, 0.004, std::abs(out - 0.455)),
                ramp(0.008, 0.004, std::abs(off_whole(at.v) - 0.055))});
  const double to_bar = std::min(std::abs(out - 0.09), std::abs(out - 0.3));
  look.shade *= (1 - 0.8 * gasket) * (1 - 0.35 * ramp(0.03, 0.005, to_bar));
  return look;
}

Coat hull_plating(const Spot& at) {
  Coat look = weathered(at, 0.55);
  look.shade *= 1 + 0.03 * at.blotch + 0.025 * std::cos(2 * std::numbers::pi * 8 * at.u) -
                0.09 * std::max(on_lines(at.u, 2, 0.6), on_lines(at.v, 6, 0.6));
  return look;
}

/// Raised lozenges that lie each way by turns, lit from one side.
Coat chequer_plate(const Spot& at) {
  constexpr double cells = 16;
  const double x = at.u * cells - std::floor(at.u * cells) - 0.5;
  const double y = at.v * cells - std::floor(at.v * cells) - 0.5;
  const double way =
      (static_cast<int>(at.u * cells) + static_cast<int>(at.v * cells)) % 2 == 0 ? 1 : -1;
  const double across = x - way * y;
  const double raised = ramp(1.25, 0.7, std::hypot((x + way * y) / 0.7, across / 0.17));
  return {(0.95 + 0.03 * at.blotch + 0.015 * at.patch + raised * (0.12 + 1.5 * across)) *
          (1 - 0.5 * std::max(on_lines(at.u, 1, 1), on_lines(at.v, 1, 1)))};
}

Coat look_of(Pattern pattern, const Spot& at) {
  const double joint = std::max(on_lines(at.u, 2, 0.8), on_lines(at.v, 2, 0.8));
  switch (pattern) {
    case Pattern::plain: return {};
    case Pattern::painted: return weathered(at, 0.12);
    case Pattern::weathered: return weathered(at, 0.85);
    case Pattern::plating: return hull_plating(at);
    case Pattern::nonslip:
      return {(1 + 0.035 * at.blotch + 0.02 * at.patch + 0.022 * at.grit) *
                  (1 - 0.12 * on_lines(at.u, 1, 1)),
              0.55 * ramp(1.9, 2.9, at.patch + 0.5 * at.blotch + 0.3 * at.grit)};
    case Pattern::corrugated: return container_side(at);
    case Pattern::container_doors: return container_doors(at);
    case Pattern::chequer: return chequer_plate(at);
    case Pattern::panelled:
      return {(1 + 0.006 * at.blotch + 0.006 * at.streak) * (1 - 0.35 * on_lines(at.u, 4, 0.9))};
    case Pattern::ceiling:
      return {(1 + 0.006 * at.grit) *
              (1 - 0.3 * on_lines(at.v, 8, 0.9) - 0.15 * on_lines(at.u, 1, 0.9))};
    case Pattern::tiles:
      return {(1 + 0.015 * at.blotch + 0.02 * at.patch + 0.03 * at.grit) * (1 - 0.22 * joint)};
    case Pattern::lagging:
      return {1 + 0.03 * at.blotch + 0.02 * at.streak - 0.35 * on_lines(at.v, 3, 1.5) +
              0.15 * on_lines(at.v - 0.01, 3, 1.5)};
    case Pattern::hazard: return {1 + 0.02 * at.patch - 0.85 * on_lines(at.u + at.v, 4, 32)};
    case Pattern::louvres:
      return {0.3 + 0.8 * ramp(0.15, 0.6, 10 * at.v - std::floor(10 * at.v)) -
              0.2 * on_lines(at.v, 10, 2)};
    case Pattern::wood: return {1 + 0.06 * at.streak + 0.02 * at.blotch};
    case Pattern::rope:
      return {0.62 + 0.9 * std::sqrt(0.5 * off_whole(8 * at.v + 2 * at.u)) + 0.04 * at.grit};
    case Pattern::oily:
      return {1 + 0.02 * at.blotch + 0.008 * at.grit -
              0.2 * ramp(0.8, 3, at.streak + 0.8 * at.blotch)};
    case Pattern::grating:
      return {1 + 0.04 * at.blotch, 0,
              std::max({on_lines(at.v, 24, 5), on_lines(at.u, 10, 3.5), 0.2})};
    case Pattern::glass: return {1, 0, 0.13};
  }
  return {};
}

std::uint8_t to_byte(double share) {
  return static_cast<std::uint8_t>(std::clamp(255 * share, 0.0, 255.0));
}

Texel texel_of(const Coat& look) {
  const auto mixed = [&](double rust) {
    return to_byte(neutral_shade / 255.0 * look.shade * (1 + look.rust * (rust - 1)));
  };
  return {mixed(0.5), mixed(0.29), mixed(0.17), to_byte(look.cover * (1 - look.rust))};
}

}  // namespace

std::vector<Layer> draw_patterns() {
  const Noise blotch(1, 4, 4, 5);
  const Noise patch(2, 12, 12, 5, 0.62);
  const Noise streak(3, 48, 2, 4, 0.62);
  const Noise grit(4, 256, 256, 1);
  const Noise waves(5, 6, 12, 5, 0.5);
  std::vector<Layer> layers(weather_layer + 1, Layer(row_length * row_length));
  for (std::size_t i = 0; i < row_length * row_length; ++i) {
    const std::size_t x = i % row_length;
    const std::size_t y = i / row_length;
    const Spot at{(static_cast<double>(x) + 0.5) / row_length,
                  (static_cast<double>(y) + 0.5) / row_length,
                  blotch(x, y),
                  patch(x, y),
                  streak(x, y),
                  grit(x, y)};
    for (std::size_t layer = 0; layer < weather_layer; ++layer)
      layers[layer][i] = texel_of(look_of(static_cast<Pattern>(layer), at));
    layers[weather_layer][i] = {to_byte(0.5 + 1.2 * (waves(x + 1, y) - waves(x, y))),
                                to_byte(0.5 + 1.2 * (waves(x, y + 1) - waves(x, y))),
                                to_byte(0.5 + 0.17 * at.patch),
                                to_byte(0.5 + 0.17 * at.blotch + 0.02 * at.patch)};
  }
  return layers;
}

Vector2d tile_of(Pattern pattern) {
  switch (pattern) {
    case Pattern::plating: return {24, 18};
    case Pattern::weathered:
    case Pattern::nonslip: return {5, 5};
    case Pattern::corrugated: return {6.096, 2.591};
    case Pattern::container_doors: return {2.438, 2.591};
    case Pattern::painted:
    case Pattern::oily: return {3, 3};
    case Pattern::panelled:
    case Pattern::ceiling: return {2.4, 2.4};
    case Pattern::lagging: return {2, 2};
    case Pattern::rope: return {0.5, 0.5};
    default: return {1, 1};
  }
}

}  // namespace vortica::drill
