#pragma once

// How a ship's rooms, doors and controls are joined up. Nothing here changes during a drill.

#include "ship/layout.hpp"

namespace vortica::drill {

/// A door, and the room on either side of it; none for the open air.
struct Passage {
  std::size_t door = 0;
  std::array<std::optional<std::size_t>, 2> rooms = {};
};

class Plant {
 public:
  /// Throws an `InputError` for a space that is no room.
  explicit Plant(const Layout& layout);

  /// The indices of the controls of this kind.
  [[nodiscard]] const std::vector<std::size_t>& all(Device device) const {
    return controls_.at(static_cast<std::size_t>(device));
  }
  /// Of each door.
  [[nodiscard]] const std::vector<Passage>& passages() const { return passages_; }
  [[nodiscard]] const Services& services(std::size_t room) const { return services_[room]; }

  /// Whether the room has this name, or is part of what has.
  [[nodiscard]] bool is_in(std::optional<std::size_t> room, std::string_view space) const {
    return room && !space.empty() &&
           (rooms_[*room].name() == space || services_[*room].part_of == space);
  }
  /// The largest room of this name.
  [[nodiscard]] std::optional<std::size_t> room_called(std::string_view name) const;
  /// Its key in the text's `places`.
  [[nodiscard]] std::string_view name_of_room(std::optional<std::size_t> room) const;
  [[nodiscard]] std::string_view zone_of(std::optional<std::size_t> room) const;

 private:
  const std::vector<Room>& rooms_;
  std::array<std::vector<std::size_t>, names_of(Device()).size()> controls_;
  std::vector<Passage> passages_;
  std::vector<Services> services_;
};

}  // namespace vortica::drill
