#pragma once

#include <tuple>

#include "layout.hpp"

namespace vortica::drill {

/// Unfolds shapes, with their repeats, mirrors and parts, into a layout.
class Assembler {
 public:
  explicit Assembler(Layout& layout) : layout_(layout) {}

  /// The shape must outlive the layout.
  void add(const Shape& shape) { unfold(shape, {}, nullptr); }
  /// Makes a design of the part, with no place in the ship. The name must outlive this.
  void add_prop(const std::string& name);
  /// Cuts the rooms and the openings through the walls and decks.
  void finish();

 private:
  /// With a design, the pieces go into that and not into the ship.
  void unfold(const Shape& shape, const Piece& parent, Design* design);
  void unfold_copy(Piece piece, Design* design);
  Placement place(const std::string& name, const Piece& part);
  /// Takes in what a piece means for anything but the picture.
  void note(const Piece& piece);
  void note_door(const Piece& piece);
  void note_control(const Piece& piece);
  /// Whether a part has walls, doors or the like, so that its copies may differ.
  bool is_structural(const std::vector<Shape>& shapes);

  Layout& layout_;
  double shapes_ = 0;
  std::vector<Piece> plates_;
  std::vector<Piece> openings_;
  /// By part, dress, and whether it is mirrored.
  std::map<std::tuple<std::string_view, Dress, bool>, std::size_t> designs_;
  std::vector<std::vector<Piece>> meanings_;  ///< Of each design, the pieces for `note`.
  std::map<const std::vector<Shape>*, bool> structural_;
};

}  // namespace vortica::drill
