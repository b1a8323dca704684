#pragma once

#include "model/state.hpp"
#include "prop_list.hpp"
#include "skeleton.hpp"

namespace vortica::drill {

/// Adds the item's props, and returns where its holder's hands belong.
Grips place_item(PropList& props, const Item& item, const State& state, const Layout& layout,
                 std::optional<PersonId> viewer);

/// Where the hands of someone who helps to hold the hose belong.
Grips grips_backing(const Person& person, const Hose& hose);

/// x is the way that they look.
inline Pose sight_of(const Person& person) {
  return pose_facing(person.eye(), person.stance.heading, person.stance.pitch);
}

}  // namespace vortica::drill
