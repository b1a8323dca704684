#pragma once

#include <map>
#include <memory>
#include <span>

#include "model/ship/ship.hpp"
#include "patterns.hpp"

namespace vortica::drill {

/// A rectangle of a layer, and the rectangle that it covers on a sign.
struct Stamp {
  std::size_t layer = 0;
  Eigen::AlignedBox2d source;  ///< From 0 to 1.
  Eigen::AlignedBox2d target;
};

/// The layers that follow the patterns: letters, symbols and the images of models, each drawn when
/// it is first asked for.
class Stencils {
 public:
  /// The font's bytes must outlive it.
  explicit Stencils(std::span<const unsigned char> font);
  ~Stencils();

  /// Centred lines, about the origin, whose capitals are 1 high.
  std::vector<Stamp> write(const std::string& wording);
  /// In a square of side 1 about the origin.
  Stamp stamp_of(const Symbol& symbol);
  /// The layer that holds a PNG or JPEG file's picture. Throws an `InputError`.
  std::size_t layer_of(const std::string& image_file);

  std::vector<Layer> layers;

 private:
  struct Font;
  struct Cell {
    std::size_t layer = 0;
    int x = 0;
    int y = 0;
  };

  const Stamp& stamp_of(unsigned letter);
  /// A clear square with this side.
  Cell take_cell(int size);
  std::uint8_t& cover_at(const Cell& cell, int x, int y);

  std::unique_ptr<Font> font_;
  std::map<int, std::pair<std::size_t, int>>
      open_layers_;  ///< By size: a layer, and its cells taken.
  std::map<unsigned, Stamp> letters_;
  std::map<const Symbol*, Stamp> symbols_;
  std::map<const std::string*, std::size_t> images_;
};

}  // namespace vortica::drill
