#include "floor_mesh.hpp"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include "body.hpp"
#include "ship/hull.hpp"
#include "vortica/core/threads.hpp"

namespace vortica::drill {
namespace {

constexpr float cell_size = 0.1F;  // m
constexpr float cell_height = 0.05F;
constexpr int tile_cells = 64;
// A solid fills every cell that it touches, which adds half a cell to this.
constexpr int radius_cells = 2;
constexpr int border_cells = radius_cells + 3;
constexpr int climb_cells = 7;
constexpr int height_cells = 38;
constexpr double tile_size = 0.1 * tile_cells;
static_assert(climb_cells * cell_height < body::step && height_cells * cell_height > body::height);

template <class Thing>
std::unique_ptr<Thing, void (*)(Thing*)> owning(Thing* thing, void (*release)(Thing*)) {
  if (thing == nullptr) throw std::bad_alloc();
  return {thing, release};
}

void insist(bool done) {
  if (!done) throw RunError("the ship's floors are too intricate for a navigation mesh");
}

class TileBuilder {
 public:
  TileBuilder(const Layout& layout, const Obstacles& obstacles, const Box& tile)
      : layout_(layout),
        obstacles_(obstacles),
        tile_(tile),
        box_(grown(tile, 0.1 * border_cells)),
        near_(obstacles.index().near(box_)) {}

