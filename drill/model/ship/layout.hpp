#pragma once

// The ship with every part in its place. Nothing here changes during a drill.

#include "box_index.hpp"
#include "cargo.hpp"
#include "piece.hpp"

namespace vortica::drill {

/// A part as it is drawn, about its own origin.
struct Design {
  std::vector<Piece> pieces;
};

struct Placement {
  std::size_t design = 0;
  Pose pose = Pose::Identity();  ///< It is never mirrored.
};

struct Room {
  const Shape* shape = nullptr;
  Box box;  ///< Its inside.
  std::string origin = {};

  /// Its key in the text's `places`. A room with none is a shell that nobody enters.
  [[nodiscard]] const std::string& name() const { return shape->name; }
};

struct Door {
  const Shape* shape = nullptr;
  Placement leaf;    ///< When it is shut. It turns about its own z axis.
  Vector3d across;   ///< From the foot of the hinge to that of the latch, when it is shut.
  double swing = 0;  ///< Degrees anticlockwise, when it is open.
  bool opaque = true;

  [[nodiscard]] Vector3d hinge() const { return leaf.pose.translation(); }
  [[nodiscard]] Vector3d middle() const {
    return hinge() + across / 2 + upwards(shape->height / 2);
  }
  /// `openness` is from 0 to 1.
  [[nodiscard]] Eigen::AngleAxisd turn(double openness) const {
    return {openness * swing * degree, Vector3d::UnitZ()};
  }
  [[nodiscard]] std::array<Facet, 2> facets(double openness) const {
    const Vector3d latch = hinge() + turn(openness) * across;
    const Vector3d up = upwards(shape->height);
    return {{{{hinge(), latch, latch + up}}, {{hinge(), latch + up, hinge() + up}}}};
  }
};

struct Ladder {
  Box box;
  /// Where a climber's feet are: at the bottom, at the top, and after stepping off.
  std::array<Vector3d, 3> way;
  Vector3d facing;  ///< From the climber to the rungs.
  std::string origin;
};

struct Lamp {
  Vector3d position;
  double range = 0;  ///< m
  double power = 0;
  Supply supply = Supply::mains;
};

struct Place {
  const Shape* shape = nullptr;
  Vector3d feet;
  double heading = 0;
  std::string origin;

  /// Its key in the text's `places`.
  [[nodiscard]] const std::string& name() const { return shape->name; }
};

struct Equipment {
  const Shape* shape = nullptr;
  const EquipmentKind* kind = nullptr;
  Box box;
  Vector3d front;  ///< The level direction from which it is used.
  std::string origin;

  /// Its key in the text's `equipment`.
  [[nodiscard]] const std::string& name() const { return shape->name; }
};

/// One thing that a hand can work, or that moves with the ship's systems.
struct Control {
  const Shape* shape = nullptr;
  std::string_view serves;  ///< A space's name, as a rule; for an extinguisher, its kind.
  Box box;
  Pose pose;
  std::string origin;
  std::array<std::optional<std::size_t>, 2> looks = {};  ///< The designs for off and for on.

  [[nodiscard]] Device device() const { return shape->device; }
  [[nodiscard]] Vector3d front() const { return levelled(pose.linear().col(0)).normalized(); }

  /// `travel` is from 0, off, to 1. None if nothing shows of it then.
  [[nodiscard]] std::optional<Placement> placement(double travel) const {
    const std::optional<std::size_t>& design = looks.at(travel > 0.5 ? 1 : 0);
    if (!design) return {};
    return Placement{*design, pose * Eigen::Translation3d(travel * shape->slide) *
                                  shape->swivel.rotation(travel) *
                                  Eigen::Scaling(1.0, is_mirrored(pose) ? -1.0 : 1.0, 1.0)};
  }
};

/// Where something is, in words.
struct Whereabouts {
  std::string_view place;  ///< A key in the text's `places`.
  int bay = 0;             ///< On deck, the bay that it is abreast of; or else 0.

  auto operator<=>(const Whereabouts&) const = default;
};

class Layout {
 public:
  /// Throws an `InputError` that gives the file and the line.
  Layout(Ship description, const Text& text);
  Layout(const Layout&) = delete;  // Its pieces point into its ship.
  Layout& operator=(const Layout&) = delete;
  ~Layout() = default;

  Ship ship;
  std::vector<Piece> structure;  ///< What is drawn only once: plating, walls, decks and pipe runs.
  std::vector<Design> designs;
  std::vector<Placement> placements;  ///< Of parts that never move.
  std::vector<Piece> solids;          ///< Of the structure and the placements.
  std::vector<Room> rooms;            ///< The smallest first.
  std::vector<Room> areas;  ///< Named parts of a room or of the open air; the smallest first.
  std::vector<Door> doors;
  std::vector<Ladder> ladders;
  std::vector<Lamp> lamps;
  std::vector<Place> places;
  std::vector<Equipment> equipment;
  std::vector<Control> controls;
  std::vector<Container> containers;
  Catalogue<std::size_t> props;  ///< The design of each.
  std::size_t start = 0;         ///< Of the places.

  [[nodiscard]] const Paint& paint(std::string_view name) const;
  /// Whether it hides what is behind it.
  [[nodiscard]] bool is_opaque(const Piece& piece) const;

  /// The indices of the rooms that come near the box, the smallest first.
  [[nodiscard]] std::vector<std::size_t> rooms_near(const Box& box) const {
    return room_index_.near(box);
  }
  /// The smallest named room that holds the point, or none in the open air.
  [[nodiscard]] std::optional<std::size_t> room_at(const Vector3d& point) const;
  [[nodiscard]] std::optional<std::size_t> find_place(std::string_view name) const;
  /// The smallest area or room that holds the point. Outside all, a place nearby or the open deck.
  [[nodiscard]] Whereabouts whereabouts(const Vector3d& point) const;

 private:
  std::vector<Shape> generated_;  ///< The hull and the cargo.
  BoxIndex room_index_;
};

}  // namespace vortica::drill
