#include "ship_format.hpp"

#include <charconv>

#include "fittings.hpp"
#include "model/data_file.hpp"
#include "vortica/io/mesh_file.hpp"

namespace vortica::drill {
namespace {

constexpr std::size_t most_points = 200;
constexpr std::size_t most_members = 200'000;

template <std::size_t Count>
std::array<double, Count> numbers_in(const TomlValue& list, std::string_view wanted) {
  const std::vector<TomlValue> items = list.items(wanted);
  if (items.size() != Count) list.mismatch(wanted);
  std::array<double, Count> numbers{};
  for (std::size_t i = 0; i < Count; ++i)
    require(items[i].key(), numbers.at(i) = items[i].number(), on_board);
  return numbers;
}

/// The one key of the table that names a kind of shape.
Kind kind_in(const TomlValue& table) {
  constexpr auto kinds = names_of(Kind());
  std::vector<std::string_view> found;
  for (const auto& [key, member] : table.members()) {
    if (std::ranges::count(kinds, key) > 0) found.push_back(key);
  }
  if (found.size() == 1) return named<Kind>(found[0], table.key());
  if (!found.empty())
    throw SettingError(table.key(), "is several shapes at once: " + listed(found));
  std::string problem = "is no shape; it needs one of the keys " + listed(kinds);
  for (const auto& [key, member] : table.members()) {
    const std::string_view meant = nearest_word(key, kinds);
    const auto same = [](unsigned char typed, char known) { return std::tolower(typed) == known; };
    if (std::ranges::equal(key, meant, same))
      problem = std::string("is no shape; write \"").append(meant) + "\" in small letters";
  }
  throw SettingError(table.key(), problem);
}

/// Reads the keys of one shape, and holds them to their ranges.
class ShapeKeys {
 public:
  ShapeKeys(ShipFormat::Reader& reader, Shape& shape) : reader_(reader), shape_(shape) {}

  // NOLINTBEGIN(misc-no-recursion): a group holds shapes.
  template <class Value, class... Limit>
  void may(std::string_view key, Value& value, Limit... range) {
    reader_(key, value);
    if (reader_.table().find(key)) RangeCheck{reader_.table().prefix()}(key, value, range...);
  }

  template <class Value, class... Limit>
  void must(std::string_view key, Value& value, Limit... range) {
    may(key, value, range...);
    if (!reader_.table().find(key))
      refuse_key(key, "is missing; every " + std::string(own_key()) + " needs it");
  }

  void read_form() {
    Shape& shape = shape_;
    const std::string_view key = own_key();
    switch (shape.kind) {
      case Kind::box:
        must(key, shape.box);
        may("bevel", shape.bevel, Range{.low = 0, .high = shape.box.sizes().minCoeff() / 2 + 1e-9});
        return may("floor", shape.floor);
      case Kind::deck:
        shape.floor = true;
        must(key, shape.box);
        return may("ceiling", shape.linings[2]);
      case Kind::wall:
      case Kind::opening: return must(key, shape.box);
      case Kind::panel: return must(key, shape.span);
      case Kind::pipe:
        read_path();
        must("radius", shape.radius, a_length);
        return may("flanges", shape.spacing, Range{.low = 0.2, .high = 1000});
      case Kind::lathe: read_outline(2); return may("stretch", shape.stretch, a_length);
      case Kind::ring:
        must(key, shape.width, a_length);
        return must("radius", shape.radius, Range{.low = 1e-4, .high = shape.width});
      case Kind::prism:
        read_outline(3);
        must("span", shape.span);
        may("along", shape.along);
        return may("floor", shape.floor);
      case Kind::text:
      case Kind::symbol:
        must(key, shape.name);
        must("height", shape.height, a_length);
        return may("width", shape.width, a_length);
      case Kind::group: return must(key, shape.members);
      case Kind::room:
        must(key, shape.box);
        may("name", shape.name);
        may("walls", shape.linings[0]);
        may("floor", shape.linings[1]);
        may("ceiling", shape.linings[2]);
        return may("daylight", shape.daylight, Range{.low = 0, .high = 1});
      case Kind::rail: return read_path();
      case Kind::stair:
        read_path();
        return may("width", shape.width, Range{.low = 0.8, .high = 10});
      case Kind::ladder:
        must(key, shape.height, Range{.low = 0.5, .high = 50});
        return may("exit", shape.exit);
      case Kind::door:
        must(key, shape.name);
        must("width", shape.width, Range{.low = 0.8, .high = 3});
        must("height", shape.height, Range{.low = 1.9, .high = 5});
        return may("swing", shape.swing, Range{.low = -175, .high = 175});
      case Kind::lamp:
        must(key, shape.radius, Range{.low = 0.5, .high = 40});
        may("power", shape.power, Range{.low = 0, .high = 20});
        return may("supply", shape.supply);
      case Kind::place:
        must(key, shape.name);
        return may("pitch", shape.pitch, Range{.low = -89, .high = 89});
      case Kind::area: must(key, shape.box); return must("name", shape.name);
      case Kind::control: return read_control();
      case Kind::equipment: must("bounds", shape.box); [[fallthrough]];
      default: must(key, shape.name);
    }
  }
  // NOLINTEND(misc-no-recursion)

