#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <optional>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "io/spelling.hpp"
#include "vortica/grid/scene.hpp"
#include "vortica/io/mesh_file.hpp"
#include "vortica/vortex/scene.hpp"

namespace vortica::io {

/// The visitor that fills a struct of settings from a TOML table (see core/settings.hpp). It checks
/// keys and types, and leaves ranges to `validate`.
class TableReader {
 public:
  /// Meshes are found from `folder`.
  TableReader(const toml::table& table, std::string prefix, std::filesystem::path folder)
      : table_(table), prefix_(std::move(prefix)), folder_(std::move(folder)) {}

  template <class Value>
  void operator()(std::string_view key, Value& value, Range /*range*/ = {}) {
    known_.push_back(key);
    if (const toml::node* node = table_.get(key)) read(*node, prefix_ + std::string(key), value);
  }

  /// Reads every setting, and refuses a key that none of them asked for.
  template <class Settings>
  void read_all(Settings& settings) {
    Settings::for_each_setting(settings, *this);
    if constexpr (requires { settings.triangles; }) read_mesh(settings);
    for (const auto& [key, node] : table_) {
      if (std::ranges::find(known_, key.str()) != known_.end()) continue;
      throw SettingError(prefix_ + std::string(key.str()), explain<Settings>(key.str()));
    }
  }

 private:
  /// A mesh may name a `file`, and a `scale` for it, in place of listing its triangles.
  template <class Shaped>
  void read_mesh(Shaped& shaped) {
    if (shaped.shape != decltype(shaped.shape)::mesh) return;
    std::optional<std::string> file;
    std::optional<double> scale;
    (*this)("file", file);
    (*this)("scale", scale);
    if (!file && scale) throw SettingError(prefix_ + "scale", "applies only to a file");
    if (!file) return;
    if (!shaped.vertices.empty() || !shaped.triangles.empty()) {
      throw SettingError(prefix_ + "file",
                         "comes with vertices or triangles; give one or the other");
    }
    require(prefix_ + "scale", scale.value_or(1), positive);
    try {
      MeshFile mesh =
          load_mesh(folder_ / std::u8string(file->begin(), file->end()), scale.value_or(1));
      shaped.vertices = std::move(mesh.vertices);
      shaped.triangles = std::move(mesh.triangles);
    } catch (const InputError& error) {
      throw SettingError(prefix_ + "file", std::string("names ") + error.what());
    }
  }

  template <class Settings>
  static bool has_key(const Settings& settings, std::string_view key) {
    bool found = false;
    auto look = [&](std::string_view name, const auto&...) { found = found || name == key; };
    Settings::for_each_setting(settings, look);
    return found;
  }

  /// Why a key does not belong in this table.
  template <class Settings>
  [[nodiscard]] std::string explain(std::string_view key) const {
    constexpr bool of_grid = std::same_as<Settings, GridSide> ||
                             std::same_as<Settings, GridSource> ||
                             std::same_as<Settings, Explosion> || std::same_as<Settings, GridSolid>;
    if (key == "solver" || has_key(std::conditional_t<of_grid, GridScene, Scene>(), key)) {
      return "is a setting of the whole scene; move it above the first [[table]]";
    }
    if (std::same_as<Settings, Scene> && has_key(GridScene(), key)) {
      return R"(is a setting of grid scenes, which start with solver = "grid")";
    }
    if constexpr (std::same_as<Settings, TracerEmitter> || std::same_as<Settings, Solid>) {
      using AnyShape = decltype(Settings::shape);
      for (std::size_t i = 0; i < names_of(AnyShape()).size(); ++i) {
        const auto shape = static_cast<AnyShape>(i);
        const bool of_file = shape == AnyShape::mesh && (key == "file" || key == "scale");
        if (!of_file && !has_key(Settings{.shape = shape}, key)) continue;
        return fmt::format(R"(is not for this {}'s shape, but for shape = "{}")",
                           std::same_as<Settings, Solid> ? "solid" : "emitter", name_of(shape));
      }
    }
    return fmt::format(R"(is an unknown key; did you mean "{}"? The keys here are {})",
                       nearest(key, known_), fmt::join(known_, ", "));
  }

