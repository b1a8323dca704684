#include <thread>

#include "support/catch.hpp"
#include "support/clouds.hpp"
#include "vortica/vortica.hpp"

namespace vortica::test {
namespace {

struct Stop : std::exception {};

TEST_CASE("A watcher follows a sum on the calling thread, and can stop it") {
  Dice dice(1);
  const Segments segments = tangle(dice, 100);
  const auto points = points_of<float>({.low = {-1, -1, -1}, .high = {1, 1, 1}, .spacing = 0.06});
  Field<float> field(segments, {.tolerance = GENERATE(0.0, 1e-2), .threads = GENERATE(1, 2)});
  const std::vector<Vector3f> unwatched = field.velocity(points);

  std::vector<double> shares;
  bool elsewhere = false;
  const auto note = [&, caller = std::this_thread::get_id()](double share) {
    elsewhere = elsewhere || std::this_thread::get_id() != caller;
    shares.push_back(share);
  };
  CHECK(field.velocity(points, note) == unwatched);
  CHECK(!elsewhere);
  REQUIRE(!shares.empty());
  CHECK(std::ranges::all_of(shares, [](double share) { return share > 0 && share <= 1; }));

  int calls = 0;
  const auto stop = [&](double /*share*/) {
    ++calls;
    throw Stop();
  };
  CHECK_THROWS_AS(field.velocity(points, stop), Stop);
  CHECK(calls == 1);
  CHECK(field.velocity(points) == unwatched);
}

}  // namespace
}  // namespace vortica::test
