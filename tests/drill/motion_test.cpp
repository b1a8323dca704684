#include "model/motion.hpp"

#include "ships.hpp"

namespace vortica::drill::test {
namespace {

const Move ahead{.forward = 1};
const std::string bulkhead = "{ wall = [14, -10, 10, 14.1, 10, 13] },";
const std::string door_in_it =
    bulkhead + "{ door = 'leaf', width = 1, height = 2, at = [14.05, -0.5, 10] },";
const std::string platform =
    "{ deck = [14, -3, 12.9, 20, 3, 13] }, { place = 'bridge', at = [18, 0, 13] },";
const std::string ladder_to_it = platform + "{ ladder = 3, at = [14, 0, 10], turn = 180 },";

TEST_CASE("Walking has one speed in every direction, and hurrying another") {
  Barge barge;
  barge.move(ahead, 2);
  CHECK(is_near(barge.feet(), {10 + 2 * 1.8, 0, 10}, 1e-6));
  barge.face(90, 60);
  barge.move({.forward = 1, .left = -1, .hurry = true}, 1);
  CHECK(is_near(barge.feet(), {13.6 + 4.5 / std::numbers::sqrt2, 4.5 / std::numbers::sqrt2, 10},
                1e-6));
}

TEST_CASE("A wall stops a body at its radius, and it slides along") {
  Barge barge("{ box = [12, -8, 10, 12.001, 8, 12], solid = true },");
  barge.face(30);
  barge.move({.forward = 1, .hurry = true}, 2);
  CHECK(is_near(barge.feet(), {12 - 0.24, 9 * std::sin(30 * degree), 10}, 0.01));
}

TEST_CASE("The rails keep a trainee aboard") {
  Barge barge;
  barge.face(135);
  barge.move({.forward = 1, .hurry = true}, 10);
  CHECK(is_near(barge.feet(), {0.26, 9.74, 10}, 0.02));
}

TEST_CASE("A body takes a low step, but not a high one, an edge or a low beam") {
  const auto [shapes, x, z] = GENERATE(table<std::string, double, double>({
      {"{ deck = [12, -5, 10, 30, 5, 10.35] }", 17.2, 10.35},
      {"{ deck = [12, -5, 10, 30, 5, 10.5] }", 11.76, 10},
      {"{ box = [12, -5, 10, 12.2, 5, 10.3] }", 17.2, 10},
      {"{ opening = [12, -5, 9, 14, 5, 11] }", 12.06, 10},
      {"{ box = [12, -5, 11.75, 13, 5, 12] }", 11.76, 10},
      {"{ box = [12, -5, 11.85, 13, 5, 12] }", 17.2, 10},
  }));
  CAPTURE(shapes);
  Barge barge(shapes);
  barge.move(ahead, 4);
  CHECK(is_near(barge.feet(), {x, 0, z}, 0.03));
}

TEST_CASE("Stairs lead up and down, as steep as they may be") {
  Barge barge(platform + "{ stair = [[11.48, 0, 10], [14, 0, 13]] }");
  barge.move(ahead, 4);
  CHECK(is_near(barge.feet(), {17.2, 0, 13}, 0.01));
  barge.move({.forward = -1, .hurry = true}, 2);
  CHECK(is_near(barge.feet(), {8.2, 0, 10}, 0.01));
}

TEST_CASE("Walking into a ladder climbs it, and back leads back") {
  Barge barge(ladder_to_it);
  barge.move(ahead, 3);
  REQUIRE(barge.me().climb);
  const Vector3d halfway = barge.feet();
  CHECK(halfway.z() == Approx(11).margin(0.3));
  barge.wait(1);
  CHECK(barge.feet() == halfway);
  CHECK(barge.order(Fly()) == std::vector{Notice::not_on_ladder});
  barge.move({.forward = -1}, 2);
  CHECK(barge.feet().z() == Approx(10));
  barge.move(ahead, 6);
  CHECK(barge.feet().z() == Approx(13));
  CHECK_FALSE(barge.me().climb);
  barge.face(180);
  barge.move(ahead, 7);
  CHECK(barge.feet().z() == Approx(10));
}

TEST_CASE("Using a ladder climbs it with no key held") {
  Barge barge(ladder_to_it);
  CHECK(barge.order(Use{barge.me().gaze()}) == std::vector{Notice::too_far});
  barge.move(ahead, 1);
  barge.order(Use{barge.me().gaze()});
  barge.wait(8);
  CHECK(is_near(barge.feet(), {14.5, 0, 13}, 1e-6));
}

TEST_CASE("A door stops a trainee until it is opened, from within reach") {
  Barge barge(door_in_it);
  CHECK(barge.order(Use{barge.me().gaze()}) == std::vector{Notice::too_far});
  barge.move(ahead, 4);
  CHECK(barge.feet().x() == Approx(14.05 - 0.24).margin(0.01));
  CHECK(barge.order(Use{barge.me().gaze()}).empty());
  barge.wait(1);
  barge.move(ahead, 1);
  CHECK(barge.feet().x() > 15.5);
  barge.order(Use{barge.way_to({14.5, -0.54, 11})});
  barge.wait(1);
  barge.move({.forward = -1}, 3);
  CHECK(barge.feet().x() == Approx(14.05 + 0.24).margin(0.01));
}

TEST_CASE("A door pushes a trainee aside, but does not crush one") {
  const std::string towards =
      bulkhead + "{ door = 'leaf', width = 1, height = 2, at = [14.05, 0.5, 10], turn = 180 },";
  const bool cornered = GENERATE(false, true);
  Barge barge(towards +
              (cornered ? "{ wall = [13.1, -2, 10, 13.2, 2, 13] }, { box = [13.2, 0.5, 10, 14, "
                          "0.6, 13] }, { box = [13.2, -0.6, 10, 14, -0.5, 13] },"
                        : "") +
              "{ place = 'bridge', at = [13.7, 0, 10] }");
  barge.order(GoTo{barge.place("bridge"), GoTo::How::jump});
  barge.order(Use{barge.me().gaze()});
  barge.wait(2);
  CHECK(barge.drill.state().openness[0] == (cornered ? 0 : 1));
  CHECK((barge.told() == std::vector{Notice::door_blocked}) == cornered);
  CHECK(body::stand(barge.drill.surroundings(), barge.feet()));
}

TEST_CASE("Flight follows the gaze, is stopped by walls and the sea, and lands on a floor") {
  Barge barge(bulkhead);
  barge.order(Fly());
  barge.move(ahead, 2);
  CHECK(barge.feet().x() == Approx(14 - 0.24).margin(0.01));
  barge.face(180, 30);
  barge.move(ahead, 1);
  CHECK(is_near(barge.feet(), {13.76 - 8 * std::cos(30 * degree), 0, 14}, 0.01));
  barge.order(Fly{false});
  const Vector3d landed = barge.feet();
  CHECK(is_near(landed, {6.83, 0, 10}, 0.02));

  barge.order(Fly());
  barge.move(ahead, 3);
  barge.move({.up = -1}, 10);
  CHECK(barge.feet().z() == Approx(4.5));
  barge.order(Fly{false});
  CHECK(is_near(barge.feet(), landed, 1e-6));
}

TEST_CASE("A teleport's arc is a parabola that leaves the way it points") {
  Barge barge;
  const Vector3d way = direction_of(0, 20);
  const Arc arc = arc_from(barge.me().eye(), way, barge.world, barge.drill.surroundings());
  // A quadratic Bezier curve has constant second differences.
  const auto bend = [&](std::size_t i) {
    return Vector3d(arc.points[i] - 2 * arc.points[i + 1] + arc.points[i + 2]);
  };
  REQUIRE(arc.points.size() > 10);
  for (std::size_t i = 0; i + 3 < arc.points.size(); ++i) CHECK(is_near(bend(i), bend(0), 1e-9));
  CHECK(is_near((arc.points[1] - arc.points[0] - bend(0) / 2).normalized(), way, 1e-9));
  // 1.33 + 24 t sin 20° = 14 t², and x = 24 t cos 20°.
  CHECK(barge.order(Teleport{way}).empty());
  CHECK(is_near(barge.feet(), {10 + 16.21, 0, 10}, 0.05));
}

TEST_CASE("A teleport ends only on a floor that one could walk to") {
  const auto [shapes, heading] = GENERATE(table<std::string, double>({
      {"", 90},                                         // The sea.
      {"{ wall = [14, -10, 10, 14.1, 10, 20] }", 0},    // A wall.
      {"{ box = [20, -5, 10, 30, 5, 11] }", 0},         // The top of a thing.
      {"{ deck = [20, -5, 10, 30, 5, 11] }", 0},        // A floor with no way up.
      {"{ rail = [[20, -10, 10], [20, 10, 10]] }", 0},  // A floor that is railed off.
  }));
  CAPTURE(shapes);
  Barge barge(shapes);
  CHECK(barge.order(Teleport{direction_of(heading, 20)}) == std::vector{Notice::no_floor});
  CHECK(is_near(barge.feet(), {10, 0, 10}, 1e-9));
}

TEST_CASE("A route is the shortest way round a wall") {
  Barge barge(
      "{ wall = [20, -10, 10, 20.1, 5, 13] }, { wall = [30, -5, 10, 30.1, 10, 13] }, { place = "
      "'bridge', at = [40, 0, 10] }");
  barge.order(GoTo{barge.place("bridge"), GoTo::How::show});
  // Round each wall's end, a quarter of a metre off.
  const double taut = 2 * std::hypot(10, 5.25) + std::hypot(10, 10.5);
  CHECK(length_of(barge.me().route.value_or(Route()).path) == Approx(taut).epsilon(0.02));
  barge.wait(2);
  CHECK(is_near(barge.feet(), {10, 0, 10}, 1e-9));

  barge.order(GoTo{barge.place("bridge"), GoTo::How::walk});
  barge.wait(1.03 * taut / walking_speed);
  CHECK(is_near(barge.feet(), {40, 0, 10}, 0.15));
}

TEST_CASE("A route that is shown follows a trainee who strays, and ends on arrival") {
  Barge barge("{ place = 'bridge', at = [30, 0, 10] }");
  barge.order(GoTo{barge.place("bridge"), GoTo::How::walk});
  barge.move({.left = 1}, 4);  // A key takes over.
  barge.wait(1);
  const Route route = barge.me().route.value_or(Route());
  REQUIRE_FALSE(route.path.empty());
  CHECK(is_near(barge.feet(), {10, 7.2, 10}, 0.01));
  CHECK(is_near(route.path[route.next].feet, barge.feet(), 1.5));
  barge.face(heading_of(barge.way_to({30, 0, 10})));
  barge.order(ahead);
  barge.wait(12);
  CHECK(barge.told() == std::vector{Notice::arrived});
  CHECK_FALSE(barge.me().route);
}

TEST_CASE("Automatic navigation opens and shuts doors and climbs ladders, both ways") {
  Barge barge(
      "{ wall = [12, -10, 10, 12.1, 10, 12.5] }, { door = 'leaf', width = 1, height = 2, at = "
      "[12.05, 6, 10] }," +
      ladder_to_it);
  for (const auto& [name, feet] :
       {std::pair("bridge", Vector3d(18, 0, 13)), {"stern", {10, 0, 10}}}) {
    barge.order(GoTo{barge.place(name), GoTo::How::walk});
    barge.wait(25);
    CHECK(barge.told() == std::vector{Notice::arrived});
    CHECK(is_near(barge.feet(), feet, 0.15));
    CHECK(barge.drill.state().openness[0] == 0);
  }
}

TEST_CASE("A teleport in the last turn of a walked route leaves the route shown") {
  Barge barge("{ place = 'bridge', at = [12, 0, 10], turn = 180 }");
  barge.order(GoTo{barge.place("bridge"), GoTo::How::walk});
  barge.wait(1.2);
  REQUIRE(barge.me().route.value_or(Route()).next ==
          barge.me().route.value_or(Route()).path.size());
  barge.order(Teleport{Vector3d::UnitX()});
  barge.wait(1);
  CHECK(length_of(barge.me().route.value_or(Route()).path) ==
        Approx(barge.feet().x() - 12).margin(0.1));
}

TEST_CASE(
    "A room with no door, and equipment inside a wall, are blamed on the line that placed them") {
  const Barge barge(
      "{ room = [20, 0, 10, 24, 4, 13], name = 'bridge' }, { wall = [30, -3, 10, 31, 3, 13] },\n{ "
      "part = 'post', at = [30, 0, 10] }",
      "parts.post = [{ equipment = 'hydrant', bounds = [0, -0.2, 0.8, 0.2, 0.2, 1.2] }]");
  const std::vector<std::string> problems = barge.world.unreachable();
  REQUIRE(problems.size() == 2);
  CHECK_THAT(problems[0], says("ship.toml:4: nobody can get to this room"));
  CHECK_THAT(problems[1], says("ship.toml:5 (through ") &&
                              says("ship.toml:12): nobody can get to this equipment"));
}

TEST_CASE("A place with no way to it is reported, and has no route") {
  Barge barge(platform);
  CHECK(barge.order(GoTo{barge.place("bridge"), GoTo::How::walk}) == std::vector{Notice::no_route});
  const std::vector<std::string> problems = barge.world.unreachable();
  REQUIRE(problems.size() == 1);
  CHECK_THAT(problems[0], says("ship.toml:4: nobody can get to this place"));
}

TEST_CASE("A senseless command is refused, and changes nothing") {
  Barge barge;
  const double nan = std::numeric_limits<double>::quiet_NaN();
  for (const Command& command : std::vector<Command>{
           Move{nan}, Move{2}, Look{nan}, Use{Vector3d::Zero()}, Teleport{Vector3d(nan, 0, 0)},
           GoTo{{.index = 1}}, StartExercise{1, 0}}) {
    CHECK_THROWS_AS(barge.order(command), InputError);
  }
  CHECK_THROWS_AS(barge.drill.apply(1, Move()), InputError);
  barge.wait(1);
  CHECK(is_near(barge.feet() + barge.me().gaze(), {11, 0, 10}, 1e-9));
}

}  // namespace
}  // namespace vortica::drill::test
