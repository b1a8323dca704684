#include <set>

#include "model/data_file.hpp"
#include "ship_format.hpp"

namespace vortica::drill {
namespace {

constexpr std::size_t most_ship_files = 200;

/// What one file holds.
struct ShipSection {
  int version = ship_format_version;
  std::vector<std::string> include;
  std::optional<std::string> start;
  std::optional<Hull> hull;
  std::optional<Cargo> cargo;
  Ship named;
  Catalogue<std::vector<Shape>> props;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("version", self.version);
    visit("include", self.include);
    visit("start", self.start);
    visit("hull", self.hull);
    visit("cargo", self.cargo);
    visit("paints", self.named.paints);
    visit("symbols", self.named.symbols);
    visit("equipment", self.named.equipment);
    visit("parts", self.named.parts);
    visit("props", self.props);
    visit("layout", self.named.layout);
    visit("spaces", self.named.spaces);
    visit("fuels", self.named.fuels);
  }
};

class ShipLoader {
 public:
  Ship ship;

  // NOLINTBEGIN(misc-no-recursion): no file is read twice.
  void read(const std::filesystem::path& path) {
    seen_.insert(std::filesystem::weakly_canonical(path));
    read_data_file(path, ship_format_version, [&](const TomlValue& root) {
      const ShipFormat format{{path}, shared_};
      ShipSection section;
      TableReader(root, format).read_all(section);
      for (std::size_t i = 0; const std::string& name : section.include)
        include(file_beside(path, name), indexed("include", i++));
      take("start", section.start, ship.start);
      if (const auto start = root.find("start")) ship.start_origin = format.origin_of(*start);
      take("hull", section.hull, ship.hull);
      take("cargo", section.cargo, ship.cargo);
      merge("paints", section.named.paints, ship.paints);
      merge("symbols", section.named.symbols, ship.symbols);
      merge("equipment", section.named.equipment, ship.equipment);
      merge("parts", section.named.parts, ship.parts);
      for (const auto& [name, shapes] : section.props) ship.props.push_back(name);
      merge("props", section.props, ship.parts);
      merge("layout", section.named.layout, ship.layout);
      merge("spaces", section.named.spaces, ship.spaces);
      merge("fuels", section.named.fuels, ship.fuels);
    });
  }

 private:
  void include(const std::filesystem::path& path, const std::string& key) {
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error))
      throw SettingError(key, "names " + path.string() + ", and there is no such file");
    if (seen_.contains(std::filesystem::weakly_canonical(path)))
      throw SettingError(key, "names " + path.string() + ", which is already included");
    if (seen_.size() >= most_ship_files)
      throw SettingError(key, "passes the limit of " + std::to_string(most_ship_files) + " files");
    read(path);
  }
  // NOLINTEND(misc-no-recursion)

  [[noreturn]] static void refuse_second(const std::string& key) {
    throw SettingError(key, "is already defined in another of the ship's files");
  }

  template <class Value>
  void take(const std::string& key, std::optional<Value>& from, Value& into) {
    if (!from) return;
    if (!taken_.insert(key).second) refuse_second(key);
    into = std::move(*from);
  }

  template <class Value>
  static void merge(const std::string& key, Catalogue<Value>& from, Catalogue<Value>& into) {
    into.merge(from);
    if (!from.empty()) refuse_second(key + "." + from.begin()->first);
  }

  std::set<std::filesystem::path> seen_;
  std::set<std::string> taken_;
  ShipFormat::Shared shared_;
};

}  // namespace

Ship load_ship(const std::filesystem::path& path) {
  ShipLoader loader;
  loader.read(path);
  if (loader.ship.hull.origin.empty() || loader.ship.start_origin.empty())
    throw InputError(path.string() + ":1: a ship needs a [hull], and a place to start");
  return std::move(loader.ship);
}

}  // namespace vortica::drill
