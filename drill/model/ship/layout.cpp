#include "layout.hpp"

#include <algorithm>

#include "assembler.hpp"
#include "hull.hpp"

namespace vortica::drill {

Layout::Layout(Ship description, const Text& text) : ship(std::move(description)) {
  ship.paints.try_emplace("tread", Paint{{{120, 124, 126}}, Pattern::chequer});
  ship.paints.try_emplace("nosing", Paint{{{226, 182, 30}}});
  ship.paints.try_emplace("darkness", Paint{{{14, 14, 16}}, Pattern::plain, 0});
  check_names(ship, text);
  generated_.reserve(2);

  Assembler assembler(*this);
  assembler.add(generated_.emplace_back(shapes_of(ship.hull)));
  for (const auto& [name, shapes] : ship.layout) {
    for (const Shape& shape : shapes) assembler.add(shape);
  }
  for (std::vector<Room>* all : {&rooms, &areas})
    std::ranges::sort(*all, {}, [](const Room& room) {  // Ties go the same way on any system.
      return std::tuple(room.box.volume(), room.box.min().z(), room.box.min().x(),
                        room.box.min().y());
    });
  room_index_ = BoxIndex::of(rooms);

  std::vector<Box> named_rooms;
  for (const Room& room : rooms) {
    if (!room.name().empty()) named_rooms.push_back(room.box);
  }
  containers = stow(ship.cargo, ship.hull.depth);
  assembler.add(
      generated_.emplace_back(shapes_of(ship.cargo, ship.hull.depth, containers, named_rooms)));
  for (const std::string& name : ship.props) assembler.add_prop(name);
  assembler.finish();

  const std::optional<std::size_t> first = find_place(ship.start);
  if (!first) throw InputError(ship.start_origin + ": no place is called \"" + ship.start + "\"");
  start = *first;
}

const Paint& Layout::paint(std::string_view name) const {
  static const Paint primer;
  const auto found = ship.paints.find(name);
  return found == ship.paints.end() ? primer : found->second;
}

bool Layout::is_opaque(const Piece& piece) const {
  if (!piece.is_drawn()) return piece.shape->screens;
  return !is_clear(piece.dress.pattern.value_or(paint(piece.dress.paint).pattern));
}

std::optional<std::size_t> Layout::room_at(const Vector3d& point) const {
  for (const std::size_t i : rooms_near(Box(point))) {
    if (!rooms[i].name().empty() && rooms[i].box.contains(point)) return i;
  }
  return {};
}

std::optional<std::size_t> Layout::find_place(std::string_view name) const {
  const auto found = std::ranges::find(places, name, &Place::name);
  if (found == places.end()) return {};
  return static_cast<std::size_t>(found - places.begin());
}

Whereabouts Layout::whereabouts(const Vector3d& point) const {
  const std::optional<std::size_t> room = room_at(point);
  const auto area = std::ranges::find_if(areas, [&](const Room& each) {
    return each.box.contains(point) && (!room || grown(rooms[*room].box, 1e-6).contains(each.box));
  });
  const auto place = std::ranges::find_if(places, [&](const Place& each) {
    return (each.feet - point).norm() < 4 && !room_at(each.feet + upwards(1));
  });
  Box aboard = grown(bounds_of(ship.hull), 3);
  aboard.max().z() = ship.hull.depth + 45;
  if (!room && area == areas.end() && !aboard.contains(point)) return {"off_the_ship"};
  Whereabouts found{"open_deck"};
  if (place != places.end()) found.place = place->name();
  if (room) found.place = rooms[*room].name();
  if (area != areas.end()) found.place = area->name();
  for (std::size_t i = 0; !room && i < ship.cargo.bays.size(); ++i) {
    if (std::abs(point.x() - ship.cargo.bays[i].x) < long_container / 2 + 1.3)
      found.bay = bay_number(i);
  }
  return found;
}

}  // namespace vortica::drill
