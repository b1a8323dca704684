// The bundled ship, walked by the real character controller.

#include <numeric>
#include <set>

#include "model/ship/hull.hpp"
#include "ships.hpp"
#include "vortica/core/random.hpp"

namespace vortica::drill::test {
namespace {

/// Holds each step against the walls, decks and large boxes that are drawn, and against the doors.
/// It shares no geometry with the controller.
class Umpire {
 public:
  explicit Umpire(const Layout& layout) : layout_(layout) {
    const auto take = [&](const Piece& piece, const Pose& pose) {
      const bool stout =
          piece.kind() == Kind::box && piece.extents()[0] > 0.3 && piece.dress.solid.value_or(true);
      if (piece.is_plate() || stout)
        boxes_.push_back(
            {grown(piece.box, -piece.shape->bevel), pose.inverse(), piece.box.transformed(pose)});
    };
    for (const Piece& piece : layout.structure) take(piece, piece.pose);
    for (const auto& [design, pose] : layout.placements) {
      for (const Piece& piece : layout.designs[design].pieces) take(piece, pose * piece.pose);
    }
    for (const Container& container : layout.containers) {
      if (container.slot.on_deck())
        boxes_.push_back({container.box, Pose::Identity(), container.box});
    }
  }

  /// What is wrong with the step, or nothing.
  std::string judge(const Vector3d& from, const Person& person, const State& state) {
    const Vector3d& to = person.stance.feet;
    const char* fault = fault_in(from, to, person, state);
    if (fault == nullptr) return {};
    std::ostringstream where;
    where << fault << " at " << to.transpose();
    return where.str();
  }

 private:
  struct Solid {
    Box own;
    Pose to_own;
    Box bounds;

    /// The hips and the chest all along the step, and the eyes at its end.
    [[nodiscard]] bool meets(const Vector3d& from, const Vector3d& to) const {
      if (bounds.exteriorDistance(to + upwards(1.2)) > 1) return false;
      const auto holds = [&](const Vector3d& feet, double height) {
        return own.contains(to_own * (feet + upwards(height)));
      };
      for (int i = 0; i <= 20; ++i) {
        if (holds(from + (to - from) * i / 20, 0.85) || holds(from + (to - from) * i / 20, 1.35))
          return true;
      }
      return holds(to, 1.68);
    }
  };

  const char* fault_in(const Vector3d& from, const Vector3d& to, const Person& person,
                       const State& state) {
    if (!to.allFinite() || levelled(to - from).norm() > 0.25 || std::abs(to.z() - from.z()) > 0.41)
      return "a leap";
    if (to.x() < 0 || to.x() > 399.9 || std::abs(to.y()) > 61.3 / 2) return "overboard";
    if ((to - centre_).norm() > 4) {
      centre_ = to;
      near_.clear();
      std::ranges::copy_if(boxes_, std::back_inserter(near_), [&](const Solid& solid) {
        return solid.bounds.exteriorDistance(to) < 7;
      });
    }
    if (std::ranges::any_of(near_, [&](const Solid& solid) { return solid.meets(from, to); }))
      return "inside a wall";
    for (std::size_t i = 0; i < layout_.doors.size(); ++i) {
      const Door& door = layout_.doors[i];
      if (state.openness[i] == 0 &&
          box_between(door.hinge(), door.hinge() + door.across + upwards(2))
                  .exteriorDistance(to + upwards(1)) < 0.2)
        return "in a shut door";
    }
    // Under the upper deck, there is only the inside of a room to be in.
    const auto holds_head = [&](const Room& room) {
      return !room.name().empty() && grown(room.box, 0.11).contains(person.eye());
    };
    return to.z() < 32.5 && std::ranges::none_of(layout_.rooms, holds_head) ? "fallen through"
                                                                            : nullptr;
  }

