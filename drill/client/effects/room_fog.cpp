#include "room_fog.hpp"

#include "shader_row.hpp"

namespace vortica::drill {

void RoomFog::advance(const State& state, double seconds) {
  constexpr double thickest_mist = 0.3;  // 1/m
  for (std::size_t i = 0; i < airs_.size(); ++i) {
    const Compartment& room = state.compartments[i];
    const bool flooding = room.co2_flow > 0;
    const double lag = flooding ? 4 : 12;  // s
    const double mist =
        std::lerp(flooding ? thickest_mist : 0, airs_[i].mist, std::exp(-seconds / lag));
    airs_[i] = room.stirred ? Air{room.upper.extinction(), room.lower.extinction(), mist,
                                  room.depth, room.foam}
                            : Air();
  }
}

/// Most lamps hang in or under the layer, so some light is always left.
double RoomFog::light_left(Space space) const {
  if (space >= airs_.size()) return 1;
  return 1 + 0.7 * std::expm1(-0.25 * airs_[space].upper * airs_[space].depth);
}

std::vector<Space> RoomFog::foggy_in(const Visibility& visibility) const {
  std::vector<Space> spaces;
  for (Space space = 0; space < airs_.size(); ++space) {
    if (airs_[space].shows() && visibility.sees(layout_.rooms[space].box.cast<float>()))
      spaces.push_back(space);
  }
  return spaces;
}

bool RoomFog::shows_in(const Visibility& visibility) const { return !foggy_in(visibility).empty(); }

void RoomFog::lend(render::Uniforms& uniforms, const SpaceLights& lights,
                   const Visibility& visibility, const Vector3d& eye) const {
  constexpr std::size_t room_count = 5;  // As in fog.glsl.
  const std::vector<Room>& rooms = layout_.rooms;
  // A clear room counts too if it takes a part out of a foggy one.
  std::set<Space> needed;
  for (const Space foggy : foggy_in(visibility)) {
    for (const Space space : layout_.rooms_near(rooms[foggy].box)) {
      if (space <= foggy && !rooms[space].name().empty() &&
          visibility.sees(rooms[space].box.cast<float>()))
        needed.insert(space);
    }
  }
  std::vector<Space> spaces(needed.begin(), needed.end());
  std::ranges::sort(spaces, {}, [&](Space each) { return rooms[each].box.exteriorDistance(eye); });
  spaces.resize(std::min(spaces.size(), room_count));
  std::ranges::sort(spaces, std::greater());

  std::vector<Eigen::Vector4f> lows(room_count, Eigen::Vector4f::Zero());
  std::vector<Eigen::Vector4f> highs = lows;
  std::vector<Eigen::Vector4f> airs = lows;
  std::vector<Vector3f> glows(room_count, Vector3f::Zero());
  for (std::size_t i = 0; i < spaces.size(); ++i) {
    const Air& air = airs_[spaces[i]];
    const Box& box = rooms[spaces[i]].box;
    const double height = box.sizes().z();
    const double softness =
        0.01 + std::max(0.0, std::min({air.depth, height - air.depth, 0.3 + 0.04 * height}));
    const bool in_foam = layout_.room_at(eye) == spaces[i] && eye.z() < box.min().z() + air.foam;
    const Box padded = grown(box, 0.02);  // So that no ray slips out just short of a wall.
    lows[i] = shader_row(padded.min(), static_cast<double>(spaces[i]));
    highs[i] = shader_row(padded.max(), box.max().z() - air.depth);
    airs[i] = shader_row({air.upper, air.lower, in_foam ? 6 : air.mist}, softness);
    glows[i] = (light_left(spaces[i]) * lights.mean(spaces[i])).cast<float>();
  }
  uniforms.set("room_lows", lows)
      .set("room_highs", highs)
      .set("room_airs", airs)
      .set("room_lights", glows);
}

}  // namespace vortica::drill
