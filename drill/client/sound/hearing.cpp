#include "hearing.hpp"

#include <algorithm>

#include "model/ship/fittings.hpp"

namespace vortica::drill {
namespace {

// Shares of the amplitude.
constexpr double through_wall = 0.15;
constexpr double through_doorway = 0.7;
constexpr double faintest_heard = 0.006;

}  // namespace

Hearing::Hearing(const State& state, const Layout& layout, const Vector3d& ear)
    : state_(state), layout_(layout), ear_(ear), own_side_(side_at(ear)) {}

/// A doorway is in no room, but it is not in the open air.
Hearing::Side Hearing::side_at(const Vector3d& point) const {
  for (const double nudge : {0.0, 0.6 * plate_thickness, -0.6 * plate_thickness}) {
    if (const Side room = layout_.room_at(point + Vector3d::Constant(nudge))) return room;
  }
  return {};
}

double Hearing::passing_from(Side side, const Vector3d& point) const {
  if (side == own_side_) return 1;
  const auto bounds = [&](Side room, const Vector3d& inside) {
    return room ? layout_.rooms[*room].box : grown(Box(inside), 5);
  };
  // Only what is next door comes through the steel.
  const bool adjoins = bounds(side, point).exteriorDistance(bounds(own_side_, ear_)) < 1;
  double share = adjoins ? through_wall : 0;
  for (std::size_t i = 0; i < layout_.doors.size(); ++i) {
    if (state_.openness[i] == 0) continue;
    const Door& door = layout_.doors[i];
    const Vector3d out = 0.4 * door.across.cross(Vector3d::UnitZ()).normalized();
    const std::array joined{side_at(door.middle() + out), side_at(door.middle() - out)};
    if (std::ranges::is_permutation(joined, std::array{side, own_side_}))
      share = std::max(share, std::lerp(through_wall, through_doorway, state_.openness[i]));
  }
  return share;
}

void Hearing::add_from(Side side, const Vector3d& point, Voice voice, Loudness loudness) {
  const double distance = (point - ear_).norm();
  voice.gain = loudness.gain * loudness.carry / std::max(distance, loudness.carry);
  if (voice.gain < faintest_heard) return;
  voice.treble = passing_from(side, point);
  voice.gain *= voice.treble;
  if (distance > body::radius) voice.from = point;
  if (voice.gain >= faintest_heard) add(voice);
}

void Hearing::add_at(const Vector3d& point, Voice voice, Loudness loudness) {
  add_from(side_at(point), point, std::move(voice), loudness);
}

void Hearing::add_in(std::size_t room, Clip clip, Loudness loudness) {
  const Box& box = layout_.rooms[room].box;
  add_from(room, ear_.cwiseMax(box.min()).cwiseMin(box.max()), {clip, room}, loudness);
}

std::vector<Voice> Hearing::voices() const {
  std::vector<Voice> loudest = voices_;
  std::ranges::sort(loudest, std::greater(), &Voice::gain);
  loudest.resize(std::min(loudest.size(), most_voices));
  return loudest;
}

}  // namespace vortica::drill
