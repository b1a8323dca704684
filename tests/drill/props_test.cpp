#include "client/crew/props.hpp"

#include "model/ship/surface.hpp"
#include "ships.hpp"

namespace vortica::drill::test {
namespace {

/// The bundled ship's props, about people who stand at the origin.
struct PropScene {
  const Layout& layout = bundled_ship().layout;
  State state;
  std::optional<PersonId> viewer;

  Person& join(Role role = Role::sailor_1) {
    return state.people.emplace_back(Person{.stance = {}, .role = role});
  }

  /// In the first person's hands.
  Item& hold(Device kind) {
    Person& holder = state.people.front();
    holder.holding = state.items.size();
    return state.items.emplace_back(
        Item{.kind = kind, .holder = 0, .position = holder.hand(), .way = holder.gaze()});
  }

  [[nodiscard]] std::vector<Placement> all() const { return place_props(state, layout, viewer); }

  [[nodiscard]] std::vector<Placement> named(const std::string& name) const {
    std::vector<Placement> found = all();
    std::erase_if(found,
                  [&](const Placement& each) { return each.design != layout.props.at(name); });
    return found;
  }

  /// Of the triangles that are drawn.
  [[nodiscard]] Box bounds(const std::vector<Placement>& placements) const {
    Box box;
    for (const auto& [design, pose] : placements) {
      for (const Piece& piece : layout.designs[design].pieces) {
        for (const auto& corner : surface_of(piece, 0.004).corners)
          box.extend(pose * corner.position);
      }
    }
    return box;
  }

