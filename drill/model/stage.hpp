#pragma once

#include "status.hpp"

namespace vortica::drill {

/// What each part of the rules works on.
struct Stage : Status {
  State& now;  ///< The same state, to change.
  std::vector<Event>& events;

  [[nodiscard]] PersonId id_of(const Person& person) const {
    return static_cast<PersonId>(&person - state.people.data());
  }

  void tell(const Person& person, Notice notice, const Target& about = {}) const {
    events.push_back({id_of(person), notice, about});
  }
};

}  // namespace vortica::drill
