#include <algorithm>
#include <ranges>

#include "model/text.hpp"
#include "ship.hpp"
#include "vortica/io/toml_file.hpp"

namespace vortica::drill {
namespace {

constexpr int deepest_nesting = 32;
constexpr double most_shapes = 2e6;

bool is_figures(std::string_view name) {
  return name.find_first_not_of("0123456789 .,:-+/\n") == std::string_view::npos;
}

class NameCheck {
 public:
  NameCheck(const Ship& ship, const Text& text) : ship_(ship), text_(text) {}

  void run() {
    for (const auto& [name, shapes] : ship_.parts) count_part(name, {}, 0);
    double total = 0;
    for (const auto& [name, shapes] : ship_.layout) count(shapes, 0, total);
    for (const auto& [name, kind] : ship_.equipment) {
      require_in(ship_.symbols, "symbol", kind.icon, kind.origin);
      require_in(ship_.paints, "paint", kind.paint, kind.origin);
      check_paint(kind.band, kind.origin);
      require_text("equipment." + name, kind.origin);
    }
    const Hull& hull = ship_.hull;
    for (const auto& paint : {hull.paint, hull.bottom_paint, hull.deck_paint, hull.rail_paint})
      check_paint(paint, hull.origin);
    if (!ship_.cargo.bays.empty()) check_cargo(ship_.cargo, total);
  }

 private:
  template <class Value>
  static void require_in(const Catalogue<Value>& all, const std::string& what,
                         const std::string& name, const std::string& origin) {
    if (all.contains(name)) return;
    const auto keys = all | std::views::keys;
    const std::vector<std::string_view> known(keys.begin(), keys.end());
    std::string problem = origin + ": no " + what + " is called \"" + name.substr(0, 80) + "\"";
    if (!known.empty())
      problem.append("; did you mean \"").append(nearest_word(name, known)) += "\"?";
    throw InputError(problem);
  }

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

  void check_cargo(const Cargo& cargo, double total) {
    for (const auto& paint : {cargo.coaming_paint, cargo.cover_paint})
      check_paint(paint, cargo.origin);
    for (const Livery& livery : cargo.liveries) {
      check_paint(livery.paint, livery.origin);
      check_sign(livery.label, livery.origin);
    }
    const auto size_of = [&](const std::string& part) { return count_part(part, cargo.origin, 0); };
    const double container = std::max(size_of(cargo.forty_foot), size_of(cargo.twenty_foot));
    const double fitting = std::max(size_of(cargo.row_part), size_of(cargo.side_part));
    total += container * static_cast<double>(cargo.liveries.size());
    for (const Bay& bay : cargo.bays) total += fitting * bay.rows;
    require_few(total, cargo.origin);
  }

  static void require_few(double shapes, const std::string& origin) {
    if (shapes > most_shapes)
      throw InputError(origin + ": with its repeats, this passes the limit of 2,000,000 shapes");
  }

  void check_shape(const Shape& shape) const {
    const std::string& origin = shape.origin;
    check_paint(shape.paint, origin);
    for (const std::string& lining : shape.linings) check_paint(lining, origin);
    check_sign(shape.kind == Kind::text ? shape.name : shape.label, origin);
    const std::string& symbol = shape.kind == Kind::symbol ? shape.name : shape.icon;
    if (!symbol.empty() && symbol != given) require_in(ship_.symbols, "symbol", symbol, origin);
    if (shape.kind == Kind::equipment) require_in(ship_.equipment, "equipment", shape.name, origin);
    if (shape.kind == Kind::place || shape.kind == Kind::area ||
        (shape.kind == Kind::room && !shape.name.empty()))
      require_text("places." + shape.name, origin);
  }

  // NOLINTBEGIN(misc-no-recursion): the depth is limited.
  /// Checks the shapes, and adds how many they make to the total.
  void count(const std::vector<Shape>& shapes, int depth, double& total) {
    for (const Shape& shape : shapes) {
      if (depth > deepest_nesting)
        shape.fail("parts nest over 32 deep here; does one hold itself?");
      check_shape(shape);
      double size = 1;
      count(shape.members, depth + 1, size);
      if (shape.kind == Kind::part || shape.kind == Kind::door)
        size += count_part(shape.name, shape.origin, depth + 1);
      for (const Repeat& repeat : shape.repeat.each) size *= repeat.count;
      require_few(total += shape.mirror ? 2 * size : size, shape.origin);
    }
  }

  double count_part(const std::string& name, const std::string& origin, int depth) {
    require_in(ship_.parts, "part", name, origin);
    if (const auto known = sizes_.find(name); known != sizes_.end()) return known->second;
    double size = 0;
    count(ship_.parts.at(name), depth, size);
    return sizes_[name] = size;
  }
  // NOLINTEND(misc-no-recursion)

  const Ship& ship_;
  const Text& text_;
  Catalogue<double> sizes_;
};

}  // namespace

void check_names(const Ship& ship, const Text& text) { NameCheck(ship, text).run(); }

std::string wording_of(std::string_view name, const Text& text) {
  return is_figures(name) ? std::string(name) : text("signs." + std::string(name));
}

}  // namespace vortica::drill
