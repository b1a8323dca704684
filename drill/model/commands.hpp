#pragma once

// All that goes into a drill, and all that comes out of it besides its state.

#include <functional>
#include <variant>

#include "gear/stream.hpp"
#include "role.hpp"
#include "world.hpp"

namespace vortica::drill {

/// Throws an `InputError` for a value that is none of the enumeration's.
template <class Enum>
void require_named(std::string_view key, Enum value) {
  require(key, static_cast<double>(value),
          {.low = 0, .high = static_cast<double>(names_of(value).size() - 1)});
}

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

/// What is done to the things that one holds or wears. Each has its wording in the text's
/// `handling`.
enum class Handle : std::uint8_t {
  pull_pin,
  lift,
  jet,
  spray,
  put_down,
  check_set,
  mask_on,
  mask_off
};

constexpr auto names_of(Handle /*any*/) {
  return std::array<std::string_view, 8>{"pull_pin", "lift",      "jet",     "spray",
                                         "put_down", "check_set", "mask_on", "mask_off"};
}

/// An extinguisher's lever, or a nozzle's. It holds until the next.
struct Squeeze {
  bool held = true;
};

/// What is said on the radio. Each has its wording in the text's `calls`.
// clang-format off
enum class Call : std::uint8_t {
  alarm, investigate, fire_confirmed, muster, fire_beyond_us, evacuate, head_count, search, closed_down,
  attack, water_on, release, re_enter, fire_out, ventilate, stand_down, mayday, abandon_ship
};

constexpr auto names_of(Call /*any*/) {
  return std::array<std::string_view, 18>{
      "alarm", "investigate", "fire_confirmed", "muster", "fire_beyond_us", "evacuate", "head_count", "search", "closed_down",
      "attack", "water_on", "release", "re_enter", "fire_out", "ventilate", "stand_down", "mayday", "abandon_ship"};
}
// clang-format on

/// Lights what lies this way from the eye: a container, a fuel, or else a new heap of the material.
struct SetFire {
  Vector3d way;
  std::string material;
};

using Command = std::variant<Move, Look, Select, Use, Teleport, Fly, GoTo, DropRoute, StartExercise,
                             GiveUp, Conditions, Handle, Squeeze, Call, SetFire>;

/// The words in which drill files name what people do. The last two are no commands: they come of
/// walking.
// clang-format off
enum class Verb : std::uint8_t {
  work, restore, handle, fight, connect, back_up, carry, call, open, shut, enter, go
};

constexpr auto names_of(Verb /*any*/) {
  return std::array<std::string_view, 12>{
      "work", "restore", "handle", "fight", "connect", "back_up", "carry", "call", "open", "shut", "enter", "go"};
}
// clang-format on

/// What a command is about to do.
struct Deed {
  Verb verb = Verb::work;
  std::string_view what =
      {};  ///< The name of a device, a handling, an agent, a role, a call or a room.
  /// What the device serves. For a hydrant, the role whose hose is on it; for a door, its other
  /// room.
  std::string_view serves = {};
};

/// Is asked before each deed, and may stop it.
using Consent = std::function<bool(const Deed&)>;

/// Each has its wording in the text's `notices`.
// clang-format off
enum class Notice : std::uint8_t {
  selected, too_far, nothing_to_use, door_blocked, no_floor, not_on_ladder, no_route, arrived, way_blocked,
  not_in_exercise, nothing_to_find, found, wrong_equipment, wrong_place, out_of_time, exercise_over,
  not_in_assessment, switched_on, switched_off, pressed, reading, taken, gone, hands_full, empty_handed, already_wearing,
  no_set, set_checked, pinned, not_lifted, spent, not_coupled, coupled, hydrant_taken, no_water, hydrant_shut, hose_taut,
  hose_lost, under_pressure, pierced, cabinet_shut, section_open, backing_up, low_air, in_danger,
  too_many_fires
};

constexpr auto names_of(Notice /*any*/) {
  return std::array<std::string_view, 46>{
      "selected", "too_far", "nothing_to_use", "door_blocked", "no_floor", "not_on_ladder", "no_route", "arrived", "way_blocked",
      "not_in_exercise", "nothing_to_find", "found", "wrong_equipment", "wrong_place", "out_of_time", "exercise_over",
      "not_in_assessment", "switched_on", "switched_off", "pressed", "reading", "taken", "gone", "hands_full", "empty_handed", "already_wearing",
      "no_set", "set_checked", "pinned", "not_lifted", "spent", "not_coupled", "coupled", "hydrant_taken", "no_water", "hydrant_shut", "hose_taut",
      "hose_lost", "under_pressure", "pierced", "cabinet_shut", "section_open", "backing_up", "low_air", "in_danger",
      "too_many_fires"};
}
// clang-format on

struct Event {
  PersonId person = 0;
  Notice notice = Notice::selected;
  Target about = {};
};

}  // namespace vortica::drill
