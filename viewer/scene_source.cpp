#include "scene_source.hpp"

#include <fmt/format.h>

#include "vortica/grid/memory_need.hpp"

namespace vortica::viewer {

namespace fs = std::filesystem;

Stamp stamp_of(const fs::path& path) {
  std::error_code ignored;
  return {fs::last_write_time(path, ignored), fs::file_size(path, ignored)};
}

SceneSource::SceneSource(std::string name_or_path, std::vector<std::string> changes)
    : name_(std::move(name_or_path)), changes_(std::move(changes)) {
  std::error_code ignored;
  is_file_ = std::ranges::count(bundled_scenes(), name_, &BundledScene::name) == 0 &&
             fs::is_regular_file(name_, ignored);
}

AnyScene SceneSource::load() {
  loaded_ = seen_ = stamp();
  AnyScene scene = load_any_scene(name_, changes_);
  if (const auto* cells = std::get_if<GridScene>(&scene)) grid::require_memory<float>(*cells);
  return scene;
}

bool SceneSource::has_changed() {
  const Stamp now = stamp();
  return std::exchange(seen_, now) == now && now != loaded_;
}

void SceneSource::save(const fs::path& path, const AnyScene& scene) {
  save_scene(path, scene);
  std::error_code ignored;
  if (fs::equivalent(path, name_, ignored)) loaded_ = seen_ = stamp();
}

fs::path SceneSource::fresh_path(const std::string& tag, const std::string& extension) const {
  const fs::path source(name_);
  const fs::path folder = is_file_ ? source.parent_path() : fs::path();
  std::string stem = source.stem().string();
  if (!stem.ends_with("-" + tag)) stem += "-" + tag;
  fs::path path = folder / (stem + extension);
  std::error_code ignored;
  for (int number = 2; fs::exists(path, ignored); ++number)
    path = folder / fmt::format("{}-{}{}", stem, number, extension);
  return path;
}

}  // namespace vortica::viewer
