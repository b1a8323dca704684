#pragma once

#include "intents.hpp"
#include "session.hpp"

namespace vortica::drill {

/// Turns what a trainee means into commands, by what they hold and point at.
class Hands {
 public:
  void act(Session& session, const Intents& intents);

 private:
  bool squeezing_ = false;
};

/// What the key to handle things would do now, if anything.
std::optional<Handle> next_handling(const Item* held);
/// Likewise the key for the breathing set.
Handle next_with_set(const Person& person);

}  // namespace vortica::drill
