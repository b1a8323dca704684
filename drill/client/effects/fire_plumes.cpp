#include "fire_plumes.hpp"

namespace vortica::drill {
namespace {

// In m of remoteness.
constexpr double finest_within = 20;
constexpr double hidden_beyond = 70;  // A fire in a room.
constexpr double plume_loyalty = 10;  // So that two fires do not take turns.

}  // namespace

double FirePlumes::remoteness(const Vector3d& place, std::optional<std::size_t> room) const {
  if (!eye_) return 0;
  return (place - *eye_).norm() + (world_.layout.room_at(*eye_) == room ? 0 : 15);
}

double FirePlumes::remoteness(const FirePlume& plume) const {
  return remoteness(plume.hearth(), plume.room()) + (plume.burns() ? 0 : 2 * plume_loyalty);
}

void FirePlumes::serve(const State& state, std::size_t fuel, const EffectsBudget& budget) {
  if (std::ranges::any_of(plumes_, [&](const FirePlume& plume) { return plume.has(fuel); })) return;
  for (FirePlume& plume : plumes_) {
    if (plume.adopt(state, fuel)) return;
  }
  const double own = remoteness(state.fuels[fuel].load.at, state.fuels[fuel].room);
  if (state.fuels[fuel].room && own > hidden_beyond) return;
  if (plumes_.size() >= budget.plumes) {
    const auto last = std::ranges::max_element(
        plumes_, {}, [&](const FirePlume& plume) { return remoteness(plume); });
    if (remoteness(*last) < own + plume_loyalty) return;
    plumes_.erase(last);
  }
  // It is lit at once, or the next fuel would take its place.
  plumes_.emplace_back(world_, state, fuel, budget).advance(state, 0, budget.tracers);
}

void FirePlumes::advance(const State& state, double seconds, const EffectsBudget& budget,
                         const std::optional<Vector3d>& eye) {
  eye_ = eye;
  while (plumes_.size() > budget.plumes) plumes_.pop_back();
  for (std::size_t i = 0; i < state.fuels.size(); ++i) {
    if (state.fuels[i].burns()) serve(state, i, budget);
  }
  const auto fineness = [&](const FirePlume& plume) {
    return finest_within / std::clamp(remoteness(plume), finest_within, 3 * finest_within);
  };
  double claims = 0;
  for (const FirePlume& plume : plumes_) claims += fineness(plume);
  for (auto plume = plumes_.begin(); plume != plumes_.end();) {
    bool lives = !plume->room() || remoteness(*plume) < hidden_beyond + plume_loyalty;
    try {
      plume->advance(state, seconds, budget.tracers * fineness(*plume) / std::max(claims, 1.0));
      lives = lives && (plume->burns() || plume->simulation().tracer_count() > 0);
    } catch (const RunError&) {
      lives = false;  // It is only a picture, and its fuels get a new one.
    }
    plume = lives ? std::next(plume) : plumes_.erase(plume);
  }
}

}  // namespace vortica::drill
