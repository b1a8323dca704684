#include "discharge.hpp"

#include "model/fire/burning.hpp"
#include "model/fire/exposure.hpp"
#include "model/systems/systems.hpp"
#include "water.hpp"

namespace vortica::drill {
namespace {

/// Each dies away at about one and a half times its kind's range.
Stream extinguisher_stream(const ExtinguisherKind& kind) {
  Stream stream{.agent = kind.agent, .flow = kind.contents / kind.duration};
  if (is_wet(kind.agent)) {
    stream.speed = 4 * std::sqrt(kind.range);
    stream.spread = kind.agent == Agent::jet ? 2 : 4;
    stream.slowing = 0.35;
    stream.life = 2;
    return stream;
  }
  stream.slowing = 2.2;
  stream.speed = 1.7 * kind.range * stream.slowing;
  stream.spread = 9;
  stream.weight = 0.05;
  stream.life = 1;
  return stream;
}

void spend(const Stage& stage, Item& extinguisher) {
  const Stream stream = stream_from(stage, extinguisher);
  stage.now.streams.push_back(stream);
  extinguisher.contents = std::max(extinguisher.contents - stream.flow * gear_time, 0.0);
  if (extinguisher.contents == 0 && extinguisher.holder)
    stage.tell(stage.state.people[*extinguisher.holder], Notice::spent);
}

void pour(const Stage& stage, const Item& hose) {
  const Stream stream = stream_from(stage, hose);
  const std::optional<std::size_t> pierced =
      hose.feeds ? stage.state.items[*hose.feeds].pierces : std::nullopt;
  if (!pierced) return stage.now.streams.push_back(stream);
  const std::size_t cargo = cargo_of(stage, *pierced);
  quench(stage.now.fuels[cargo], Agent::mist, stream.flow * gear_time);
}

void credit_hit(const Stage& stage, const Stream& stream, const Fuel& fuel) {
  if (stream.holder && fuel.ignitions > 0)
    stage.now.people[*stream.holder].last_hit = stage.state.time();
}

/// All of it works if it is bound for the flame's base, and a quarter if for the tip.
void strike_flame(const Stage& stage, const Parcel& parcel, Fuel& fuel) {
  const Stream& stream = parcel.stream;
  const Box flame = fuel.flame();
  const double miss = (fuel.load.at - parcel.position).cross(parcel.velocity.normalized()).norm();
  const double height = std::clamp((miss - flame.sizes().x() / 2) / flame.sizes().z(), 0.0, 0.5);
  quench(fuel, stream.agent, stream.flow * gear_time, 1 - 1.5 * height);
  credit_hit(stage, stream, fuel);
  const bool conducts = is_wet(stream.agent) && stream.agent != Agent::mist;
  if (fuel.load.live && conducts && stream.holder && !stage.is_on_for(Device::isolator, fuel.room))
    overcome(stage, stage.now.people[*stream.holder], Harm::shock);
}

/// Water runs over the steel around where it lands. `drenching` forgets it in ten seconds.
void wet_containers(const Stage& stage, const Parcel& parcel, const Vector3d& point) {
  for (Fuel& fuel : stage.now.fuels) {
    if (!fuel.container ||
        stage.world.layout.containers[*fuel.container].box.exteriorDistance(point) > 3)
      continue;
    fuel.drenching += parcel.stream.flow * gear_time / 10;
    credit_hit(stage, parcel.stream, fuel);
  }
}

/// Returns whether it flies on.
bool carry_parcel(const Stage& stage, Parcel& parcel) {
  const Vector3d from = parcel.position;
  fly(parcel, stage.world.layout.room_at(from) ? Vector3d::Zero() : stage.state.wind, gear_time);
  const std::optional<Hit> hit =
      stage.around().cast(from, parcel.position, StoppedBy::opaque_solids);
  const Vector3d to = hit ? hit->point : parcel.position;
  for (Fuel& fuel : stage.now.fuels) {
    const bool is_in_the_way = !fuel.container && (hit || fuel.ignitions > 0 || fuel.load.live);
    if (!is_in_the_way || (fuel.load.at - to).squaredNorm() > 400 ||
        !entry_into(fuel.flame(), from, to))
      continue;
    strike_flame(stage, parcel, fuel);
    return false;
  }
  if (hit && is_water(parcel.stream.agent)) wet_containers(stage, parcel, to);
  return !hit && parcel.age < parcel.stream.life;
}

}  // namespace

Stream stream_from(const Status& status, const Item& item) {
  const Item& mouth = item.feeds ? status.state.items[*item.feeds] : item;
  Stream stream = item.kind == Device::extinguisher
                      ? extinguisher_stream(status.kind_of(item))
                      : water_stream(bore_of(status, item), item.pressure,
                                     item.feeds ? mouth.kind == Device::lance : item.spraying);
  stream.origin =
      mouth.position + muzzle_length * mouth.way + upwards(mouth.kind == Device::monitor ? 0.5 : 0);
  if (mouth.holder) {
    const Vector3d eye = status.state.people[*mouth.holder].eye();
    if (!status.is_in_sight(eye, stream.origin)) stream.origin = eye;  // The hand is in a wall.
  }
  stream.way = mouth.way;
  stream.holder = mouth.holder;
  return stream;
}

void discharge(const Stage& stage) {
  State& state = stage.now;
  state.streams.clear();
  for (Item& item : state.items) {
    if (item.kind == Device::extinguisher && item.open && item.contents > 0) spend(stage, item);
    if (item.flow > 0) pour(stage, item);
  }
  add_fixed_streams(stage);
  // Fixed CO2 and foam work on the whole room. Water that nobody aims needs fewer parcels.
  constexpr int unaimed_steps = 5;
  for (Stream stream : state.streams) {
    if (!stream.holder &&
        (!is_water(stream.agent) || !state.is_time_for(unaimed_steps * gear_time)))
      continue;
    if (!stream.holder) stream.flow *= unaimed_steps;
    state.parcels.push_back(launch(stream, state.random));
  }
  std::size_t flying = 0;
  for (Parcel& parcel : state.parcels) {
    if (carry_parcel(stage, parcel)) state.parcels[flying++] = parcel;
  }
  state.parcels.resize(flying);
}

}  // namespace vortica::drill