  const Layout& layout_;
  std::vector<Solid> boxes_;
  std::vector<Solid> near_;
  Vector3d centre_ = Vector3d::Constant(-100);
};

const std::string no_fault = "no fault";

/// Has the trainee walked there, and returns the first fault.
std::string lead(Trainee& trainee, const Destination& destination, Umpire& umpire, bool hurry) {
  if (!trainee.order(GoTo{destination, GoTo::How::walk}).empty()) return "no route";
  trainee.order(Move{.hurry = hurry});
  for (int tick = 0; trainee.me().route; ++tick) {
    const Vector3d before = trainee.feet();
    trainee.drill.tick();
    if (std::string fault = umpire.judge(before, trainee.me(), trainee.drill.state());
        !fault.empty())
      return fault;
    if (tick * tick_time > 600) return "still walking";
  }
  if (trainee.told() == std::vector{Notice::arrived}) return no_fault;
  std::ostringstream fault;
  fault << "hindered; stopped at " << trainee.feet().transpose();
  return fault.str();
}

TEST_CASE("The ship has the paper's size and cargo, and every space that the drill needs",
          "[bundled]") {
  const Layout& layout = bundled_ship().layout;
  CHECK(bounds_of(layout.ship.hull).sizes().x() == Approx(399.9));
  CHECK(bounds_of(layout.ship.hull).sizes().y() == Approx(61.3));
  int teu = 0;
  std::set<Slot> slots;
  for (const Container& container : layout.containers) {
    teu += container.teu();
    slots.insert(container.slot);
  }
  CHECK(teu == Approx(18'000).epsilon(0.02));
  CHECK(slots.size() == layout.containers.size());
  for (const char* name : {"bridge", "stair_tower", "fire_control_station", "muster_station",
                           "engine_room_upper", "engine_room_middle", "engine_room_floor",
                           "escape_trunk", "control_room", "co2_room", "hold"}) {
    CAPTURE(name);
    CHECK(layout.find_place(name));
  }
  const std::vector<std::string> unreachable = bundled_ship().unreachable();
  CAPTURE(unreachable);
  CHECK(unreachable.empty());
}

TEST_CASE("A trainee walks from the bridge to every place and back", "[bundled]") {
  const Layout& layout = bundled_ship().layout;
  REQUIRE(layout.places[layout.start].name() == "bridge");
  Umpire umpire(layout);
  const bool hurry = GENERATE(false, true);
  for (std::size_t i = 0; i < layout.places.size(); ++i) {
    CAPTURE(layout.places[i].name(), hurry);
    Trainee trainee(bundled_ship());  // With every door shut.
    for (const std::size_t goal : {i, layout.start}) {
      CHECK(lead(trainee, {.index = goal}, umpire, hurry) == no_fault);
      CHECK(is_near(trainee.feet(), layout.places[goal].feet, 0.35));
    }
  }
}

TEST_CASE("The way from the control room to the CO2 room is by the stairs", "[bundled]") {
  const Layout& layout = bundled_ship().layout;
  const auto feet = [&](const char* name) {
    return layout.places.at(layout.find_place(name).value_or(999)).feet;
  };
  const Path path = bundled_ship().navigation().path(feet("control_room"), feet("co2_room"));
  REQUIRE_FALSE(path.empty());
  CHECK(std::ranges::none_of(path, [](const Waypoint& point) { return point.ladder.has_value(); }));
}

TEST_CASE("A trainee walks to every piece of equipment, and has it in sight and in reach",
          "[bundled]") {
  const Layout& layout = bundled_ship().layout;
  Umpire umpire(layout);
  Trainee trainee(bundled_ship());
  std::vector<std::size_t> left(layout.equipment.size());
  std::iota(left.begin(), left.end(), std::size_t{0});
  while (!left.empty()) {
    const auto next = std::ranges::min_element(left, {}, [&](std::size_t i) {
      return layout.equipment[i].box.exteriorDistance(trainee.feet());
    });
    const Equipment& item = layout.equipment[*next];
    CAPTURE(item.name(), item.box.center().transpose());
    CHECK(lead(trainee, {Destination::Sort::equipment, *next}, umpire, true) == no_fault);
    const Target seen = trainee.drill.status().target(trainee.me(), trainee.me().gaze());
    CHECK(seen.equipment == *next);
    CHECK(seen.distance < item.kind->reach);
    left.erase(next);
  }
}

struct Rambler {
  Umpire umpire{bundled_ship().layout};
  Random random{8};
  int hindered = 0;
  int climbing = 0;
  double walked = 0;
  std::ptrdiff_t doors = 0;

  /// Often square to the walls, and always trying what is ahead.
  void change_course(Trainee& trainee) {
    trainee.face(random.uniform() < 0.3 ? 90 * std::floor(4 * random.uniform())
                                        : 360 * random.uniform());
    trainee.order(Move{random.uniform() < 0.9 ? 1.0 : -1.0,
                       std::round(1.4 * (random.uniform() - 0.5)), 0, random.uniform() < 0.8});
    trainee.order(Use{trainee.me().gaze()});
  }

  void ramble(const Destination& start, int ticks) {
    Trainee trainee(bundled_ship());
    trainee.order(GoTo{start, GoTo::How::jump});
    for (int tick = 0; tick < ticks; ++tick) {
      if (random.uniform() < 0.025) change_course(trainee);
      const Vector3d before = trainee.feet();
      trainee.drill.tick();
      if (const std::string fault = umpire.judge(before, trainee.me(), trainee.drill.state());
          !fault.empty())
        FAIL(fault);
      const double stride = (trainee.feet() - before).norm();
      walked += stride;
      hindered += stride < 0.01 ? 1 : 0;
      climbing += trainee.me().climb ? 1 : 0;
    }
    doors += std::ranges::count(trainee.drill.state().opening, true);
  }
};

TEST_CASE("Random walking never passes through a wall or leaves the ship", "[bundled]") {
  const Layout& layout = bundled_ship().layout;
  Rambler rambler;
  for (std::size_t i = 0; i < layout.places.size(); ++i) rambler.ramble({.index = i}, 6000);
  for (std::size_t i = 0; i < layout.equipment.size(); ++i)
    rambler.ramble({Destination::Sort::equipment, i}, 900);
  // It did try.
  CHECK(rambler.walked > 5000);
  CHECK(rambler.hindered > 10'000);
  CHECK(rambler.climbing > 500);
  CHECK(rambler.doors > 5);
}

Command random_command(Random& random, const Layout& layout) {
  const auto either = [&] { return random.uniform() < 0.5; };
  const auto below = [&](std::size_t count) {
    return static_cast<std::size_t>(random.uniform() * static_cast<double>(count));
  };
  const Vector3d way = direction_of(360 * random.uniform(), 90 * random.uniform() - 50);
  const Destination goal =
      either() ? Destination{.index = below(layout.places.size())}
               : Destination{Destination::Sort::equipment, below(layout.equipment.size())};
  const std::array<Command, 12> commands{Move{way.x(), way.y(), way.z(), either()},
                                         Move(),
                                         Look{200 * way.x(), 50 * way.z()},
                                         Select{way},
                                         Use{way},
                                         Teleport{way},
                                         Fly{either()},
                                         GoTo{goal, static_cast<GoTo::How>(below(3))},
                                         DropRoute(),
                                         StartExercise{below(1000), 2},
                                         GiveUp{true},
                                         GiveUp{either()}};
  return commands.at(below(commands.size()));
}

TEST_CASE("Random commands leave a trainee on a floor, and give the same state twice",
          "[bundled]") {
  const auto play = [] {
    Random random(3);
    Trainee trainee(bundled_ship());
    std::vector<Vector3d> track;
    for (int turn = 0; turn < 1500; ++turn) {
      trainee.order(random_command(random, bundled_ship().layout));
      trainee.wait(0.5 * random.uniform());
      track.push_back(trainee.feet());
      if (trainee.me().climb || trainee.me().is_flying()) continue;
      CAPTURE(turn, trainee.feet().transpose());
      REQUIRE(body::stand(trainee.drill.surroundings(), trainee.feet()));
    }
    return track;
  };
  CHECK((play() == play()));
}

}  // namespace
}  // namespace vortica::drill::test
