#pragma once

#include "fire_plumes.hpp"
#include "firelights.hpp"
#include "particle_system.hpp"
#include "room_fog.hpp"

namespace vortica::drill {

/// A part of a room that foam fills.
struct FoamBlock {
  Box box;
  Space space = 0;
};

/// All that shows a state's fire, smoke and agents, and that takes no OpenGL to move. Nothing here
/// acts on the drill.
class Effects {
 public:
  /// The world must outlive it.
  explicit Effects(const World& world)
      : plumes(world), particles(world), fog(world.layout), layout_(world.layout) {}

  /// Moves on to the state's time, but its flows by a tenth of a second at most. It starts afresh
  /// if that time has gone back.
  void follow(const State& state, render::Preset preset, const std::optional<Vector3d>& eye = {});
  /// Starts afresh, and runs for so long on a state that stands still.
  void settle(const State& state, render::Preset preset, double seconds = 7);

  /// Whether anything in the air may show.
  [[nodiscard]] bool shows_in(const Visibility& visibility) const;
  [[nodiscard]] Space open_air() const { return layout_.rooms.size(); }

  FirePlumes plumes;
  ParticleSystem particles;
  RoomFog fog;
  Firelights firelights;
  std::vector<FoamBlock> foam;
  EffectsBudget budget = effects_budget(render::Preset::low);
  double time = 0;          ///< s, of the state
  std::uint64_t frame = 0;  ///< It changes whenever the rest may have.

 private:
  void clear();
  void advance(const State& state, double seconds, const std::optional<Vector3d>& eye);

  const Layout& layout_;
  std::size_t fuel_count_ = 0;
};

}  // namespace vortica::drill
