#pragma once

#include <array>

#include "solids/geometry.hpp"
#include "vortica/vortex/solids/walls.hpp"

namespace vortica::solids {

/// Panels that share their edges, over all the solids but the mirror.
///
/// It is the dual contour (Ju et al. 2002) of an octree: wherever a solid blocks an edge of a cell,
/// a panel joins points in the four cells around that edge. So it has no gaps where solids meet,
/// a thin wall is one sheet, and its size does not depend on the number of triangles.
struct Net {
  struct Edge {
    Vector3d left;
    Vector3d right;
    double spacing;  ///< m; the size of the cells here
  };

  struct Side {
    std::uint32_t edge = 0;
    float sense = 0;  ///< 1 along the edge, -1 against it, and 0 for no side.
  };

  struct Panel {
    std::array<Side, 4> sides = {};
    std::vector<std::uint32_t> switches = {};  ///< It is there if any is on, or if there are none.
  };

  std::vector<Edge> edges;
  std::vector<Panel> panels;  ///< Those with switches come last.

  std::vector<Bounds<double>> cells;  ///< Those that the surfaces touch.
  double coarseness = 0;              ///< See `Octree`.
};

Net cast_net(const Geometry& geometry, std::span<const Focus> focus, std::size_t budget);

}  // namespace vortica::solids
