#include "model/ship/surface.hpp"

#include "ships.hpp"

namespace vortica::drill::test {
namespace {

constexpr double pi = std::numbers::pi;

TEST_CASE("Each shape is closed, faces out, and has its volume, mirrored or not") {
  const auto [shape, volume] = GENERATE(table<std::string, double>({
      {"box = [0, 0, 0, 1, 2, 3]", 6},
      // Less twelve edges and eight corners.
      {"box = [0, 0, 0, 2, 2, 2], bevel = 0.2", 8 - 12 * 0.02 * 1.6 - 8 * 0.008 * 5 / 6},
      {"pipe = [[0, 0, 0], [1, 2, 2]], radius = 0.5", 3 * pi / 4},
      {"pipe = [[0, 0, 0], [10, 0, 0], [10, 0, 10]], radius = 0.1", 19.9 * pi / 100},
      {"lathe = [[0, 0], [1, 0], [0, 3]], stretch = [2, 1, 1]", 2 * pi},
      {"ring = 2, radius = 0.5", pi * pi},
      {"prism = [[0, 0], [0, 2], [1, 2], [1, 1], [2, 1], [2, 0]], span = [0, 2]", 6},
      {"prism = [[0, 0], [2, 0], [0, 1]], span = [3, 0], along = 'x'", 3},
      {"prism = [[0, 0], [2, 0], [0, 1]], span = [0, 3], along = 'y'", 3},
  }));
  CAPTURE(shape);
  const Barge barge(
      "{ " + shape +
      ", scale = 0.5, turn = [10, 20, 30], at = [40, 5, 20], mirror = true, paint = 'red' }");
  int copies = 0;
  for (const Piece& piece : barge.world.layout.structure) {
    if (piece.dress.paint != "red") continue;
    ++copies;
    const auto [corners, indices] = surface_of(piece, 1e-5);
    // By the divergence theorem, about a point far outside.
    double enclosed = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
      const Facet facet{{corners[indices[i]].position, corners[indices[i + 1]].position,
                         corners[indices[i + 2]].position}};
      enclosed += facet.corners[0].dot(facet.normal()) / 6;
      REQUIRE(facet.normal().dot(corners[indices[i]].normal) > 0);
      REQUIRE(grown(piece.bounds(), 1e-9).contains(facet.corners[0]));
    }
    CHECK(8 * enclosed ==
          Approx(volume).epsilon(piece.is_box() || piece.kind() == Kind::prism ? 1e-9 : 0.02));
  }
  CHECK(copies == 2);
}

TEST_CASE("Rooms and openings take from a wall just what they cover") {
  const Barge barge(R"(
    { wall = [20, -8, 11, 21, 8, 19], paint = 'red' },
    { opening = [19, -7, 12, 22, -5, 14], repeat = [2, 0, 1, 1] },
    { room = [18, 2.1, 12.1, 23, 4.9, 14.9] })");
  double left = 0;
  for (const Piece& piece : barge.world.layout.structure)
    left += piece.dress.paint == "red" ? piece.box.volume() : 0;
  CHECK(left == Approx(16 * 8 - 7 - 9));
}

TEST_CASE("Copies of a part share one design") {
  const Barge barge(
      "{ part = 'leaf', at = [20, 2, 10], repeat = [[5, 1, 0, 0], [2, 0, 3, 0]], mirror = true }");
  CHECK(barge.world.layout.placements.size() == 20);
  CHECK(barge.world.layout.designs.size() == 2);
}

TEST_CASE("Containers have the addresses of ISO 9711") {
  Barge barge("", R"(
    parts.nothing = []
    [cargo]
    forty_foot = 'leaf'
    twenty_foot = 'leaf'
    row_part = 'nothing'
    side_part = 'nothing'
    liveries = [{ paint = 'red' }]
    bays = [{ x = 45, rows = 5, tiers = 3, hold_rows = 2, hold_tiers = 2, hold_floor = 2 }, { x = 30, rows = 6, tiers = 2 }])");
  std::map<int, std::map<int, double>> rows;
  int twenty_footers = 0;
  for (const auto& [slot, box, livery] : barge.world.layout.containers) {
    const double bay = slot.bay < 4 ? 45 : 30;
    CHECK(box.sizes().x() == Approx(slot.bay % 2 == 0 ? 12.192 : 6.058));
    CHECK(box.center().x() == Approx(bay + (2 - slot.bay % 4) * 3.067));
    CHECK(box.min().z() ==
          Approx(slot.on_deck() ? 12.8 + (slot.tier - 82) * 1.31 : 2 + (slot.tier - 2) * 1.31)
              .margin(0.01));
    if (slot.on_deck()) rows[static_cast<int>(bay)][slot.row] = std::round(box.center().y() / 1.26);
    twenty_footers += slot.bay % 2;
  }
  CHECK(twenty_footers > 0);
  CHECK(rows[45] == std::map<int, double>{{0, 0}, {1, -2}, {2, 2}, {3, -4}, {4, 4}});
  CHECK(rows[30] == std::map<int, double>{{1, -1}, {2, 1}, {3, -3}, {4, 3}, {5, -5}, {6, 5}});

  const Target seen = barge.world.target(barge.drill.surroundings(), barge.me().eye(),
                                         barge.way_to({23.9, -3.8, 16.5}).normalized());
  REQUIRE(seen.sort == Target::Sort::container);
  CHECK(barge.world.layout.containers[seen.index].slot.row == 3);
  CHECK(barge.world.layout.containers[seen.index].slot.tier == 84);
}

}  // namespace
}  // namespace vortica::drill::test
