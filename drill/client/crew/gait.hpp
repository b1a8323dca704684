#pragma once

// How people step, which the figures' legs and the sound of their feet both follow.

#include "model/state.hpp"

namespace vortica::drill {

struct Gait {
  double step;        ///< m from one footfall to the next
  double contact;     ///< The share of two steps for which a foot is down.
  double lift;        ///< m by which it rises in between
  double hips;        ///< m above the floor, at most
  double lean;        ///< Degrees forward.
  double hands_drop;  ///< m below the shoulders
};

inline Gait gait_of(const Person& person) {
  constexpr Gait walk{0.75, 0.52, 0.07, 0.93, 3, 0.6};
  constexpr Gait run{1.4, 0.27, 0.28, 0.9, 12, 0.36};
  return person.pace > (walking_speed + running_speed) / 2 ? run : walk;
}

}  // namespace vortica::drill
