#pragma once

// Taking, joining, working and carrying things. Each refusal is told to the person.

#include "model/stage.hpp"

namespace vortica::drill {

/// Uses a thing within reach with whatever the person holds. Returns false if that means nothing.
bool use_by_hand(const Stage& stage, Person& person, const Target& target, const Consent& consent);

void handle_gear(const Stage& stage, Person& person, Handle handle, const Consent& consent);
void squeeze_lever(const Stage& stage, Person& person, bool held, const Consent& consent);

/// Puts down whatever or whoever they hold.
void let_go(const Stage& stage, Person& person);

/// After a tick in which they came from `before`: a hose holds them back, and the rest goes along.
void bring_along(const Stage& stage, Person& person, const Vector3d& before);

}  // namespace vortica::drill
