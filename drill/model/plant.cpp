#include "plant.hpp"

#include "data_file.hpp"

namespace vortica::drill {

Plant::Plant(const Layout& layout) : rooms_(layout.rooms) {
  for (std::size_t i = 0; const Control& control : layout.controls)
    controls_.at(static_cast<std::size_t>(control.device())).push_back(i++);
  for (std::size_t i = 0; const Door& door : layout.doors) {
    const Vector3d through = 0.4 * door.across.cross(Vector3d::UnitZ()).normalized();
    passages_.push_back(
        {i++, {layout.room_at(door.middle() + through), layout.room_at(door.middle() - through)}});
  }
  std::vector<std::string_view> names;
  for (const Room& room : rooms_) {
    const auto found = layout.ship.spaces.find(room.name());
    services_.push_back(found == layout.ship.spaces.end() ? Services() : found->second);
    if (!room.name().empty()) names.emplace_back(room.name());
  }
  for (const auto& [name, services] : layout.ship.spaces)
    require_known(name, names, "room", services.origin);
}

std::optional<std::size_t> Plant::room_called(std::string_view name) const {
  for (std::size_t room = rooms_.size(); room-- > 0 && !name.empty();) {
    if (rooms_[room].name() == name) return room;
  }
  return {};
}

std::string_view Plant::name_of_room(std::optional<std::size_t> room) const {
  return room ? std::string_view(rooms_[*room].name()) : "open_deck";
}

std::string_view Plant::zone_of(std::optional<std::size_t> room) const {
  return room && !services_[*room].zone.empty() ? services_[*room].zone : name_of_room(room);
}

}  // namespace vortica::drill
