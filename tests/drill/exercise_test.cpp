#include <set>

#include "ships.hpp"

namespace vortica::drill::test {
namespace {

const std::string three_things = R"(
  { equipment = 'hydrant', bounds = [0, -0.2, 0.8, 0.2, 0.2, 1.2], at = [12, 0, 10], turn = 180 },
  { equipment = 'lifebuoy', bounds = [0, -0.2, 0.8, 0.2, 0.2, 1.2], at = [10, 3, 10], turn = -90 },
  { equipment = 'hydrant', bounds = [0, -0.2, 0.8, 0.2, 0.2, 1.2], at = [48, 0, 10], turn = 180 },
  { place = 'forecastle', at = [55, 0, 10] }, { area = [40, -10, 10, 60, 10, 13], name = 'forecastle' },
)";

std::vector<Notice> point_at(Barge& barge, std::size_t equipment) {
  return barge.order(Select{barge.way_to(barge.world.layout.equipment[equipment].box.center())});
}

TEST_CASE("An exercise wants the right kind, in the right place, from within reach") {
  Barge barge(three_things);
  barge.order(StartExercise{1, 3});
  const Exercise& exercise = barge.me().exercise;
  REQUIRE(exercise.tasks.size() == 3);  // The nearest first.
  CHECK(point_at(barge, 1) == std::vector{Notice::wrong_equipment});
  CHECK(point_at(barge, 1).empty());  // A double click is one answer.
  barge.wait(2);
  CHECK(point_at(barge, 0) == std::vector{Notice::found});
  CHECK(point_at(barge, 1) == std::vector{Notice::found});
  CHECK(point_at(barge, 0) == std::vector{Notice::wrong_place});
  barge.move({.forward = 1}, 10);
  CHECK(point_at(barge, 2) == std::vector{Notice::too_far});
  barge.move({.forward = 1}, 10);
  CHECK(point_at(barge, 2) == std::vector{Notice::found, Notice::exercise_over});

  CHECK(exercise.tasks[0].taken == Approx(2));
  CHECK(exercise.tasks[2].taken == Approx(20));
  CHECK(exercise.tasks[2].allowed == 65);  // 30 s, and 1.5 times 36.6 m at 1.8 m/s, rounded up.
  for (std::size_t i = 0; const int mistakes : {1, 0, 1})
    CHECK(exercise.tasks[i++].mistakes == mistakes);
}

TEST_CASE("An exercise allows no short cuts, and its clock runs out") {
  Barge barge(three_things);
  barge.order(StartExercise{1, 2});
  for (const Command& command :
       std::vector<Command>{Fly(), Teleport{Vector3d::UnitX()}, GoTo{{.index = 1}, GoTo::How::jump},
                            GoTo{{.index = 1}, GoTo::How::show}})
    CHECK(barge.order(command) == std::vector{Notice::not_in_exercise});
  CHECK(is_near(barge.feet(), {10, 0, 10}, 1e-9));
  barge.wait(barge.me().exercise.tasks[0].allowed - 0.1);
  CHECK(barge.told().empty());
  barge.wait(0.2);
  CHECK(barge.told() == std::vector{Notice::out_of_time});
  CHECK(barge.order(GiveUp()) == std::vector{Notice::exercise_over});
  CHECK(std::ranges::none_of(barge.me().exercise.tasks, &Task::found));
  CHECK(barge.order(Fly()).empty());
}

TEST_CASE("Equipment behind a wall cannot be selected") {
  Barge barge(three_things + "{ wall = [11, -1, 10, 11.1, 1, 13] }");
  CHECK(point_at(barge, 0).empty());
  CHECK(point_at(barge, 1) == std::vector{Notice::selected});
  CHECK(Barge().order(StartExercise()) == std::vector{Notice::nothing_to_find});
}

TEST_CASE("Each exercise has different kinds, and gives time for the walk to the first",
          "[bundled]") {
  const World& world = bundled_ship();
  const std::uint64_t seed = GENERATE(1, 2, 3);
  Trainee trainee(world);
  trainee.order(StartExercise{seed});
  const Exercise& exercise = trainee.me().exercise;
  std::set<std::string> kinds;
  for (const Task& task : exercise.tasks)
    kinds.insert(world.layout.equipment[task.equipment].name());
  CHECK(kinds.size() == 6);

  // Someone who knows the ship, and is not in the exercise, walks there.
  Trainee guide(world);
  const Task first = exercise.tasks.front();
  guide.order(GoTo{{Destination::Sort::equipment, first.equipment}});
  guide.wait(first.allowed - 15);
  CHECK(guide.told() == std::vector{Notice::arrived});
}

}  // namespace
}  // namespace vortica::drill::test
