#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "vortica/grid/scene.hpp"
#include "vortica/vortex/scene.hpp"

namespace vortica {

/// The newest `version` of the scene format. A file without one is version 1.
inline constexpr int scene_format_version = 1;

/// A file with `solver = "grid"` gives a `GridScene`.
using AnyScene = std::variant<Scene, GridScene>;

struct BundledScene {
  std::string_view name;
  std::string_view toml;
};

/// The scenes of examples/scenes, which are compiled into the library, by name.
std::span<const BundledScene> bundled_scenes();

/// Throws `InputError`, with the nearest name, if there is none.
const BundledScene& bundled_scene(std::string_view name);

/// Loads a bundled scene, or else the TOML file at that path. Each of `changes` is a `key=value`
/// that replaces a setting, such as `rings[0].radius=0.4`.
///
/// Bad input throws an `InputError` that names the file, the line and the key.
AnyScene load_any_scene(const std::string& name_or_path, std::span<const std::string> changes = {});

/// These two refuse a scene for the other solver.
Scene load_scene(const std::string& name_or_path, std::span<const std::string> changes = {});
GridScene load_grid_scene(const std::string& name_or_path,
                          std::span<const std::string> changes = {});

/// The same for TOML text; messages call it `source`.
AnyScene parse_any_scene(std::string_view toml, const std::string& source = "scene",
                         std::span<const std::string> changes = {});
GridScene parse_grid_scene(std::string_view toml, const std::string& source = "scene",
                           std::span<const std::string> changes = {});
Scene parse_scene(std::string_view toml, const std::string& source = "scene",
                  std::span<const std::string> changes = {});

/// The text of a scene file that gives this scene, with its defaults written out.
std::string to_toml(const AnyScene& scene);
inline std::string to_toml(const Scene& scene) { return to_toml(AnyScene(scene)); }

void save_scene(const std::filesystem::path& path, const AnyScene& scene);
inline void save_scene(const std::filesystem::path& path, const Scene& scene) {
  save_scene(path, AnyScene(scene));
}

}  // namespace vortica
