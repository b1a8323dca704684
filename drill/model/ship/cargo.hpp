#pragma once

#include <span>

#include "ship.hpp"

namespace vortica::drill {

/// A container's address (ISO 9711). Bays count from the bow: a forty-foot container has the even
/// number between two twenty-foot ones. Rows count from the centre line, odd to starboard. Tiers
/// count by twos, from 02 in a hold and from 82 on deck.
struct Slot {
  int bay = 0;
  int row = 0;
  int tier = 0;

  auto operator<=>(const Slot&) const = default;
  [[nodiscard]] bool on_deck() const { return tier >= 82; }
};

struct Container {
  Slot slot;
  Box box;
  std::size_t livery = 0;

  /// In twenty-foot equivalent units.
  [[nodiscard]] int teu() const { return slot.bay % 2 == 0 ? 2 : 1; }
};

inline constexpr double long_container = 12.192;  ///< m
inline constexpr double row_pitch = 2.52;         ///< m

/// Of the forty-foot bay with this index from the bow.
constexpr int bay_number(std::size_t index) { return 4 * static_cast<int>(index) + 2; }

/// Fills the bays, the same way each time. `deck` is the height of the upper deck.
std::vector<Container> stow(const Cargo& cargo, double deck);

/// The hatches and what stands around them, and the containers that can be seen: those on deck, and
/// those in a hold that is one of these rooms.
Shape shapes_of(const Cargo& cargo, double deck, std::span<const Container> containers,
                std::span<const Box> rooms);

}  // namespace vortica::drill