  /// Detour's bytes, or none if the tile has no floor.
  std::span<unsigned char> build(int column, int row) {
    if (std::ranges::none_of(near_, [&](std::size_t i) { return obstacles_.all()[i].floor; }))
      return {};
    const auto open = owning(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    find_open_floor(*open);
    const auto contours = owning(rcAllocContourSet(), rcFreeContourSet);
    const auto mesh = owning(rcAllocPolyMesh(), rcFreePolyMesh);
    const auto detail = owning(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    insist(rcBuildDistanceField(&context_, *open) &&
           rcBuildRegions(&context_, *open, border_cells, 4, 200) &&
           rcBuildContours(&context_, *open, 0.9F, 0, *contours));
    if (contours->nconts == 0) return {};
    insist(rcBuildPolyMesh(&context_, *contours, DT_VERTS_PER_POLYGON, *mesh) &&
           rcBuildPolyMeshDetail(&context_, *mesh, *open, 0.5F, 0.12F, *detail));
    return mesh->npolys == 0 ? std::span<unsigned char>() : pack(*mesh, *detail, column, row);
  }

 private:
  void find_open_floor(rcCompactHeightfield& open) {
    constexpr int cells = tile_cells + 2 * border_cells;
    const auto solid = owning(rcAllocHeightfield(), rcFreeHeightField);
    insist(rcCreateHeightfield(&context_, *solid, cells, cells, to_recast(box_.min()).data(),
                               to_recast(box_.max()).data(), cell_size, cell_height));
    const auto fill = [&](const Facet& facet, bool bears) {
      const auto& [a, b, c] = facet.corners;
      insist(rcRasterizeTriangle(&context_, to_recast(a).data(), to_recast(b).data(),
                                 to_recast(c).data(), bears ? RC_WALKABLE_AREA : RC_NULL_AREA,
                                 *solid, 2));
    };
    const std::vector<double> all_open(layout_.doors.size(), 1);
    Surroundings{obstacles_, all_open}.for_each_facet(box_, fill);
    rcFilterLowHangingWalkableObstacles(&context_, climb_cells - 2, *solid);
    rcFilterLedgeSpans(&context_, height_cells, climb_cells, *solid);
    rcFilterWalkableLowHeightSpans(&context_, height_cells, *solid);
    insist(rcBuildCompactHeightfield(&context_, height_cells, climb_cells, *solid, open));
    // Triangles are hollow, so a floor that runs under a large box is struck out here.
    for (const std::size_t i : near_) {
      const Obstacle& obstacle = obstacles_.all()[i];
      if (!obstacle.is_box || obstacle.box.sizes().z() < body::height) continue;
      rcMarkBoxArea(&context_, to_recast(obstacle.box.min() - upwards(0.1)).data(),
                    to_recast(obstacle.box.max() - upwards(body::step)).data(), RC_NULL_AREA, open);
    }
    insist(rcErodeWalkableArea(&context_, radius_cells, open));
  }

  std::span<unsigned char> pack(rcPolyMesh& mesh, const rcPolyMeshDetail& detail, int column,
                                int row) const {
    std::vector<Vector3f> ends;
    std::vector<unsigned> ids;
    for (unsigned id = 0; const Ladder& ladder : layout_.ladders) {
      if (grown(tile_, 0.01).contains(ladder.way.front())) {
        ends.insert(ends.end(), {to_recast(ladder.way.front()), to_recast(ladder.way.back())});
        ids.push_back(id);
      }
      ++id;
    }
    const std::vector<float> radii(ids.size(), 0.3F);
    const std::vector<unsigned char> both_ways(ids.size(), DT_OFFMESH_CON_BIDIR);
    const std::vector<unsigned char> areas(ids.size(), ladder_area);
    const std::vector<unsigned short> flags(ids.size(), unreached_flag);
    std::fill_n(mesh.flags, mesh.npolys, unreached_flag);

    dtNavMeshCreateParams made{};
    made.verts = mesh.verts;
    made.vertCount = mesh.nverts;
    made.polys = mesh.polys;
    made.polyAreas = mesh.areas;
    made.polyFlags = mesh.flags;
    made.polyCount = mesh.npolys;
    made.nvp = mesh.nvp;
    made.detailMeshes = detail.meshes;
    made.detailVerts = detail.verts;
    made.detailVertsCount = detail.nverts;
    made.detailTris = detail.tris;
    made.detailTriCount = detail.ntris;
    made.offMeshConVerts = ids.empty() ? nullptr : ends[0].data();
    made.offMeshConRad = radii.data();
    made.offMeshConDir = both_ways.data();
    made.offMeshConAreas = areas.data();
    made.offMeshConFlags = flags.data();
    made.offMeshConUserID = ids.data();
    made.offMeshConCount = static_cast<int>(ids.size());
    made.tileX = column;
    made.tileY = row;
    std::ranges::copy(mesh.bmin, made.bmin);
    std::ranges::copy(mesh.bmax, made.bmax);
    made.walkableHeight = height_cells * cell_height;
    made.walkableRadius = radius_cells * cell_size;
    made.walkableClimb = climb_cells * cell_height;
    made.cs = cell_size;
    made.ch = cell_height;
    unsigned char* bytes = nullptr;
    int size = 0;
    insist(dtCreateNavMeshData(&made, &bytes, &size));
    return {bytes, static_cast<std::size_t>(size)};
  }

  const Layout& layout_;
  const Obstacles& obstacles_;
  Box tile_;
  Box box_;
  std::vector<std::size_t> near_;
  rcContext context_{false};
};

}  // namespace

std::shared_ptr<dtNavMesh> build_floor_mesh(const Layout& layout, const Obstacles& obstacles) {
  // Walls at round figures then lie inside cells, where rounding cannot thicken them.
  const Box hull = bounds_of(layout.ship.hull);
  const Vector3d origin =
      (hull.min().array().floor() - Eigen::Array3d(2.033, 2.033, 1.01)).matrix();
  const Eigen::Array3i counts = ((hull.sizes().array() + 5) / tile_size).ceil().cast<int>();
  const Vector3d size(tile_size, tile_size, hull.max().z() + 100);

  std::vector<std::span<unsigned char>> tiles(static_cast<std::size_t>(counts.x()) *
                                              static_cast<std::size_t>(counts.y()));
  Threads().for_each(tiles.size(), [&](std::size_t i) {
    const auto [row, column] = std::div(static_cast<int>(i), counts.y());
    const Vector3d corner = origin + tile_size * Vector3d(row, column, 0);
    tiles[i] = TileBuilder(layout, obstacles, {corner, corner + size}).build(column, row);
  });

  dtNavMeshParams shape{};
  std::ranges::copy(to_recast(origin), shape.orig);
  shape.tileWidth = shape.tileHeight = tile_cells * cell_size;
  shape.maxTiles = 2048;  // These two take all 22 bits of a polygon's number.
  shape.maxPolys = 2048;
  std::shared_ptr<dtNavMesh> mesh = owning(dtAllocNavMesh(), dtFreeNavMesh);
  insist(dtStatusSucceed(mesh->init(&shape)));
  for (const std::span<unsigned char> tile : tiles) {
    if (tile.empty()) continue;
    insist(reinterpret_cast<const dtMeshHeader*>(tile.data())->polyCount <= shape.maxPolys &&
           dtStatusSucceed(mesh->addTile(tile.data(), static_cast<int>(tile.size()),
                                         DT_TILE_FREE_DATA, 0, nullptr)));
  }
  return mesh;
}

}  // namespace vortica::drill
