#pragma once

#include "client/scene/occlusion.hpp"
#include "effects_budget.hpp"
#include "model/state.hpp"
#include "vortica/render/smoke_renderer.hpp"

namespace vortica::drill {

/// One Vortica simulation: the flames and smoke of neighbouring fuels, among the ship's solids.
class FirePlume {
 public:
  /// It is laid out around this fuel of the state's, which it adopts.
  FirePlume(const World& world, const State& state, std::size_t fuel, const EffectsBudget& budget);

  [[nodiscard]] bool has(std::size_t fuel) const;
  /// False if the fuel is too far off, or there is no place for it.
  bool adopt(const State& state, std::size_t fuel);

  /// Keeps about this many tracers alive. Throws a `RunError` if the flow has blown up.
  void advance(const State& state, double seconds, double tracers);

  [[nodiscard]] bool burns() const;
  [[nodiscard]] const Simulation<float>& simulation() const { return simulation_; }
  [[nodiscard]] std::vector<render::Material> materials() const;
  [[nodiscard]] const Vector3d& hearth() const { return hearth_; }
  [[nodiscard]] std::optional<std::size_t> room() const { return room_; }
  [[nodiscard]] bool shows_in(const Visibility& visibility) const {
    return !bounds_.isEmpty() && visibility.sees(bounds_);
  }

 private:
  /// Each has its own kinds of tracer, since their looks depend on its size.
  struct Source {
    std::size_t fuel = 0;
    Fire fire = {};
    std::optional<EmitterId> emitter = {};
  };

  void feed(Source& source, const Fuel& fuel, double tracers);
  void shed_billows(const State& state, std::size_t source, double seconds);

  const Obstacles& obstacles_;
  Random random_{1};
  Vector3d hearth_;
  std::optional<std::size_t> room_;
  Box region_;  ///< In which it knows the ship.
  std::vector<std::size_t> doors_;
  Simulation<float> simulation_;
  std::vector<Source> sources_;
  Boxf bounds_;  ///< Of its tracers.
};

}  // namespace vortica::drill
