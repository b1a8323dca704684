#pragma once

// One tick of each way to move.

#include "state.hpp"

namespace vortica::drill {

/// Walks, climbs or flies as the person's `move` asks. Walking into a ladder mounts it.
void steer(Person& person, const Layout& layout, const Surroundings& around);

/// Starts up or down the ladder, from the end that is nearer.
void mount(Person& person, const Ladder& ladder, bool unaided);

/// Turns the head smoothly towards these angles, and says whether it is there.
bool turn_towards(Stance& stance, double heading, double pitch);

/// A teleport's curve, which ends at the first thing that it meets.
struct Arc {
  std::vector<Vector3d> points;
  std::optional<Vector3d> landing = {};  ///< Only on a floor that one could also have walked to.
};

Arc arc_from(const Vector3d& eye, const Vector3d& way, const World& world,
             const Surroundings& around);

/// A floor that one could have walked to, straight below the feet.
std::optional<Vector3d> landing_below(const Vector3d& feet, const World& world,
                                      const Surroundings& around);

}  // namespace vortica::drill
