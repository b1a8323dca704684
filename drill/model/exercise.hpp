#pragma once

// The familiarisation exercise: find the named equipment, against the clock.

#include "state.hpp"

namespace vortica::drill {

/// As many different kinds as there can be, in an order that does not cross the ship again and
/// again.
Exercise draw_exercise(const StartExercise& request, const Vector3d& feet, const World& world);

/// Ends the task in hand, and starts the clock of the next.
void next_task(Exercise& exercise, const Vector3d& feet, const World& world);

/// Marks a piece of equipment as the answer to the task in hand.
Notice answer(Task& task, std::size_t equipment, const Layout& layout);

}  // namespace vortica::drill
