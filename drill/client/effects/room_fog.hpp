#pragma once

#include "client/scene/occlusion.hpp"
#include "client/scene/space_lights.hpp"
#include "model/state.hpp"

namespace vortica::drill {

/// The air of the rooms, as fog.glsl draws it.
class RoomFog {
 public:
  explicit RoomFog(const Layout& layout) : layout_(layout), airs_(layout.rooms.size()) {}

  void advance(const State& state, double seconds);
  void clear() { airs_.assign(airs_.size(), {}); }

  /// The share of a space's lamplight that gets down through its smoke.
  [[nodiscard]] double light_left(Space space) const;
  [[nodiscard]] bool shows_in(const Visibility& visibility) const;
  void lend(render::Uniforms& uniforms, const SpaceLights& lights, const Visibility& visibility,
            const Vector3d& eye) const;

 private:
  /// Extinctions are in 1/m.
  struct Air {
    double upper = 0;
    double lower = 0;
    double mist = 0;   ///< The water that cold CO2 has condensed.
    double depth = 0;  ///< m, of the upper layer
    double foam = 0;   ///< m

    [[nodiscard]] bool shows() const { return upper * depth + lower + mist + foam > 1e-3; }
  };

  [[nodiscard]] std::vector<Space> foggy_in(const Visibility& visibility) const;

  const Layout& layout_;
  std::vector<Air> airs_;
};

}  // namespace vortica::drill
