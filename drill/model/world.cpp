#include "world.hpp"

#include <fmt/format.h>

#include "body.hpp"

namespace vortica::drill {
namespace {

constexpr double longest_sight = 80;  // m

std::string spot_text(const Vector3d& point) {
  return fmt::format("[{:.2f}, {:.2f}, {:.2f}]", point.x(), point.y(), point.z());
}

void check_ladder(const Ladder& ladder, const Surroundings& around) {
  for (const Vector3d& end : {ladder.way.front(), ladder.way.back()}) {
    const std::optional<Vector3d> feet = body::stand(around, end);
    if (!feet || (*feet - end).norm() > 0.05)
      throw InputError(ladder.origin + ": this ladder needs a clear floor to stand on at " +
                       spot_text(end));
  }
  for (std::size_t leg = 1; leg < ladder.way.size(); ++leg) {
    const Vector3d reached =
        body::fly(around, ladder.way.at(leg - 1), ladder.way.at(leg) - ladder.way.at(leg - 1));
    if ((reached - ladder.way.at(leg)).norm() > 0.02)
      throw InputError(ladder.origin + ": something is in a climber's way near " +
                       spot_text(reached + upwards(body::height)));
  }
}

}  // namespace

World::World(const std::filesystem::path& ship, const Text& text)
    : layout(load_ship(ship), text),
      obstacles(layout),
      plant(layout),
      all_shut_(layout.doors.size(), 0),
      all_open_(layout.doors.size(), 1),
      equipment_(BoxIndex::of(layout.equipment)),
      controls_(BoxIndex::of(layout.controls)),
      ladders_(BoxIndex::of(layout.ladders)),
      containers_(BoxIndex::of(layout.containers)) {
  const Surroundings around{obstacles, all_shut_};
  for (const Place& place : layout.places) {
    if (!body::stand(around, place.feet))
      throw InputError(place.origin + ": there is no floor, or no room to stand, at " +
                       spot_text(place.feet));
  }
  for (const Ladder& ladder : layout.ladders) {
    check_ladder(ladder, around);
    check_ladder(ladder, {obstacles, all_open_});
  }
  navigation_ = std::async(
      std::launch::async, [this] { return std::make_shared<const Navigation>(layout, obstacles); });
}

std::optional<Stance> World::stance_at(const Destination& destination) const {
  if (destination.sort == Destination::Sort::spot) return destination.spot;
  if (destination.sort == Destination::Sort::equipment) {
    const Equipment& item = layout.equipment.at(destination.index);
    return stance_before({Target::Sort::equipment, destination.index}, item.box, item.front,
                         item.kind->reach);
  }
  if (destination.sort == Destination::Sort::control) {
    const Control& control = layout.controls.at(destination.index);
    return stance_before({Target::Sort::control, destination.index}, control.box, control.front(),
                         control.shape->reach);
  }
  const Place& place = layout.places.at(destination.index);
  return Stance{body::stand({obstacles, all_shut_}, place.feet).value_or(place.feet), place.heading,
                place.shape->pitch};
}

/// Tries spots in front and then to the sides, until one has the thing in sight and in reach.
std::optional<Stance> World::stance_before(const Target& wanted, const Box& box,
                                           const Vector3d& front, double reach) const {
  const Vector3d centre = box.center();
  const double depth = box.sizes().dot(front.cwiseAbs()) / 2;
  for (const double away : {1.2, 0.7, 2.0}) {
    for (const double turn : {0, 35, -35, 70, -70, 180}) {
      const Vector3d spot =
          centre + (depth + away) * direction_of(heading_of(front) + turn) - upwards(1.2);
      const auto floor = navigation().floor_near(spot, {0.5, 0.5, reach - 0.5});
      const auto feet = floor ? body::stand({obstacles, all_open_}, *floor) : std::nullopt;
      if (!feet) continue;
      const Vector3d eye = *feet + upwards(body::eye_height);
      const auto serves = [&](const std::vector<double>& doors) {
        const Target seen = target({obstacles, doors}, eye, (centre - eye).normalized());
        const bool is_it = wanted.sort == Target::Sort::equipment
                               ? seen.equipment == wanted.index
                               : seen.sort == wanted.sort && seen.index == wanted.index;
        return is_it && seen.distance < reach - 0.3;
      };
      if (serves(all_shut_) && serves(all_open_))
        return Stance{*feet, heading_of(centre - eye), pitch_of(centre - eye)};
    }
  }
  return {};
}

Target World::target(const Surroundings& around, const Vector3d& eye, const Vector3d& way) const {
  const std::optional<Hit> hit =
      around.cast(eye, eye + longest_sight * way, StoppedBy::opaque_solids);
  const double length = longest_sight * (hit ? hit->share : 1);
  // It looks a little into what it hits, which may be the thing's own solid; but not into a wall.
  const double depth = length + (hit && hit->on_plate ? -0.002 : 0.05);
  if (depth < 1e-6) return {};
  Target found{hit && hit->door ? Target::Sort::door : Target::Sort::nothing,
               hit ? hit->door.value_or(0) : 0, depth};
  const Vector3d end = eye + found.distance * way;
  const auto look_among = [&](const BoxIndex& index, const auto& items, Target::Sort sort) {
    for (const std::size_t i : index.along(eye, end)) {
      const std::optional<double> share = entry_into(items[i].box, eye, end);
      const double distance = share.value_or(1) * depth;
      if (share && distance < found.distance && items[i].box.volume() > 0)
        found = {sort, i, distance};
    }
  };
  look_among(containers_, layout.containers, Target::Sort::container);
  look_among(ladders_, layout.ladders, Target::Sort::ladder);
  look_among(equipment_, layout.equipment, Target::Sort::equipment);
  if (found.sort == Target::Sort::equipment) found.equipment = found.index;
  // A control comes before the equipment whose bounds hold it.
  const Target whole = found;
  if (whole.equipment) found.distance = depth;
  look_among(controls_, layout.controls, Target::Sort::control);
  if (found.sort != Target::Sort::control || found.distance > whole.distance + 0.7) return whole;
  found.equipment = whole.equipment;
  return found;
}

std::vector<std::string> World::unreachable() const {
  std::vector<std::string> problems;
  const auto note = [&](const std::string& origin, const char* what, const Vector3d& point) {
    problems.push_back(
        fmt::format("{}: nobody can get to this {}, at {}", origin, what, spot_text(point)));
  };
  for (const Place& place : layout.places) {
    if (!navigation().floor_near(place.feet, {0.2, 0.2, 0.4}))
      note(place.origin, "place", place.feet);
  }
  for (const Room& room : layout.rooms) {
    const Vector3d middle = room.box.center() - upwards(0.2);
    if (!room.name().empty() && !navigation().floor_near(middle, room.box.sizes() / 2))
      note(room.origin, "room", middle);
  }
  for (std::size_t i = 0; i < layout.equipment.size(); ++i) {
    const Equipment& item = layout.equipment[i];
    if (!stance_at({Destination::Sort::equipment, i}))
      note(item.origin, "equipment and see it", item.box.center());
  }
  for (std::size_t i = 0; i < layout.controls.size(); ++i) {
    const Control& control = layout.controls[i];
    if (is_worked(control.device()) && !stance_at({Destination::Sort::control, i}))
      note(control.origin, "control and see it", control.box.center());
  }
  for (std::size_t i = 0; i < layout.ladders.size(); ++i) {
    if (!navigation().serves(i))
      note(layout.ladders[i].origin, "ladder", layout.ladders[i].way.front());
  }
  return problems;
}

}  // namespace vortica::drill
