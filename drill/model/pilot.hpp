#pragma once

// Automatic navigation. It steers the same body as a trainee does, and works the doors on its way.

#include "state.hpp"

namespace vortica::drill {

enum class Progress : std::uint8_t { under_way, arrived, blocked };

/// Finds the way afresh from where the person stands, and says whether there is one.
bool plan(Route& route, const Vector3d& feet, const World& world);

/// One tick of walking the route.
Progress walk_route(Person& person, Route& route, const World& world, State& state);

/// Keeps a route that is only shown up to date, as the person goes their own way.
Progress follow_route(const Person& person, Route& route, const World& world);

}  // namespace vortica::drill
