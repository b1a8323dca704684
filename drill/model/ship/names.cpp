#include <algorithm>

#include "model/data_file.hpp"
#include "model/text.hpp"
#include "ship.hpp"

namespace vortica::drill {
namespace {

struct Bulk {
  double shapes = 0;
  int depth = 0;

  auto operator<=>(const Bulk&) const = default;
};

void require_shallow(int depth, const Shape& shape) {
  if (depth > 32) shape.fail("parts nest over 32 deep here; does one hold itself?");
}

bool is_figures(std::string_view name) {
  return name.find_first_not_of("0123456789 .,:-+/\n") == std::string_view::npos;
}

class NameCheck {
 public:
  NameCheck(const Ship& ship, const Text& text) : ship_(ship), text_(text) {}

  void run() {
    for (const auto& [name, shapes] : ship_.parts) count_part(name, {}, 0);
    Bulk total;
    for (const auto& [name, shapes] : ship_.layout) count(shapes, 0, total);
    for (const auto& [name, kind] : ship_.equipment) {
      require_in(ship_.symbols, "symbol", kind.icon, kind.origin);
      require_in(ship_.paints, "paint", kind.paint, kind.origin);
      check_paint(kind.band, kind.origin);
      require_text("equipment." + name, kind.origin);
    }
    for (const auto& [name, services] : ship_.spaces) {
      for (const std::string& other : {services.part_of, services.zone})
        if (!other.empty()) require_text("places." + other, services.origin);
    }
    const Hull& hull = ship_.hull;
    for (const auto& paint : {hull.paint, hull.bottom_paint, hull.deck_paint, hull.rail_paint})
      check_paint(paint, hull.origin);
    if (!ship_.cargo.bays.empty()) check_cargo(ship_.cargo);
  }

 private:
  void require_text(const std::string& key, const std::string& origin) const {
    if (!text_.has(key))
      throw InputError(origin + ": there is no text for " + key + "; add it to text/en.toml");
  }

  void check_paint(const std::string& name, const std::string& origin) const {
    if (!name.empty() && name != no_paint) require_in(ship_.paints, "paint", name, origin);
  }

  void check_sign(const std::string& name, const std::string& origin) const {
    if (name != given && !is_figures(name)) require_text("signs." + name, origin);
  }

  void check_cargo(const Cargo& cargo) const {
    for (const auto& paint : {cargo.coaming_paint, cargo.cover_paint})
      check_paint(paint, cargo.origin);
    for (const Livery& livery : cargo.liveries) {
      check_paint(livery.paint, livery.origin);
      check_sign(livery.label, livery.origin);
    }
    for (const auto& part : {cargo.forty_foot, cargo.twenty_foot, cargo.row_part, cargo.side_part})
      require_in(ship_.parts, "part", part, cargo.origin);
  }

  void check_symbol(const std::string& name, const std::string& origin) const {
    if (!name.empty() && name != given) require_in(ship_.symbols, "symbol", name, origin);
  }

  void check_shape(const Shape& shape) const {
    const std::string& origin = shape.origin;
    check_paint(shape.paint, origin);
    for (const std::string& lining : shape.linings) check_paint(lining, origin);
    check_sign(shape.label, origin);
    check_symbol(shape.icon, origin);
    if (shape.kind == Kind::text) check_sign(shape.name, origin);
    if (shape.kind == Kind::symbol) check_symbol(shape.name, origin);
    if (shape.kind == Kind::equipment) require_in(ship_.equipment, "equipment", shape.name, origin);
    if (shape.kind == Kind::place || shape.kind == Kind::area ||
        (shape.kind == Kind::room && !shape.name.empty()))
      require_text("places." + shape.name, origin);
  }

  // NOLINTBEGIN(misc-no-recursion): the depth is limited.
  /// Checks the shapes, which are `depth` deep, and adds what they make to the bulk.
  void count(const std::vector<Shape>& shapes, int depth, Bulk& bulk) {
    for (const Shape& shape : shapes) {
      require_shallow(depth, shape);
      check_shape(shape);
      Bulk own = shape.kind == Kind::part || shape.kind == Kind::door
                     ? count_part(shape.name, shape.origin, depth + 1)
                     : Bulk();
      count(shape.members, depth + 1, own);
      for (const std::string& look : shape.looks) {
        if (!look.empty()) own = std::max(own, count_part(look, shape.origin, depth + 1));
      }
      require_shallow(depth + own.depth, shape);
      double copies = shape.mirror ? 2 : 1;
      for (const Repeat& repeat : shape.repeat.each) copies *= std::max(repeat.count, 1);
      bulk = {bulk.shapes + copies * (own.shapes + 1), std::max(bulk.depth, own.depth + 1)};
      require_few_shapes(bulk.shapes, shape);
    }
  }

  Bulk count_part(const std::string& name, const std::string& origin, int depth) {
    require_in(ship_.parts, "part", name, origin);
    if (const auto known = bulks_.find(name); known != bulks_.end()) return known->second;
    Bulk bulk;
    count(ship_.parts.at(name), depth, bulk);
    return bulks_[name] = bulk;
  }
  // NOLINTEND(misc-no-recursion)

  const Ship& ship_;
  const Text& text_;
  Catalogue<Bulk> bulks_;
};

}  // namespace

void require_few_shapes(double count, const Shape& last) {
  if (count > 2e6) last.fail("with its repeats, this passes the limit of 2,000,000 shapes");
}

void check_names(const Ship& ship, const Text& text) { NameCheck(ship, text).run(); }

std::string wording_of(std::string_view name, const Text& text) {
  return is_figures(name) ? std::string(name) : text("signs." + std::string(name));
}

}  // namespace vortica::drill
