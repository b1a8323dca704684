#include "navigation.hpp"

#include <recastnavigation/DetourNavMeshQuery.h>

#include <mutex>

#include "floor_mesh.hpp"

namespace vortica::drill {
namespace {

constexpr float ladder_cost = 10;
constexpr int most_polygons_on_path = 8192;
const Vector3d underfoot(0.8, 0.8, 0.6);

}  // namespace

struct Navigation::Parts {
  struct Spot {
    dtPolyRef polygon = 0;
    Vector3f point = Vector3f::Zero();
  };

  [[nodiscard]] Spot spot_near(const Vector3d& point, const Vector3d& reach,
                               const dtQueryFilter& among) const {
    Spot spot;
    query->findNearestPoly(to_recast(point).data(), to_recast(reach).data(), &among, &spot.polygon,
                           spot.point.data());
    // Detour compares the polygons' bounds with the reach, and not the points.
    const Vector3d offset = from_recast(spot.point.data()) - point;
    return (offset.array().abs() <= reach.array()).all() ? spot : Spot();
  }

  /// Flags every polygon that is joined to this one.
  void flood(dtPolyRef first) {
    mesh->setPolyFlags(first, reached_flag);
    for (std::vector<dtPolyRef> open{first}; !open.empty();) {
      const dtMeshTile* tile = nullptr;
      const dtPoly* polygon = nullptr;
      mesh->getTileAndPolyByRefUnsafe(open.back(), &tile, &polygon);
      const dtOffMeshConnection* ladder = mesh->getOffMeshConnectionByRef(open.back());
      open.pop_back();
      int ends = 0;
      for (unsigned i = polygon->firstLink; i != DT_NULL_LINK; i = tile->links[i].next, ++ends) {
        unsigned short flags = 0;
        mesh->getPolyFlags(tile->links[i].ref, &flags);
        if (flags != reached_flag)
          mesh->setPolyFlags(open.emplace_back(tile->links[i].ref), reached_flag);
      }
      if (ladder != nullptr) {
        served.at(ladder->userId) = ends == 2;
        continue;
      }
      std::vector<Vector3d>& floor = floors.emplace_back();
      for (const std::size_t vertex : std::span(polygon->verts, polygon->vertCount))
        floor.push_back(from_recast(&tile->verts[3 * vertex]));
    }
  }

  /// Adds the points from one to the other, at the heights of the polygon.
  void trace(dtPolyRef polygon, const Vector3f& from, const Vector3f& to, Path& path) const {
    const int steps = static_cast<int>(std::ceil((to - from).norm() / 0.5F));
    for (int step = 0; step < steps; ++step) {
      const Vector3f point =
          from + (to - from) * (static_cast<float>(step) / static_cast<float>(steps));
      Vector3f on_floor = point;
      query->closestPointOnPoly(polygon, point.data(), on_floor.data(), nullptr);
      path.push_back({from_recast(on_floor.data())});
    }
  }

  std::shared_ptr<dtNavMesh> mesh;
  std::unique_ptr<dtNavMeshQuery, void (*)(dtNavMeshQuery*)> query{dtAllocNavMeshQuery(),
                                                                   dtFreeNavMeshQuery};
  std::mutex searching;  ///< A* works in the query's memory.
  dtQueryFilter reached;
  std::vector<bool> served;
  std::vector<std::vector<Vector3d>> floors;
};

Navigation::Navigation(const Layout& layout, const Obstacles& obstacles)
    : parts_(std::make_unique<Parts>()) {
  Parts& parts = *parts_;
  parts.mesh = build_floor_mesh(layout, obstacles);
  if (!parts.query || dtStatusFailed(parts.query->init(parts.mesh.get(), 65535)))
    throw std::bad_alloc();
  parts.served.resize(layout.ladders.size());
  parts.reached.setIncludeFlags(reached_flag);
  parts.reached.setAreaCost(ladder_area, ladder_cost);

  const Place& start = layout.places[layout.start];
  const dtPolyRef first = parts.spot_near(start.feet, underfoot, dtQueryFilter()).polygon;
  if (first == 0) start.shape->fail("the starting place is too cramped to walk from");
  parts.flood(first);
}

Navigation::~Navigation() = default;

std::optional<Vector3d> Navigation::floor_near(const Vector3d& point, const Vector3d& reach) const {
  const Parts::Spot spot = parts_->spot_near(point, reach, parts_->reached);
  return spot.polygon == 0 ? std::nullopt : std::optional(from_recast(spot.point.data()));
}

Path Navigation::path(const Vector3d& from, const Vector3d& to) const {
  Parts& parts = *parts_;
  const Parts::Spot start = parts.spot_near(from, underfoot, parts.reached);
  const Parts::Spot end = parts.spot_near(to, underfoot, parts.reached);
  if (start.polygon == 0 || end.polygon == 0) return {};

  const std::scoped_lock lock(parts.searching);
  std::vector<dtPolyRef> polygons(most_polygons_on_path);
  int count = 0;
  parts.query->findPath(start.polygon, end.polygon, start.point.data(), end.point.data(),
                        &parts.reached, polygons.data(), &count, most_polygons_on_path);
  if (count == 0 || polygons[static_cast<std::size_t>(count - 1)] != end.polygon) return {};

  const std::size_t most = 2 * static_cast<std::size_t>(count) + 2;
  std::vector<Vector3f> corners(most);
  std::vector<dtPolyRef> entered(most);
  parts.query->findStraightPath(start.point.data(), end.point.data(), polygons.data(), count,
                                corners[0].data(), nullptr, entered.data(), &count,
                                static_cast<int>(most), DT_STRAIGHTPATH_ALL_CROSSINGS);
  Path path;
  for (std::size_t i = 0; std::cmp_less(i + 1, count); ++i) {
    if (const dtOffMeshConnection* link = parts.mesh->getOffMeshConnectionByRef(entered[i])) {
      path.push_back({from_recast(corners[i].data()), link->userId});
    } else {
      parts.trace(entered[i], corners[i], corners[i + 1], path);
    }
  }
  path.push_back({from_recast(end.point.data())});
  return path;
}

bool Navigation::serves(std::size_t ladder) const { return parts_->served.at(ladder); }

const std::vector<std::vector<Vector3d>>& Navigation::floors() const { return parts_->floors; }

double length_of(std::span<const Waypoint> path) {
  double length = 0;
  for (std::size_t i = 1; i < path.size(); ++i) length += (path[i].feet - path[i - 1].feet).norm();
  return length;
}

}  // namespace vortica::drill
