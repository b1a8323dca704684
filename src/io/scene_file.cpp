#include "vortica/io/scene_file.hpp"

#include <array>
#include <filesystem>

#include "io/solver.hpp"
#include "io/table_reader.hpp"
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
  return io::nearest(name, names);
}

/// `source` is the file, or the change, that the text came from. Nodes remember it.
toml::table parse_toml(std::string_view text, const std::string& source) {
  try {
    return toml::parse(text, source);
  } catch (const toml::parse_error& error) {
    const std::size_t number = error.source().begin.line;
    std::istringstream lines{std::string(text)};
    std::string line;
    for (std::size_t i = 0; i < number; ++i) std::getline(lines, line);
    line = line.substr(0, std::min<std::size_t>(line.find_first_of(std::string("\r\0", 2)), 100));
    throw InputError(fmt::format("{}:{}: not valid TOML (in UTF-8): {}\n    {}", source, number,
                                 error.description(), line));
  }
}

std::string change_source(std::string_view change) { return fmt::format("change \"{}\"", change); }

void apply_change(toml::table& root, const std::string& change) {
  const std::string source = change_source(change);
  const std::size_t equals = change.find('=');
  std::string key;
  std::string stray;
  std::istringstream(change.substr(0, equals)) >> key >> stray;
  const toml::path path(key);
  if (equals == std::string::npos || key.empty() || !stray.empty() || path.empty()) {
    throw InputError(source + ": it must look like viscosity=0.01 or rings[0].radius=0.4");
  }

  toml::table holder;
  try {
    holder = toml::parse("value=" + change.substr(equals + 1), source);
  } catch (const toml::parse_error&) {  // A shell has eaten the quotes of model="paper".
    std::ostringstream quoted;
    quoted << toml::table{{"value", change.substr(equals + 1)}};
    holder = parse_toml(quoted.str(), source);
  }

  toml::node* parent = path.size() == 1 ? &root : root.at_path(path.parent()).node();
  const toml::path_component& last = path[path.size() - 1];
  const bool is_key = last.type() == toml::path_component_type::key;
  toml::node& value = *holder.get("value");
  if (parent != nullptr && is_key && parent->is_table()) {
    parent->as_table()->insert_or_assign(last.key(), std::move(value));
  } else if (!is_key && root.at_path(path)) {
    toml::array& items = *parent->as_array();
    items.replace(items.cbegin() + static_cast<std::ptrdiff_t>(last.index()), std::move(value));
  } else {
    throw InputError(fmt::format("{}: the scene has no {} to change", source, key));
  }
}

/// Where `key` was written, or else the nearest table around it.
std::string locate(const toml::table& root, const std::string& key, const std::string& source) {
  const toml::node* node = root.get(key);  // A quoted key may hold anything.
  for (std::string path = key; node == nullptr && !path.empty();) {
    node = root.at_path(path).node();
    const std::size_t cut = path.find_last_of(".[");
    path.resize(cut == std::string::npos ? 0 : cut);
  }
  if (node == nullptr || !node->source().path) return source;
  const toml::source_region& place = node->source();
  return *place.path == source ? fmt::format("{}:{}", source, place.begin.line) : *place.path;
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
  toml::table root = parse_toml(toml, source);
  for (const std::string& change : changes) apply_change(root, change);
  try {
    io::TableReader reader(root, "", std::filesystem::path(source).parent_path());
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
    throw InputError(fmt::format("{}: {}", locate(root, error.key(), source), error.what()));
  }
}

}  // namespace vortica
