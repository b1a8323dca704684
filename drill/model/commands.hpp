#pragma once

// All that goes into a drill, and all that comes out of it besides its state.

#include <variant>

#include "gear/stream.hpp"
#include "role.hpp"
#include "world.hpp"

namespace vortica::drill {

/// It holds until the next. Each part is from -1 to 1.
struct Move {
  double forward = 0;
  double left = 0;
  double up = 0;  ///< In flight.
  bool hurry = false;

  bool operator==(const Move&) const = default;
  [[nodiscard]] bool is_still() const { return forward == 0 && left == 0 && up == 0; }
};

/// By these degrees, to the left and up.
struct Look {
  double heading = 0;
  double pitch = 0;
};

/// Names what lies this way from the eye, or gives it as the answer in an exercise.
struct Select {
  Vector3d way;
};

/// Works what lies this way from the eye.
struct Use {
  Vector3d way;
};

/// To the end of the arc that starts this way.
struct Teleport {
  Vector3d way;
};

struct Fly {
  bool flying = true;
};

struct GoTo {
  enum class How : std::uint8_t { show, walk, jump };
  Destination destination;
  How how = How::walk;
};

struct DropRoute {};

struct StartExercise {
  std::uint64_t seed = 1;
  int tasks = 6;
};

/// Gives up the task in hand, or else the whole exercise.
struct GiveUp {
  bool all = false;
};

struct Conditions {
  bool night = false;
  bool blackout = false;  ///< Only the emergency lights burn.

  auto operator<=>(const Conditions&) const = default;
};

using Command = std::variant<Move, Look, Select, Use, Teleport, Fly, GoTo, DropRoute, StartExercise,
                             GiveUp, Conditions>;

/// Each has its wording in the text's `notices`.
// clang-format off
enum class Notice : std::uint8_t {
  selected, too_far, nothing_to_use, door_blocked, no_floor, not_on_ladder, no_route, arrived, way_blocked,
  not_in_exercise, nothing_to_find, found, wrong_equipment, wrong_place, out_of_time, exercise_over
};

constexpr auto names_of(Notice /*any*/) {
  return std::array<std::string_view, 16>{
      "selected", "too_far", "nothing_to_use", "door_blocked", "no_floor", "not_on_ladder", "no_route", "arrived", "way_blocked",
      "not_in_exercise", "nothing_to_find", "found", "wrong_equipment", "wrong_place", "out_of_time", "exercise_over"};
}
// clang-format on

struct Event {
  PersonId person = 0;
  Notice notice = Notice::selected;
  Target about = {};
};

}  // namespace vortica::drill
