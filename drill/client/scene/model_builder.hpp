#pragma once

#include "model/ship/surface.hpp"
#include "scenery.hpp"

namespace vortica::drill {

/// Gathers one model's triangles at every level of detail.
class ModelBuilder {
 public:
  /// What all builders draw on.
  struct Shop {
    const Layout& layout;
    const Text& text;
    Stencils& stencils;
    std::vector<Vertex>& vertices;
  };

  explicit ModelBuilder(const Shop& shop) : shop_(shop) {}

  void add(const Piece& piece);
  /// At every level.
  void add(const Surface& surface, const Paint& paint, Pattern pattern);

  Model finish(std::vector<std::uint32_t>& indices) const;

 private:
  static constexpr std::size_t levels = level_starts.size();

  void add_lettering(const Piece& piece, const Paint& paint, std::size_t shown);
  void add_prop(const Piece& piece, const Paint& paint, std::size_t shown);
  /// Adds the corners in the likeness of `sample`, and returns the index of the first.
  std::uint32_t add_corners(const Surface& surface, const Vertex& sample, const Vector2d& tile);
  void add_triangles(std::span<const std::uint32_t> indices, std::uint32_t first, std::size_t level,
                     Pass pass);

  const Shop& shop_;
  Boxf box_;
  std::array<std::array<std::vector<std::uint32_t>, pass_count>, levels> indices_;
};

}  // namespace vortica::drill
