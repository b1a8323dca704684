#include "sprite_sheet.hpp"

#include "client/scene/noise.hpp"
#include "model/figures.hpp"

namespace vortica::drill {
namespace {

constexpr std::size_t sprite_size = 128;  // Texels each way.

/// One texel's place, from -1 to 1, and the noises there.
struct SpriteSpot {
  double x, y;
  double billow, relief, grain, streak;

  [[nodiscard]] double off_centre() const { return std::hypot(x, y); }

  /// From the nearest of some scattered points, in units of their spacing. It repeats.
  [[nodiscard]] double off_dots(int across, int up) const {
    const Vector2d at((x + 1) / 2 * across, (y + 1) / 2 * up);
    double nearest = 2;
    for (int i = 0; i < 9; ++i) {
      const int column = static_cast<int>(at.x()) + i % 3 - 1;
      const int row = static_cast<int>(at.y()) + i / 3 - 1;
      const int cell = (column + across) % across + across * ((row + up) % up);
      Random random(static_cast<std::uint64_t>(cell));
      const Vector2d dot{column + random.uniform(), row + random.uniform()};
      nearest = std::min(nearest, (dot - at).norm() * (0.8 + 0.6 * random.uniform()));
    }
    return nearest;
  }
};

Vector3d sprite_texel(Agent agent, const SpriteSpot& at) {
  const double round = ramp(1, 0.1, at.off_centre());
  const double rim = ramp(1, 0.75, at.off_centre());
  const double puff = rim * ramp(1, 0.2, at.off_centre() - 0.14 * at.billow);
  const double rags = round * ramp(-1.2, 1.4, at.billow);
  switch (agent) {
    case Agent::co2: return {puff, 1.2 * rags, 0.5 + 0.07 * at.relief};
    case Agent::powder:
      return {puff * (0.85 + 0.15 * at.grain), rags * (1 + 0.3 * at.grain),
              0.5 + 0.06 * at.relief + 0.02 * at.grain};
    case Agent::foam:
    case Agent::wet_chemical:
      return {rim * ramp(0.8, 0.6, at.off_centre() - 0.12 * at.billow),
              rim * ramp(0.75, 0.55, at.off_centre() - 0.22 * at.billow),
              0.55 + 0.04 * at.relief - 0.16 * at.off_dots(9, 9)};
    case Agent::jet:
      return {ramp(1, 0.6, std::abs(at.x)) * ramp(1, 0.5, std::abs(at.y)),
              rim * (0.35 * rags + ramp(0.42, 0.15, at.off_dots(6, 4))),
              0.53 + 0.14 * at.streak - 0.25 * at.x * at.x};
    case Agent::spray:
      return {rim * (0.15 * round + ramp(0.34, 0.12, at.off_dots(8, 3))),
              rim * (0.06 * round + ramp(0.24, 0.08, at.off_dots(9, 6))), 0.55 + 0.08 * at.streak};
    case Agent::mist: break;
  }
  return {round * (0.85 + 0.12 * at.streak), round * (0.8 + 0.2 * at.billow), 0.5};
}

Vector3d tile_texel(const SpriteSpot& at) {
  return {0.5 + 0.2 * at.billow, ramp(0.1, 0.7, at.off_dots(18, 18)), 0.5 + 0.16 * at.relief};
}

std::vector<Texel> draw_sprites() {
  const Noise billows(1, 5, 5, 4, 0.5);
  const Noise grains(2, 64, 64, 1);
  const Noise streaks(3, 10, 3, 3);
  constexpr std::size_t area = sprite_size * sprite_size;
  constexpr std::size_t stride = row_length / sprite_size;
  const auto centred = [](std::size_t at) {
    return (static_cast<double>(at) + 2) / layer_size * 2 - 1;
  };
  std::vector<Texel> texels((agent_count + 1) * area);
  for (std::size_t i = 0; i < texels.size(); ++i) {
    const std::size_t x = i % sprite_size * stride;
    const std::size_t y = i % area / sprite_size * stride;
    const SpriteSpot spot{centred(x),    centred(y),
                          billows(x, y), 1.5 * (billows(x, y) - billows(x + 8, y + 14)),
                          grains(x, y),  streaks(x, y)};
    const Vector3d parts = i / area < agent_count ? sprite_texel(static_cast<Agent>(i / area), spot)
                                                  : tile_texel(spot);
    Eigen::Map<Eigen::Array<std::uint8_t, 3, 1>>(texels[i].data()) =
        (255 * parts.array()).round().max(0).min(255).cast<std::uint8_t>();
  }
  return texels;
}

}  // namespace

SpriteSheet::SpriteSheet(const render::Gl& gl) : layers_(gl.GenTextures, gl.DeleteTextures) {
  gl.BindTexture(GL_TEXTURE_2D_ARRAY, layers_);
  gl.TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, sprite_size, sprite_size, agent_count + 1, 0,
                GL_RGBA, GL_UNSIGNED_BYTE, draw_sprites().data());
  gl.GenerateMipmap(GL_TEXTURE_2D_ARRAY);
  gl.TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
}

void SpriteSheet::lend(render::Uniforms& uniforms) const {
  uniforms.texture("sprites", GL_TEXTURE_2D_ARRAY, layers_)
      .set("tile_layer", static_cast<double>(agent_count));
}

}  // namespace vortica::drill
