#pragma once

// One entry in a ship file's list of shapes. docs/ship-files.md describes each kind.

#include <cstdint>
#include <memory>
#include <string>

#include "device.hpp"
#include "geometry.hpp"
#include "vortica/core/settings.hpp"

namespace vortica {
struct MeshFile;
}

namespace vortica::drill {

// clang-format off
enum class Kind : std::uint8_t {
  box, wall, deck, panel, pipe, lathe, ring, prism, text, symbol, model,  // What is drawn.
  part, group, room, rail, stair, ladder, door,                           // What is made of others.
  opening, lamp, place, area, equipment, control,                         // What marks a spot.
  skin                                                                    // The hull's plating.
};

constexpr auto names_of(Kind /*any*/) {
  return std::array<std::string_view, 24>{
      "box", "wall", "deck", "panel", "pipe", "lathe", "ring", "prism", "text", "symbol", "model",
      "part", "group", "room", "rail", "stair", "ladder", "door",
      "opening", "lamp", "place", "area", "equipment", "control"};
}

enum class Pattern : std::uint8_t {
  plain, painted, weathered, plating, nonslip, corrugated, container_doors, chequer, panelled,
  ceiling, tiles, lagging, hazard, louvres, wood, rope, oily, grating, glass
};

constexpr auto names_of(Pattern /*any*/) {
  return std::array<std::string_view, 19>{
      "plain", "painted", "weathered", "plating", "nonslip", "corrugated", "container_doors",
      "chequer", "panelled", "ceiling", "tiles", "lagging", "hazard", "louvres", "wood", "rope",
      "oily", "grating", "glass"};
}
// clang-format on

constexpr bool is_clear(Pattern pattern) { return pattern >= Pattern::grating; }

enum class Axis : std::uint8_t { x, y, z };
constexpr auto names_of(Axis /*any*/) { return std::array<std::string_view, 3>{"x", "y", "z"}; }

/// Where a climber steps off the top of a ladder, as the climber sees it.
enum class LadderExit : std::uint8_t { over, back, left, right };
constexpr auto names_of(LadderExit /*any*/) {
  return std::array<std::string_view, 4>{"over", "back", "left", "right"};
}

/// What feeds a light. Emergency lights burn on the main supply too.
enum class Supply : std::uint8_t { mains, emergency, night };
constexpr auto names_of(Supply /*any*/) {
  return std::array<std::string_view, 3>{"main", "emergency", "night"};
}

inline constexpr Range on_board{.low = -1000, .high = 1000};                    ///< m
inline constexpr Range a_length{.low = 0, .high = 1000, .excludes_low = true};  ///< m

/// The paint of what is solid but not drawn.
inline constexpr std::string_view no_paint = "none";
/// Stands for the `label` or the `icon` that a part was given.
inline constexpr std::string_view given = "$";

struct Repeat {
  int count = 1;
  Vector3d step = Vector3d::Zero();
};

/// Degrees about x, then y, then z.
struct Turn {
  Vector3d angles = Vector3d::Zero();

  [[nodiscard]] Eigen::Quaterniond rotation(double share = 1) const {
    const Vector3d turned = share * degree * angles;
    return Eigen::AngleAxisd(turned.z(), Vector3d::UnitZ()) *
           Eigen::AngleAxisd(turned.y(), Vector3d::UnitY()) *
           Eigen::AngleAxisd(turned.x(), Vector3d::UnitX());
  }
};

struct Repeats {
  std::vector<Repeat> each = {};
};

// Copying one copies its members, and its fields are in the order of their meaning.
// NOLINTNEXTLINE(misc-no-recursion,clang-analyzer-optin.performance.Padding)
struct Shape {
  Kind kind = Kind::box;
  std::string origin = {};  ///< The file and the line.

  // What it is. A kind uses only some of these.
  std::string name = {};
  Box box{Vector3d::Zero()};
  std::vector<Vector3d> points = {};
  std::vector<Vector2d> outline = {};
  Vector2d span = Vector2d::Zero();
  std::vector<Shape> members = {};
  std::shared_ptr<const MeshFile> mesh = {};
  double radius = 0.05;
  double width = 0;
  double height = 0;
  double bevel = 0;
  double spacing = 0;  ///< Of a pipe's flanges.
  double swing = 95;   ///< Degrees that a door opens.
  double pitch = 0;    ///< Degrees that one looks up at a place.
  double power = 1;
  double daylight = 0;
  Vector3d stretch = Vector3d::Ones();
  int columns = 0;  ///< Of a skin's points.
  Axis along = Axis::z;
  LadderExit exit = LadderExit::over;
  Supply supply = Supply::mains;
  bool floor = false;    ///< Whether one can stand on it.
  bool screens = false;  ///< Whether it hides what is behind it even if it is not drawn.
  std::array<std::string, 3> linings = {};  ///< The paints of a room's walls, floor and ceiling.
  Device device = Device::zones;
  std::array<std::string, 2> looks = {};  ///< The parts that show a control off, and on.
  Turn swivel = {};                       ///< How they turn as it comes on,
  Vector3d slide = Vector3d::Zero();      ///< and how they move.
  double reach = 2.5;                     ///< m

  // Where it is.
  Vector3d at = Vector3d::Zero();
  Turn turn = {};
  double scale = 1;
  Repeats repeat = {};
  bool mirror = false;

  // What its members inherit.
  std::string paint = {};
  std::string label = {};
  std::string icon = {};
  std::string serves = {};
  std::optional<Pattern> pattern = {};
  std::optional<bool> solid = {};
  std::optional<double> within = {};  ///< m; it is not drawn from further away.

  [[noreturn]] void fail(const std::string& problem) const {
    throw InputError(origin + ": " + problem);
  }

  /// A shape for which this one's line is to blame.
  [[nodiscard]] Shape offspring(Kind sort) const { return {.kind = sort, .origin = origin}; }

  /// Adds a member.
  Shape& add(Kind sort) { return members.emplace_back(offspring(sort)); }

  Shape& add_box(const Vector3d& corner, const Vector3d& opposite, Kind sort = Kind::box) {
    Shape& member = add(sort);
    member.box = box_between(corner, opposite);
    return member;
  }
};

}  // namespace vortica::drill
