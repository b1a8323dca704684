#include "model_builder.hpp"

#include <meshoptimizer.h>

#include <algorithm>

#include "vortica/io/mesh_file.hpp"

namespace vortica::drill {
namespace {

constexpr std::size_t most_vertices = 30'000'000;

/// m; how far each level may stray from a curve: about a pixel where it starts.
constexpr std::array<double, level_starts.size()> tolerances{0.004, 0.014, 0.04, 0.1, 0.26};

Vertex sample_of(const Paint& paint, std::size_t layer, bool marked = false) {
  const auto [red, green, blue] = paint.colour.parts;
  return {{},
          {},
          {0, 0, 0, static_cast<std::int8_t>(marked ? 127 : 0)},
          {red, green, blue, static_cast<std::uint8_t>(255 * paint.gloss)},
          static_cast<std::uint8_t>(layer),
          static_cast<std::uint8_t>(std::min(32 * paint.glow, 255.0)),
          static_cast<std::uint8_t>(paint.supply),
          0};
}

Vertex sample_of(const Paint& paint, Pattern pattern) {
  return sample_of(paint, static_cast<std::size_t>(pattern),
                   pattern == Pattern::corrugated || pattern == Pattern::weathered);
}

bool is_curved(const Piece& piece) {
  return piece.kind() == Kind::pipe || piece.kind() == Kind::lathe || piece.kind() == Kind::ring ||
         piece.shape->bevel > 0;
}

Pass pass_of(Pattern pattern) { return is_clear(pattern) ? Pass::clear : Pass::broad; }

Pass pass_of(const Piece& piece, Pattern pattern, std::size_t level) {
  const Vector3d extents = piece.extents();
  const bool faint = pattern <= Pattern::weathered || pattern == Pattern::oily;
  // Light may change along what is long, and its ends may be in the dark of a wall.
  const double breadth = (is_curved(piece) ? 1 : 0.45) + 0.02 * level_starts.at(level);
  const bool slight = extents[1] < breadth && extents[2] < 7;
  return faint && slight ? Pass::slight : pass_of(pattern);
}

}  // namespace

void ModelBuilder::add(const Piece& piece) {
  if (shop_.vertices.size() > most_vertices)
    piece.fail("here the ship passes the limit of 30,000,000 vertices");
  const Paint& paint = shop_.layout.paint(piece.dress.paint);
  const double within = piece.drawn_within();
  const auto shown = static_cast<std::size_t>(std::ranges::count_if(
      level_starts, [&](float start) { return start < within || start == 0; }));
  if (piece.is_lettering()) return add_lettering(piece, paint, shown);
  if (piece.kind() == Kind::model) return add_prop(piece, paint, shown);

  const Pattern pattern = piece.dress.pattern.value_or(paint.pattern);
  Surface surface;
  std::uint32_t first = 0;
  for (std::size_t level = 0; level < shown; ++level) {
    if (level == 0 || is_curved(piece)) {
      Surface coarser = surface_of(piece, tolerances.at(level));
      if (coarser.indices.size() != surface.indices.size()) {
        surface = std::move(coarser);
        first = add_corners(surface, sample_of(paint, pattern), tile_of(pattern));
      }
    }
    add_triangles(surface.indices, first, level, pass_of(piece, pattern, level));
  }
}

void ModelBuilder::add(const Surface& surface, const Paint& paint, Pattern pattern) {
  const std::uint32_t first = add_corners(surface, sample_of(paint, pattern), tile_of(pattern));
  for (std::size_t level = 0; level < levels; ++level)
    add_triangles(surface.indices, first, level, pass_of(pattern));
}

/// Wording that is wider than its `width` is squeezed, so that a translation stays on its sign.
void ModelBuilder::add_lettering(const Piece& piece, const Paint& paint, std::size_t shown) {
  const Shape& shape = *piece.shape;
  const bool is_text = shape.kind == Kind::text;
  const std::string_view inherited = is_text ? piece.dress.label : piece.dress.icon;
  const std::string_view name = shape.name == given ? inherited : shape.name;
  if (name.empty()) return;
  const std::vector<Stamp> stamps =
      is_text ? shop_.stencils.write(wording_of(name, shop_.text))
              : std::vector{shop_.stencils.stamp_of(shop_.layout.ship.symbols.find(name)->second)};
  double widest = 1e-9;
  for (const Stamp& stamp : stamps) widest = std::max(widest, 2 * stamp.target.max().x());
  Vector2d size(shape.height, shape.height);
  if (shape.width > 0) size.x() = is_text ? std::min(size.x(), shape.width / widest) : shape.width;
  // In a mirrored part it must still read from left to right.
  const Pose pose =
      piece.pose * Eigen::Scaling(1.0, is_mirrored(piece.pose) ? -size.x() : size.x(), size.y());
  for (const Stamp& stamp : stamps) {
    Surface quad{{}, {0, 1, 3, 0, 3, 2}};
    for (int i = 0; i < 4; ++i) {
      const auto corner = static_cast<Eigen::AlignedBox2d::CornerType>(i);
      const Vector2d at = stamp.target.corner(corner);
      quad.corners.push_back({{0, at.x(), at.y()}, Vector3d::UnitX(), stamp.source.corner(corner)});
    }
    quad.transform(pose);
    const std::uint32_t first =
        add_corners(quad, sample_of(paint, stamp.layer, true), Vector2d::Ones());
    for (std::size_t level = 0; level < shown; ++level)
      add_triangles(quad.indices, first, level, Pass::clear);
  }
}

/// A model keeps its own colours. meshoptimizer makes its coarser levels.
void ModelBuilder::add_prop(const Piece& piece, const Paint& paint, std::size_t shown) {
  const MeshFile& mesh = *piece.shape->mesh;
  const Surface surface = surface_of(piece, 0);
  const std::uint32_t first =
      add_corners(surface, sample_of(paint, Pattern::plain), Vector2d::Ones());
  const std::span corners = std::span(shop_.vertices).subspan(first);
  std::span<const std::uint32_t> left = surface.indices;
  for (const MeshLook& look : mesh.looks) {
    const std::span run = left.first(3 * look.triangles);
    left = left.subspan(run.size());
    std::size_t layer = 0;
    try {
      if (look.image >= 0)
        layer = shop_.stencils.layer_of(mesh.images[static_cast<std::size_t>(look.image)]);
    } catch (const InputError& error) {
      piece.shape->fail(error.what());
    }
    for (const std::uint32_t i : run) {
      const Eigen::Array3d shade =
          255 * (look.colour.array() * mesh.colours[i].array()).max(0).min(1).pow(1 / 2.2);
      Eigen::Map<Eigen::Array<std::uint8_t, 3, 1>>(corners[i].colour.data()) =
          shade.cast<std::uint8_t>();
      corners[i].layer = static_cast<std::uint8_t>(layer);
    }
  }
  std::vector<std::uint32_t> kept = surface.indices;
  for (std::size_t level = 0; level < shown; ++level) {
    const auto error = static_cast<float>(tolerances.at(level) / piece.bounds().sizes().maxCoeff());
    if (level > 0) {
      kept.resize(meshopt_simplify(kept.data(), kept.data(), kept.size(),
                                   corners[0].position.data(), corners.size(), sizeof(Vertex), 0,
                                   error, 0, nullptr));
    }
    add_triangles(kept, first, level, Pass::broad);
  }
}

std::uint32_t ModelBuilder::add_corners(const Surface& surface, const Vertex& sample,
                                        const Vector2d& tile) {
  const std::size_t first = shop_.vertices.size();
  for (const auto& [position, normal, grain] : surface.corners) {
    Vertex& vertex = shop_.vertices.emplace_back(sample);
    box_.extend(Eigen::Map<Vector3f>(vertex.position.data()) = position.cast<float>());
    Eigen::Map<Eigen::Vector2f>(vertex.grain.data()) = grain.cwiseQuotient(tile).cast<float>();
    Eigen::Map<Vector3<std::int8_t>>(vertex.normal.data()) = (127.4 * normal).cast<std::int8_t>();
  }
  return static_cast<std::uint32_t>(first);
}

void ModelBuilder::add_triangles(std::span<const std::uint32_t> indices, std::uint32_t first,
                                 std::size_t level, Pass pass) {
  std::vector<std::uint32_t>& run = indices_.at(level).at(static_cast<std::size_t>(pass));
  for (const std::uint32_t index : indices) run.push_back(first + index);
}

Model ModelBuilder::finish(std::vector<std::uint32_t>& indices) const {
  Model model{box_.isEmpty() ? Boxf(Vector3f::Zero()) : box_};
  for (std::size_t level = 0; level < levels; ++level) {
    for (std::size_t pass = 0; pass < pass_count; ++pass) {
      const std::vector<std::uint32_t>& run = indices_.at(level).at(pass);
      model.runs.at(level).at(pass) = {static_cast<std::uint32_t>(indices.size()),
                                       static_cast<std::uint32_t>(run.size())};
      indices.insert(indices.end(), run.begin(), run.end());
    }
  }
  return model;
}

}  // namespace vortica::drill