  /// Each prop ends where the next starts, by the lengths that props.toml gives.
  void check_joints() const {
    for (const auto& [upper, lower, length] : {std::tuple("thigh", "shin", 0.44),
                                               {"shin", "foot", 0.43},
                                               {"upper_arm", "forearm", 0.3},
                                               {"forearm", "hand", 0.26}}) {
      const std::vector<Placement> uppers = named(std::string("crew_sailor_") + upper);
      const std::vector<Placement> lowers = named(std::string("crew_sailor_") + lower);
      REQUIRE(uppers.size() == 2 * state.people.size());
      for (std::size_t i = 0; i < uppers.size(); ++i) {
        CHECK(is_near(uppers[i].pose * upwards(-length), lowers[i].pose.translation(), 1e-6));
        CHECK_THAT(uppers[i].pose.linear().determinant(), WithinAbs(1, 1e-9));
      }
    }
  }
};

double distance_from_props(const Vector3d& point, const std::vector<Placement>& placements) {
  double least = largest_value;
  for (const Placement& each : placements)
    least = std::min(least, (each.pose.translation() - point).norm());
  return least;
}

}  // namespace

TEST_CASE("Every role stands about 1.8 m tall on the floor, with or without an outfit",
          "[bundled]") {
  for (std::size_t role = 0; role < names_of(Role()).size(); ++role) {
    for (const std::optional<std::size_t> outfit : {std::optional<std::size_t>(), {0}}) {
      PropScene scene;
      scene.join(static_cast<Role>(role)).outfit = outfit;
      CHECK(scene.all().size() >= 15);
      const Box box = scene.bounds(scene.all());
      CHECK_THAT(box.min().z(), WithinAbs(0, 0.005));
      CHECK_THAT(box.max().z(), WithinAbs(1.82, 0.05));
    }
  }
}

TEST_CASE("Through a stride the limbs stay joined, and a foot that is down stays put",
          "[bundled]") {
  PropScene scene;
  Person& walker = scene.join();
  walker.pace = GENERATE(walking_speed, running_speed);
  std::vector<Placement> before;
  int planted = 0;
  for (int i = 0; i < 100; ++i) {
    walker.stride = walker.stance.feet.x() = 0.03 * i;
    scene.check_joints();
    const std::vector<Placement> feet = scene.named("crew_sailor_foot");
    const double lowest = scene.bounds(feet).min().z();
    CHECK(lowest > -0.005);
    if (walker.pace == walking_speed) CHECK(lowest < 0.005);
    // The body moves 30 mm; an ankle over a flat foot all but stands still.
    if (i > 0 && (feet[0].pose.translation() - before[0].pose.translation()).norm() < 0.006)
      ++planted;
    before = feet;
  }
  CHECK(planted >= 15);
}

TEST_CASE("A climber always has a foot on a rung", "[bundled]") {
  PropScene scene;
  Person& climber = scene.join();
  climber.climb = Climb{{upwards(0), upwards(4), {1, 0, 4}}, 0, Vector3d::UnitX()};
  for (int i = 1; i < 30; ++i) {
    climber.stance.feet.z() = 0.5 + 0.07 * i;
    scene.check_joints();
    CHECK(std::ranges::any_of(scene.named("crew_sailor_foot"), [&](const Placement& foot) {
      return std::abs(std::remainder(scene.bounds({foot}).min().z(), 0.3)) < 0.005;
    }));
  }
}

TEST_CASE("Someone who is down lies on the floor, until they are carried", "[bundled]") {
  PropScene scene;
  scene.join().down = Harm::smoke;
  scene.check_joints();
  const Box lying = scene.bounds(scene.all());
  CHECK(lying.min().z() > -0.04);
  CHECK(lying.max().z() < 0.3);

  Person& bearer = scene.join();
  bearer.stance.feet = {5, 0, 0};
  bearer.carrying = 0;
  scene.check_joints();
  CHECK(is_near(scene.named("crew_sailor_hips")[0].pose.translation(), {5, -0.2, 1.5}, 0.25));
}

TEST_CASE("The viewer sees neither themselves nor someone who passes through them", "[bundled]") {
  PropScene scene;
  scene.viewer = 0;
  scene.join();
  scene.join().stance.feet.x() = 0.3;
  CHECK(scene.all().empty());
  scene.state.people[1].stance.feet.x() = 0.7;
  CHECK(scene.named("crew_head").size() == 1);
}

TEST_CASE("What the viewer holds is in the picture, below the aim", "[bundled]") {
  PropScene scene;
  scene.viewer = 0;
  const Vector3d eye = scene.join().eye();
  scene.hold(GENERATE(Device::extinguisher, Device::hose, Device::lance, Device::monitor)).lifted =
      true;
  CHECK(scene.named("crew_sailor_hand").size() == 2);
  const Box box = scene.bounds(scene.all());
  CHECK(box.max().z() < eye.z() - 0.1);
  CHECK(pitch_of(Vector3d(box.max().x(), 0, box.max().z()) - eye) > -25);
}

TEST_CASE("An extinguisher stands on the floor, and loses its pin", "[bundled]") {
  PropScene scene;
  scene.state.items.emplace_back();
  CHECK_THAT(scene.bounds(scene.all()).min().z(), WithinAbs(0, 0.005));
  CHECK(scene.named("item_extinguisher_pin").size() == 1);
  scene.state.items[0].pinned = false;
  CHECK(scene.named("item_extinguisher_pin").empty());
}

TEST_CASE("The tube follows a hose that lies in a circle, and hands hold its nozzle", "[bundled]") {
  PropScene scene;
  scene.join();
  Item& hose = scene.hold(Device::hose);
  const Vector3d centre = hose.position + Vector3d(0, -1.5, 0);
  for (int link = 20; link >= 0; --link)
    hose.hose.points.emplace_back(centre +
                                  1.5 * direction_of(90 + link * Hose::link / 1.5 / degree));

  const std::vector<Placement> tube = scene.named("item_hose");
  CHECK(is_near(tube.front().pose.translation(), hose.hose.points.front(), 0.01));
  CHECK(is_near(tube.back().pose * Vector3d::UnitX(), hose.position, 0.05));
  for (std::size_t i = 1; i < tube.size(); ++i) {
    CHECK(is_near(tube[i - 1].pose * Vector3d::UnitX(), tube[i].pose.translation(), 0.011));
    CHECK_THAT((tube[i].pose.translation() - centre).norm(), WithinAbs(1.5, 0.012));
  }
  const Box nozzle = grown(scene.bounds(scene.named("item_nozzle")), 0.02);
  for (const Placement& hand : scene.named("crew_sailor_hand"))
    CHECK(nozzle.contains(hand.pose * upwards(-0.08)));

  scene.state.items[0].feeds = 1;
  scene.state.items.push_back({.kind = Device::lance, .position = {2, 0, 1}});
  CHECK(scene.named("item_nozzle").empty());
  CHECK(distance_from_props({1, 0, 1}, scene.named("item_hose_coupling")) < 1e-6);
}

TEST_CASE("A ship with no props draws none") {
  const Barge barge;
  State state = barge.drill.state();
  state.people[0].role = Role::master;
  state.items.push_back({.kind = Device::monitor});
  CHECK(place_props(state, barge.world.layout, {}).empty());
}

}  // namespace vortica::drill::test
