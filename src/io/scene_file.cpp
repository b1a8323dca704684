#include "vortica/io/scene_file.hpp"

#include <array>
#include <filesystem>

#include "io/scene_format.hpp"
#include "io/solver.hpp"
#include "vortica/io/checkpoint.hpp"
#include "vortica/io/files.hpp"

namespace vortica {
namespace {

constexpr std::size_t most_scene_mebibytes = 64;

constexpr std::array catalogue{
#include "bundled_scenes.inc"
};

std::string_view nearest_scene(std::string_view name) {
  std::vector<std::string_view> names;
  std::ranges::transform(catalogue, std::back_inserter(names), &BundledScene::name);
  return nearest_word(name, names);
}

std::string read_file(const std::string& path) {
  std::error_code error;
  if (!std::filesystem::exists(path, error)) {
    throw InputError(
        fmt::format("{}: no such file or bundled scene; the nearest bundled one is \"{}\"", path,
                    nearest_scene(path)));
  }
  std::string text = read_whole(path, most_scene_mebibytes);
  if (text.empty()) throw InputError(path + ": the file is empty");
  if (text.starts_with(checkpoint_signature)) {
    throw InputError(path + ": it is a checkpoint, not a scene; use --resume or Simulation.load");
  }
  return text;
}

template <class Wanted>
Wanted only(AnyScene scene, const std::string& source) {
  if (Wanted* wanted = std::get_if<Wanted>(&scene)) return std::move(*wanted);
  throw InputError(source +
                   (std::same_as<Wanted, Scene>
                        ? ": it is a grid scene, which needs load_grid_scene and GridSimulation"
                        : R"(: it is a vortex scene; one for the grid has solver = "grid")"));
}

}  // namespace

std::span<const BundledScene> bundled_scenes() { return catalogue; }

const BundledScene& bundled_scene(std::string_view name) {
  const auto found = std::ranges::find(bundled_scenes(), name, &BundledScene::name);
  if (found != bundled_scenes().end()) return *found;
  throw InputError(fmt::format(R"(no bundled scene is called "{}"; did you mean "{}"?)", name,
                               nearest_scene(name)));
}

AnyScene load_any_scene(const std::string& name_or_path, std::span<const std::string> changes) {
  const auto found = std::ranges::find(bundled_scenes(), name_or_path, &BundledScene::name);
  if (found != bundled_scenes().end()) return parse_any_scene(found->toml, name_or_path, changes);
  return parse_any_scene(read_file(name_or_path), name_or_path, changes);
}

Scene load_scene(const std::string& name_or_path, std::span<const std::string> changes) {
  return only<Scene>(load_any_scene(name_or_path, changes), name_or_path);
}

GridScene load_grid_scene(const std::string& name_or_path, std::span<const std::string> changes) {
  return only<GridScene>(load_any_scene(name_or_path, changes), name_or_path);
}

Scene parse_scene(std::string_view toml, const std::string& source,
                  std::span<const std::string> changes) {
  return only<Scene>(parse_any_scene(toml, source, changes), source);
}

GridScene parse_grid_scene(std::string_view toml, const std::string& source,
                           std::span<const std::string> changes) {
  return only<GridScene>(parse_any_scene(toml, source, changes), source);
}

AnyScene parse_any_scene(std::string_view toml, const std::string& source,
                         std::span<const std::string> changes) {
  TomlFile file(toml, source);
  for (const std::string& change : changes) file.change(change);
  try {
    const io::SceneFormat format{std::filesystem::path(source).parent_path()};
    TableReader reader(file.root(), format);
    int version = 1;
    reader("version", version);
    if (version < 1 || version > scene_format_version) {
      throw SettingError("version", fmt::format("is {}; this release reads scenes of version {}",
                                                version, scene_format_version));
    }
    io::Solver solver = io::Solver::vortex;
    reader("solver", solver);
    AnyScene scene = solver == io::Solver::grid ? AnyScene(GridScene()) : AnyScene(Scene());
    std::visit(
        [&](auto& chosen) {
          reader.read_all(chosen);
          validate(chosen);
        },
        scene);
    return scene;
  } catch (const SettingError& error) {
    file.blame(error);
  }
}

}  // namespace vortica
