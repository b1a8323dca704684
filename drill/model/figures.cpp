#include "figures.hpp"

namespace vortica::drill {
namespace {

struct FiguresFormat : DataFormat {
  template <class Value>
  void read(const TomlValue& from, Amendable<Value>& values) const {
    for (const auto& [name, member] : from.members()) {
      // So that a misspelt name does not pass for a new one.
      const char* needed = std::same_as<Value, Material> ? "class" : "agent";
      if (!std::same_as<Value, Quenching> && !values.contains(name) && !member.find(needed))
        throw SettingError(member.key(), std::string("is new, so it needs its ").append(needed));
      TableReader(member, *this).read_all(values[std::string(name)]);
    }
  }
};

struct FiguresFile {
  Figures& figures;
  int version = figures_format_version;

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("version", self.version);
    Figures::for_each_setting(self.figures, visit);
  }
};

}  // namespace

Figures load_figures(std::span<const std::filesystem::path> files) {
  Figures figures;
  for (const std::filesystem::path& file : files)
    read_data_file(file, figures_format_version,
                   [&](const TomlValue& root) { amend(figures, root, file); });
  return figures;
}

void amend(Figures& figures, const TomlValue& table, const std::filesystem::path& file) {
  const FiguresFormat format{{file}};
  FiguresFile whole{figures};
  TableReader(table, format).read_all(whole);
  for (const auto& [name, material] : figures.materials)
    require_in(figures.classes, "class of fire", material.fire_class, material.origin);
}

void check_figures(const Figures& figures, const Layout& layout) {
  for (const auto& [name, load] : layout.ship.fuels)
    require_in(figures.materials, "material", load.material, load.origin);
  for (const Control& control : layout.controls) {
    if (control.device() == Device::extinguisher)
      require_in(figures.extinguishers, "extinguisher", std::string(control.serves),
                 control.origin);
  }
}

}  // namespace vortica::drill
