#include "effects.hpp"

#include "vapours.hpp"

namespace vortica::drill {
namespace {

constexpr double longest_effects_frame = 0.1;  // s

std::vector<FoamBlock> foam_blocks_of(const Layout& layout, const State& state) {
  std::vector<FoamBlock> blocks;
  for (Space space = 0; space < layout.rooms.size(); ++space) {
    if (state.compartments[space].foam < 0.02) continue;
    Box filled = grown(layout.rooms[space].box, -0.01);
    filled.max().z() =
        std::min(filled.max().z(), filled.min().z() + state.compartments[space].foam);
    std::vector parts{filled};
    for (const Space other : layout.rooms_near(filled)) {
      if (other < space) carve(parts, grown(layout.rooms[other].box, 0.11));
    }
    for (const Box& part : parts) blocks.push_back({part, space});
  }
  return blocks;
}

}  // namespace

void Effects::clear() {
  plumes.clear();
  particles.clear();
  fog.clear();
}

void Effects::advance(const State& state, double seconds, const std::optional<Vector3d>& eye) {
  fog.advance(state, seconds);
  if (seconds == 0) return;
  std::vector<Outflow> outflows = vapours_of(layout_, state);
  for (const Stream& stream : state.streams) outflows.push_back({stream});
  const double kept_up = std::min(seconds, longest_effects_frame);
  particles.advance(state, outflows, kept_up, budget);
  plumes.advance(state, kept_up, budget, eye);
}

void Effects::follow(const State& state, render::Preset preset,
                     const std::optional<Vector3d>& eye) {
  const bool new_drill = state.time() < time || state.fuels.size() < fuel_count_;
  if (new_drill) clear();
  budget = effects_budget(preset);
  advance(state, state.time() - (new_drill ? 0 : time), eye);
  firelights.place(layout_, state, eye);
  foam = foam_blocks_of(layout_, state);
  time = state.time();
  fuel_count_ = state.fuels.size();
  ++frame;
}

void Effects::settle(const State& state, render::Preset preset, double seconds) {
  constexpr double step = 1.0 / 20;  // s
  time = state.time();
  clear();
  follow(state, preset);
  for (auto steps = std::lround(seconds / step); steps > 0; --steps) advance(state, step, {});
}

bool Effects::shows_in(const Visibility& visibility) const {
  const auto sees_plume = [&](const FirePlume& plume) { return plume.shows_in(visibility); };
  const auto sees_particle = [&](const Particle& each) { return visibility.sees(each.bounds()); };
  return fog.shows_in(visibility) || std::ranges::any_of(plumes.all(), sees_plume) ||
         std::ranges::any_of(particles.all(), sees_particle);
}

}  // namespace vortica::drill
