#pragma once

#include "ship.hpp"

namespace vortica::drill {

/// What a shape inherits from those around it.
struct Dress {
  std::string_view paint = {};
  std::string_view label = {};
  std::string_view icon = {};
  std::optional<Pattern> pattern = {};
  std::optional<bool> solid = {};
  std::optional<double> within = {};
  std::string_view serves = {};

  bool operator==(const Dress&) const = default;
  auto operator<=>(const Dress&) const = default;

  [[nodiscard]] Dress on(const Shape& shape) const {
    const auto either = [](const std::string& own, std::string_view inherited) {
      return own.empty() || own == given ? inherited : std::string_view(own);
    };
    return {either(shape.paint, paint),        either(shape.label, label),
            either(shape.icon, icon),          shape.pattern ? shape.pattern : pattern,
            shape.solid ? shape.solid : solid, shape.within ? shape.within : within,
            either(shape.serves, serves)};
  }
};

/// One copy of a shape, in its place.
struct Piece {
  const Shape* shape = nullptr;
  Pose pose = Pose::Identity();
  Dress dress = {};
  Box box = {};  ///< Its own bounds, before the pose; of a wall or a deck, what is left of it.
  const Shape* room = nullptr;  ///< The room whose shell it is.
  const Shape* site = nullptr;  ///< The outermost `part` that brought it here.

  /// The line that put it here, and then its own.
  [[nodiscard]] std::string origin() const {
    return site == nullptr || site == shape ? shape->origin
                                            : site->origin + " (through " + shape->origin + ")";
  }
  [[noreturn]] void fail(const std::string& problem) const {
    throw InputError(origin() + ": " + problem);
  }

  [[nodiscard]] Kind kind() const { return shape->kind; }
  [[nodiscard]] Box bounds() const { return box.transformed(pose); }
  [[nodiscard]] bool is_plate() const { return kind() == Kind::wall || kind() == Kind::deck; }
  [[nodiscard]] bool is_box() const { return kind() == Kind::box || is_plate(); }
  [[nodiscard]] bool is_lettering() const { return kind() == Kind::text || kind() == Kind::symbol; }
  [[nodiscard]] bool has_surface() const { return kind() <= Kind::model || kind() == Kind::skin; }
  [[nodiscard]] bool is_drawn() const { return has_surface() && dress.paint != no_paint; }

  /// Its three extents in metres, the least first.
  [[nodiscard]] Vector3d extents() const {
    Vector3d sizes = box.sizes();
    if (kind() == Kind::pipe) sizes = {2 * shape->radius, 2 * shape->radius, sizes.maxCoeff()};
    std::sort(sizes.data(), sizes.data() + 3);
    return sizes * pose.linear().col(0).norm();
  }

  /// Unless it is told, what is too slight to stop a walker is not solid.
  [[nodiscard]] bool is_solid() const {
    if (!has_surface() || is_lettering() || kind() == Kind::panel) return false;
    return dress.solid.value_or(shape->floor || is_plate() ||
                                (extents()[1] >= 0.12 && extents()[2] >= 0.4));
  }

  /// m; unless it is told, from where it would cover two pixels or so. A long thing shows further.
  [[nodiscard]] double drawn_within() const {
    if (dress.within) return *dress.within;
    if (is_plate()) return largest_value;
    const Vector3d sizes = extents();
    return 250 * sizes[1] * std::min(3.0, std::cbrt(sizes[2] / std::max(sizes[1], 1e-6)));
  }
};

}  // namespace vortica::drill
