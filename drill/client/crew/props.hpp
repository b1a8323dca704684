#pragma once

#include "model/state.hpp"

namespace vortica::drill {

/// The crew and the items, for the renderer. Of the viewer there are only the arms with which they
/// hold something. A prop that the ship does not define is left out.
std::vector<Placement> place_props(const State& state, const Layout& layout,
                                   std::optional<PersonId> viewer);

}  // namespace vortica::drill