  void read_placing() {
    may("at", shape_.at, on_board);
    may("turn", shape_.turn);
    may("scale", shape_.scale, Range{.low = 1e-4, .high = 100});
    may("repeat", shape_.repeat);
    may("mirror", shape_.mirror);
    may("paint", shape_.paint);
    may("pattern", shape_.pattern);
    may("label", shape_.label);
    may("icon", shape_.icon);
    may("serves", shape_.serves);
    may("solid", shape_.solid);
    may("within", shape_.within, positive);
  }

  [[noreturn]] void refuse_key(std::string_view key, const std::string& problem) const {
    throw SettingError(reader_.table().prefix().append(key), problem);
  }

 private:
  [[nodiscard]] std::string_view own_key() const { return name_of(shape_.kind); }

  template <class Point>
  void check_points(const std::vector<Point>& points, std::size_t least) const {
    if (points.size() < least || points.size() > most_points) {
      refuse_key(own_key(), "has " + std::to_string(points.size()) + " points; it needs from " +
                                std::to_string(least) + " to " + std::to_string(most_points));
    }
    const auto same = [](const Point& a, const Point& b) { return (a - b).norm() < 1e-4; };
    if (std::ranges::adjacent_find(points, same) != points.end())
      refuse_key(own_key(), "has the same point twice running");
  }

  void read_control() {
    must("control", shape_.device);
    if (is_worked(shape_.device)) {
      must("bounds", shape_.box);
      may("reach", shape_.reach, Range{.low = 1, .high = 20});
    }
    auto& [off, on] = shape_.looks;
    may("off", off);
    if (!is_taken(shape_.device)) on = off;
    may("on", on);
    may("swivel", shape_.swivel);
    may("slide", shape_.slide, on_board);
  }

  void read_path() {
    must(own_key(), shape_.points, on_board);
    check_points(shape_.points, 2);
  }

  void read_outline(std::size_t least) {
    must(own_key(), shape_.outline);
    check_points(shape_.outline, least);
  }

  ShipFormat::Reader& reader_;
  Shape& shape_;
};

}  // namespace

// NOLINTBEGIN(misc-no-recursion)
void ShipFormat::read(const TomlValue& from, Shape& shape) const {
  Reader(from, *this).read_all(shape);
  fit_out(shape);
  shared.members += shape.members.size();
  if (shared.members > most_members)
    shape.fail("here the ship passes the limit of 200,000 posts, bars and shapes in groups");
}

void ShipFormat::fill(Reader& reader, Shape& shape) const {
  shape.kind = kind_in(reader.table());
  shape.origin = origin_of(reader.table());
  ShapeKeys keys(reader, shape);
  keys.read_form();
  keys.read_placing();
  if (shape.kind != Kind::model) return;
  try {
    const auto path = file_beside(file, shape.name);
    if (!shared.models[path]) shared.models[path] = std::make_shared<MeshFile>(load_model(path));
    shape.mesh = shared.models[path];
  } catch (const InputError& error) {
    keys.refuse_key("model", std::string("names ") + error.what());
  }
}
// NOLINTEND(misc-no-recursion)

void ShipFormat::read(const TomlValue& from, Box& box) {
  constexpr std::string_view wanted = "two opposite corners, as [x, y, z, x, y, z]";
  const auto numbers = numbers_in<6>(from, wanted);
  box = box_between(Vector3d(numbers.data()), Vector3d(&numbers[3]));
  if (box.sizes().minCoeff() < 1e-4)
    throw SettingError(from.key(), "has no thickness; its corners must differ in x, y and z");
}

void ShipFormat::read(const TomlValue& from, Vector2d& point) {
  point = Vector2d(numbers_in<2>(from, "a list of two numbers").data());
}

void ShipFormat::read(const TomlValue& from, Turn& turn) {
  if (from.is_list()) {
    turn.angles = Vector3d(numbers_in<3>(from, "an angle, or a list of three").data());
  } else {
    require(from.key(), turn.angles.z() = from.number(), on_board);
  }
}

void ShipFormat::read(const TomlValue& from, Repeats& repeats) {
  constexpr std::string_view wanted = "[count, x, y, z], or a list of up to three such";
  std::vector<TomlValue> lists = from.items(wanted);
  if (lists.empty() || !lists[0].is_list()) lists = {from};
  if (lists.size() > 3) from.mismatch(wanted);
  for (const TomlValue& list : lists) {
    const auto numbers = numbers_in<4>(list, wanted);
    const Repeat repeat{static_cast<int>(list.items()[0].whole(0, 1000)), Vector3d(&numbers[1])};
    if (repeat.count > 1 && repeat.step.norm() < 1e-4)
      throw SettingError(list.key(), "has no step, so its copies would coincide");
    repeats.each.push_back(repeat);
  }
}

void ShipFormat::read(const TomlValue& from, Colour& colour) {
  const std::string text = from.is_text() ? from.text() : "";
  const bool well_formed = text.size() == 7 && text[0] == '#' &&
                           text.find_first_not_of("0123456789abcdefABCDEF", 1) == std::string::npos;
  if (!well_formed) from.mismatch(R"(a colour such as "#c8102e")");
  for (std::size_t i = 0; i < 3; ++i)
    std::from_chars(&text[1 + 2 * i], &text[3 + 2 * i], colour.parts.at(i), 16);
}

}  // namespace vortica::drill
