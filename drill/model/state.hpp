#pragma once

// All of a drill that changes. It is plain data, so a copy is a snapshot.

#include <numeric>
#include <set>

#include "body.hpp"
#include "commands.hpp"
#include "fire/air.hpp"
#include "gear/item.hpp"

namespace vortica::drill {

inline constexpr double tick_time = 1.0 / 60;  ///< s

inline constexpr double gear_time = 2 * tick_time;   ///< s between steps of hoses and agents
inline constexpr double fire_time = 12 * tick_time;  ///< s between steps of fires and air

// In m/s.
inline constexpr double walking_speed = 1.8;
inline constexpr double running_speed = 4.5;
inline constexpr double climbing_speed = 1.1;
inline constexpr double flying_speed = 8;

struct Climb {
  std::vector<Vector3d> way;
  double along = 0;  ///< m
  Vector3d facing;
  bool unaided = false;  ///< It goes on to the end with no key held.
};

struct Route {
  Destination destination;
  Stance end;
  bool walked = false;  ///< Or else it is only shown.
  Path path = {};
  std::size_t next = 0;
  double stalled = 0;  ///< s since the last point was reached
  int replans = 0;
};

struct Task {
  std::size_t equipment = 0;  ///< Any of its kind with the same whereabouts will do.
  double allowed = 0;         ///< s; it is set when the task starts
  double taken = 0;           ///< s
  int mistakes = 0;
  bool found = false;
};

struct Exercise {
  std::vector<Task> tasks;
  std::size_t current = 0;
  std::optional<std::size_t> last_answer = {};  ///< It does not count twice running.

  [[nodiscard]] bool is_running() const { return current < tasks.size(); }
};

struct Person {
  Stance stance;
  Move move = {};
  std::optional<Climb> climb = {};
  /// Whether they have stopped, or left the spot, since the last ladder.
  bool may_climb = true;
  std::optional<Vector3d> took_off_from = {};  ///< While they fly.
  std::optional<Route> route = {};
  std::set<std::size_t> opened = {};  ///< Doors that a route opened, and will shut again.
  Exercise exercise = {};             ///< It stays, with its results, when it is over.

  std::optional<Role> role = {};  ///< None while they only walk the ship.
  bool is_bot = false;
  std::optional<std::size_t> holding = {};  ///< An item.
  std::optional<std::size_t> backing = {};  ///< The hose that they help to hold.
  std::optional<PersonId> carrying = {};
  std::optional<std::size_t> outfit = {};  ///< The control that it came from.
  std::optional<BreathingSet> breathing_set = {};
  std::array<double, names_of(Harm()).size()> doses{};
  double dose_rate = 0;                 ///< Of all together, in a minute.
  std::optional<Harm> down = {};        ///< Why they lie on the floor.
  std::optional<double> last_hit = {};  ///< s; when their agent last reached a fire
  double stride = 0;                    ///< m that they have walked and climbed
  double pace = 0;                      ///< m/s

  /// Nobody runs on air, or with a casualty.
  [[nodiscard]] bool hurries() const { return move.hurry && !is_masked() && !carrying; }
  [[nodiscard]] double dose() const { return std::reduce(doses.begin(), doses.end()); }
  [[nodiscard]] bool is_masked() const { return breathing_set && breathing_set->masked; }
  /// Where a nozzle is held.
  [[nodiscard]] Vector3d hand() const {
    const double pitch = std::max(stance.pitch, 0.7 * stance.pitch);
    return eye() + 0.5 * direction_of(stance.heading, pitch) +
           0.16 * direction_of(stance.heading - 90) -
           0.3 * direction_of(stance.heading, pitch + 90);
  }
  [[nodiscard]] Vector3d eye() const { return stance.feet + upwards(body::eye_height); }
  [[nodiscard]] Vector3d gaze() const { return direction_of(stance.heading, stance.pitch); }
  [[nodiscard]] bool is_flying() const { return took_off_from.has_value(); }
};

struct Panel {
  std::vector<std::string> zones = {};  ///< In alarm, by their keys in the text's `places`.
  double unheeded = 0;                  ///< s for which it has been sounding
  bool sounding = false;                ///< Until it is acknowledged.
};

struct State {
  std::uint64_t ticks = 0;
  Conditions conditions = {};
  bool on_foot_only = false;  ///< Trainees get no routes, jumps or flight.
  std::vector<Person> people = {};
  std::vector<double> openness = {};  ///< Of each door, from 0 to 1.
  std::vector<bool> opening = {};     ///< Whether each door is open or on its way there.
  std::vector<bool> on = {};          ///< Whether each control is on, or on its way there.
  std::vector<double> travel = {};    ///< Of each control, from 0 to 1.
  std::vector<bool> jammed = {};      ///< Whether each, if it is a damper, ignores its trip.
  std::vector<double> bulbs = {};     ///< °C, for each control that is a sprinkler

  Vector3d wind = Vector3d::Zero();            ///< m/s over the deck
  Vector3d wind_on_course = Vector3d::Zero();  ///< The same, while the helm is left alone.
  std::vector<Fuel> fuels = {};                ///< More may come, but none goes.
  std::vector<Compartment> compartments = {};  ///< Of each of the layout's rooms.
  Panel panel = {};
  double main_pressure = 0;      ///< bar at the waterline
  double starved = 0;            ///< s for which the generators have had no fuel
  std::vector<Item> items = {};  ///< More may come, but none goes.
  std::vector<Stream> streams = {};
  std::vector<Parcel> parcels = {};
  Random random{1};

  [[nodiscard]] double time() const { return static_cast<double>(ticks) * tick_time; }
  /// For something that is done once in so many seconds.
  [[nodiscard]] bool is_time_for(double period) const {
    return ticks % static_cast<std::uint64_t>(std::lround(period / tick_time)) == 0;
  }
};

}  // namespace vortica::drill
