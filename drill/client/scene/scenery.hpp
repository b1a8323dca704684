#pragma once

// The ship in triangles, ready to upload.

#include "model/ship/layout.hpp"
#include "model/text.hpp"
#include "stencils.hpp"

namespace vortica::drill {

using Boxf = Bounds<float>;

/// m; where each level of detail starts.
inline constexpr std::array<float, 5> level_starts{0, 9, 22, 55, 140};

/// Each room has its own light. The spaces are the layout's rooms, and then the open air.
using Space = std::size_t;

inline Space space_at(const Layout& layout, const Vector3d& point) {
  return layout.room_at(point).value_or(layout.rooms.size());
}

struct Vertex {
  std::array<float, 3> position;
  std::array<float, 2> grain;
  /// The last part is set if a pattern may slide from copy to copy, or if a stencil is sharpened.
  std::array<std::int8_t, 4> normal;
  std::array<std::uint8_t, 4> colour;  ///< sRGB, and then the gloss.
  std::uint8_t layer;
  std::uint8_t glow;  ///< In 32nds.
  std::uint8_t supply;
  std::uint8_t unused;
};

/// What is slight is too thin for a pattern to show, and can be lit at its vertices alone. What is
/// clear is blended over the rest.
enum class Pass : std::uint8_t { broad, slight, clear };
inline constexpr std::size_t pass_count = 3;

struct IndexRun {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

struct Model {
  Boxf box;
  std::array<std::array<IndexRun, pass_count>, level_starts.size()> runs{};  ///< By level and pass.
};

struct Instance {
  std::size_t model = 0;
  Space space = 0;
  Eigen::Matrix<float, 3, 4, Eigen::RowMajor> pose;
  Boxf box;
};

/// Instances that lie together, and are culled together first.
struct Cluster {
  Boxf box;
  std::vector<Instance> instances;
};

enum class Marker : std::uint8_t { arrow, bead, refused_bead, landing };

struct Scenery {
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  /// The layout's designs, then the markers, then the structure in chunks.
  std::vector<Model> models;
  std::size_t first_marker = 0;
  std::vector<Cluster> clusters;  ///< All that never moves.
  std::vector<Boxf> occluders;    ///< Large boxes that nothing is seen through.
  Boxf box;

  [[nodiscard]] Instance instance(std::size_t model, const Pose& pose, Space space) const {
    return {model, space, pose.affine().cast<float>(),
            models[model].box.transformed(pose.cast<float>())};
  }
};

Scenery build_scenery(const Layout& layout, const Text& text, Stencils& stencils);

}  // namespace vortica::drill
