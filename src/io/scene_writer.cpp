#include <fmt/format.h>

#include <sstream>
#include <utility>

#include "io/solver.hpp"
#include "vortica/io/files.hpp"
#include "vortica/io/scene_file.hpp"
#include "vortica/io/toml_file.hpp"

namespace vortica {
namespace {

/// The visitor that writes settings in their own order, which toml++ would sort. Lists of tables
/// come last in a scene, as TOML needs.
struct TableWriter {
  std::string text;

  template <class Value>
  void operator()(std::string_view key, const Value& value, Range /*range*/ = {}) {
    text += fmt::format("{} = {}\n", key, spell(value));
  }

  template <class Value>
  void operator()(std::string_view key, const std::optional<Value>& value, Range /*range*/ = {}) {
    if (value) (*this)(key, *value);
  }

  void operator()(std::string_view key, const Coordinates& value, Range /*range*/ = {}) {
    if (!value.empty()) text += fmt::format("{} = {}\n", key, spell(value));
  }

  /// A mask keeps its picture. Once it is valid, nothing in it needs escaping.
  void operator()(std::string_view key, const std::string& value, Range /*range*/ = {}) {
    if (key != "mask") {
      text += fmt::format("{} = {}\n", key, spell(value));
    } else if (!value.empty()) {
      text += fmt::format("{} = '''\n{}'''\n", key, value);
    }
  }

  template <HasSettings Settings>
  void operator()(std::string_view key, const std::vector<Settings>& tables) {
    for (const Settings& table : tables) {
      text += fmt::format("\n[[{}]]\n", key);
      Settings::for_each_setting(table, *this);
    }
  }

  static std::string spell(const std::string& value) { return toml_quoted(value); }

  template <class Value>
  static std::string spell(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      return spell(std::string(name_of(value)));
    } else if constexpr (std::is_arithmetic_v<Value>) {
      return fmt::to_string(value);
    } else {
      std::string items;
      for (const auto& item : value) items += (items.empty() ? "" : ", ") + spell(item);
      return "[" + items + "]";
    }
  }
};

template <class Settings>
std::string write_scene(const Settings& scene) {
  validate(scene);
  if (!std::in_range<std::int64_t>(scene.seed)) {
    throw SettingError("seed", fmt::format("is {}; TOML holds no number above {}", scene.seed,
                                           std::numeric_limits<std::int64_t>::max()));
  }
  TableWriter writer;
  writer("version", scene_format_version);
  if (std::same_as<Settings, GridScene>) writer("solver", io::Solver::grid);
  Settings::for_each_setting(scene, writer);
  return writer.text;
}

}  // namespace

std::string to_toml(const AnyScene& scene) {
  return std::visit([](const auto& chosen) { return write_scene(chosen); }, scene);
}

void save_scene(const std::filesystem::path& path, const AnyScene& scene) {
  const std::string text = to_toml(scene);
  write_whole(
      path, [&](std::ostream& file) { file << text; }, Outlasts::power_cut);
}

}  // namespace vortica
