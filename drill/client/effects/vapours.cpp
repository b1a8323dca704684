#include "vapours.hpp"

#include "client/scene/noise.hpp"

namespace vortica::drill {
namespace {

/// It is steam while something wets the fuel.
Outflow wisp_over(const Fuel& fuel) {
  const bool wet = fuel.cover > 0.05 || fuel.drenching > 0;
  const double width = 0.6 * fuel.load.diameter;
  return {.stream = {.origin = fuel.load.at + upwards(0.1),
                     .way = Vector3d::UnitZ(),
                     .speed = 0.4,
                     .spread = 25,
                     .slowing = 1.2,
                     .weight = -0.1,
                     .life = 3.5},
          .substance = wet ? Substance::steam : Substance::smoke,
          .strength = (wet ? 1 : 0.15) * ramp(80, 250, fuel.temperature),
          .mouth = {Vector3d(width, 0, 0), Vector3d(0, width, 0)}};
}

/// 1/m
double extinction_at(const Layout& layout, const State& state, const Vector3d& point) {
  const std::optional<std::size_t> room = layout.room_at(point);
  if (!room || !state.compartments[*room].stirred) return 0;
  return state.compartments[*room].at(point.z(), layout.rooms[*room].box).extinction();
}

/// From the smokier side to the clearer.
Outflow spill_through(const Layout& layout, const State& state, std::size_t index) {
  constexpr double depth = 0.5;  // m under the lintel
  const Door& door = layout.doors[index];
  const Vector3d top = door.middle() + upwards((door.shape->height - depth) / 2);
  const Vector3d out = door.across.cross(Vector3d::UnitZ()).normalized();
  const double excess =
      extinction_at(layout, state, top - 0.4 * out) - extinction_at(layout, state, top + 0.4 * out);
  const Vector3d way = std::copysign(1.0, excess) * out;
  return {.stream = {.origin = top - 0.2 * way,
                     .way = way,
                     .speed = 1.5,
                     .spread = 25,
                     .slowing = 0.9,
                     .weight = -0.09,
                     .life = 4},
          .substance = Substance::smoke,
          .strength = state.openness[index] * std::min(0.7 * std::abs(excess), 1.5),
          .mouth = {0.8 * door.across, upwards(0.8 * depth)}};
}

}  // namespace

std::vector<Outflow> vapours_of(const Layout& layout, const State& state) {
  std::vector<Outflow> vapours;
  for (const Fuel& fuel : state.fuels) {
    if (!fuel.burns()) vapours.push_back(wisp_over(fuel));
  }
  if (std::ranges::any_of(state.compartments, &Compartment::stirred)) {
    for (std::size_t i = 0; i < layout.doors.size(); ++i) {
      if (state.openness[i] > 0.2) vapours.push_back(spill_through(layout, state, i));
    }
  }
  std::erase_if(vapours, [](const Outflow& each) { return each.strength < 0.03; });
  return vapours;
}

}  // namespace vortica::drill
