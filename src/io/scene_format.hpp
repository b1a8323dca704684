#pragma once

#include <fmt/format.h>

#include <filesystem>

#include "vortica/grid/scene.hpp"
#include "vortica/io/mesh_file.hpp"
#include "vortica/io/table_reader.hpp"
#include "vortica/vortex/scene.hpp"

namespace vortica::io {

/// What a `TableReader` must know of scene files. Ranges are left to `validate`.
struct SceneFormat {
  std::filesystem::path folder;  ///< Meshes are found from here.

  template <class Settings>
  void fill(TableReader<SceneFormat>& reader, Settings& settings) const {
    Settings::for_each_setting(settings, reader);
    if constexpr (requires { settings.triangles; }) read_mesh(reader, settings);
  }

  /// Why a key does not belong in this table.
  template <class Settings>
  [[nodiscard]] static std::string explain(const Settings& /*any*/, std::string_view key) {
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
    return {};
  }

 private:
  /// A mesh may name a `file`, and a `scale` for it, in place of listing its triangles.
  template <class Shaped>
  void read_mesh(TableReader<SceneFormat>& reader, Shaped& shaped) const {
    if (shaped.shape != decltype(shaped.shape)::mesh) return;
    const std::string prefix = reader.table().prefix();
    std::optional<std::string> file;
    std::optional<double> scale;
    reader("file", file);
    reader("scale", scale);
    if (!file && scale) throw SettingError(prefix + "scale", "applies only to a file");
    if (!file) return;
    if (!shaped.vertices.empty() || !shaped.triangles.empty()) {
      throw SettingError(prefix + "file",
                         "comes with vertices or triangles; give one or the other");
    }
    require(prefix + "scale", scale.value_or(1), positive);
    try {
      MeshFile mesh =
          load_mesh(folder / std::u8string(file->begin(), file->end()), scale.value_or(1));
      shaped.vertices = std::move(mesh.vertices);
      shaped.triangles = std::move(mesh.triangles);
    } catch (const InputError& error) {
      throw SettingError(prefix + "file", std::string("names ") + error.what());
    }
  }

  template <class Settings>
  static bool has_key(const Settings& settings, std::string_view key) {
    bool found = false;
    auto look = [&](std::string_view name, const auto&...) { found = found || name == key; };
    Settings::for_each_setting(settings, look);
    return found;
  }
};

}  // namespace vortica::io