  [[noreturn]] static void mismatch(const toml::node& node, const std::string& key,
                                    std::string_view wanted) {
    std::ostringstream text;
    if (node.is_table() || node.is_array_of_tables()) {
      text << (node.is_table() ? "a table" : "a list of tables");
    } else {
      text << toml::toml_formatter(node, toml::format_flags::allow_unicode_strings);
    }
    std::string shown = text.str();
    if (shown.size() > 80 || shown.find('\n') != std::string::npos) {
      shown = node.is_array() ? "a long list" : "a long text";
    }
    throw SettingError(key, fmt::format("is {}; it must be {}", shown, wanted));
  }

  static void read(const toml::node& node, const std::string& key, std::string& value) {
    if (!node.is_string()) mismatch(node, key, "text in quotes");
    value = node.as_string()->get();
  }

  static void read(const toml::node& node, const std::string& key, double& value) {
    if (!node.is_number()) mismatch(node, key, "a number");
    value = node.is_integer() ? static_cast<double>(node.as_integer()->get())
                              : node.as_floating_point()->get();
  }

  static void read(const toml::node& node, const std::string& key, bool& value) {
    if (!node.is_boolean()) mismatch(node, key, "true or false");
    value = node.as_boolean()->get();
  }

  template <std::integral Integer>
  static void read(const toml::node& node, const std::string& key, Integer& value) {
    std::optional<std::int64_t> whole = node.value_exact<std::int64_t>();
    const std::optional<double> real = node.value_exact<double>();
    if (!whole && (!real || *real != std::trunc(*real))) mismatch(node, key, "a whole number");
    if (real && std::abs(*real) < 0x1p63) whole = static_cast<std::int64_t>(*real);
    if (!whole || !std::in_range<Integer>(*whole)) {
      mismatch(node, key,
               fmt::format("a whole number from 0 to {}",
                           std::min<std::uint64_t>(std::numeric_limits<Integer>::max(),
                                                   std::numeric_limits<std::int64_t>::max())));
    }
    value = static_cast<Integer>(*whole);
  }

  template <class Enum>
    requires std::is_enum_v<Enum>
  static void read(const toml::node& node, const std::string& key, Enum& value) {
    if (!node.is_string()) {
      mismatch(node, key, fmt::format("one of \"{}\"", fmt::join(names_of(value), "\", \"")));
    }
    value = named<Enum>(node.as_string()->get().substr(0, 80), key);
  }

  template <class Scalar>
  static void read(const toml::node& node, const std::string& key, Vector3<Scalar>& value) {
    const toml::array* parts = node.as_array();
    if (parts == nullptr || parts->size() != 3) mismatch(node, key, "a list of three numbers");
    for (std::size_t i = 0; i < 3; ++i) read((*parts)[i], indexed(key, i), value.data()[i]);
  }

  template <class Value>
  void read(const toml::node& node, const std::string& key, std::optional<Value>& value) const {
    read(node, key, value.emplace());
  }

  template <class Value>
  void read(const toml::node& node, const std::string& key, std::vector<Value>& values) const {
    const toml::array* items = node.as_array();
    if (items == nullptr) {
      mismatch(
          node, key,
          HasSettings<Value> ? fmt::format("a list of tables, each under [[{}]]", key) : "a list");
    }
    values.clear();
    values.resize(items->size());
    for (std::size_t i = 0; i < values.size(); ++i) read((*items)[i], indexed(key, i), values[i]);
  }

  template <HasSettings Settings>
  void read(const toml::node& node, const std::string& key, Settings& settings) const {
    if (!node.is_table()) mismatch(node, key, "a table");
    TableReader(*node.as_table(), key + ".", folder_).read_all(settings);
  }

  const toml::table& table_;
  std::string prefix_;
  std::filesystem::path folder_;
  std::vector<std::string_view> known_;
};

}  // namespace vortica::io
