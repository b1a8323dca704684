#pragma once

#include <list>

#include "fire_plume.hpp"

namespace vortica::drill {

/// Shares a few simulations, and their tracers, among the fires that are nearest to the eye. With
/// no eye, all count as near.
class FirePlumes {
 public:
  explicit FirePlumes(const World& world) : world_(world) {}

  void advance(const State& state, double seconds, const EffectsBudget& budget,
               const std::optional<Vector3d>& eye);
  void clear() { plumes_.clear(); }

  [[nodiscard]] const std::list<FirePlume>& all() const { return plumes_; }

 private:
  /// m from the eye, and more if there is a wall between.
  [[nodiscard]] double remoteness(const Vector3d& place, std::optional<std::size_t> room) const;
  [[nodiscard]] double remoteness(const FirePlume& plume) const;
  void serve(const State& state, std::size_t fuel, const EffectsBudget& budget);

  const World& world_;
  std::optional<Vector3d> eye_;
  std::list<FirePlume> plumes_;
};

}  // namespace vortica::drill
