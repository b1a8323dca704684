#pragma once

#include "vortica/render/gl.hpp"

namespace vortica::drill {

/// The effects' textures, made from noise.
///
/// Each agent has a layer, whose y runs along its flight. Its parts are the cover when fresh, the
/// cover when worn, and half the shade. Then comes a tile that repeats: billows, bubbles, and the
/// billows in relief.
class SpriteSheet {
 public:
  explicit SpriteSheet(const render::Gl& gl);

  void lend(render::Uniforms& uniforms) const;

 private:
  render::Name layers_;
};

}  // namespace vortica::drill
