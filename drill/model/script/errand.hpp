#pragma once

// Where a step is to be taken. Bots go there, and guided mode shows it.

#include "script.hpp"

namespace vortica::drill {

struct Errand {
  Vector3d point;         ///< What to look at.
  Target target = {};     ///< What to use there, if anything.
  double distance = 1.2;  ///< m from which to work at it
  bool is_floor = false;  ///< The point is where to stand, or near it.
};

/// None if the step can be taken anywhere, or cannot be taken now.
std::optional<Errand> errand_for(const Step& step, const Person& person,
                                 const Situation& situation);

/// Where to go for it: in sight of its point, and within reach of the hose that the person holds.
std::optional<Destination> destination_for(const Errand& errand, const Person& person,
                                           const Situation& situation);

/// The way to look in order to use its target, if that is in sight and in reach.
std::optional<Vector3d> way_to_use(const Errand& errand, const Person& person,
                                   const Status& status);

/// A spot of this person's own near a point of the floor, so that a party does not stand in a heap.
Stance spot_near(const Vector3d& feet, const Person& person, const Status& status);

/// The way to look so that the stream of what is held comes down on the point.
Vector3d aim_at(const Vector3d& point, const Person& person, const Status& status);

}  // namespace vortica::drill
