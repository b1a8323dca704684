#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "vortica/io/scene_file.hpp"

namespace vortica::viewer {

/// Changes when a file does. A missing file has one of its own.
using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
Stamp stamp_of(const std::filesystem::path& path);

/// Where a scene comes from: the catalogue, or a file that may be edited while it is shown.
class SceneSource {
 public:
  explicit SceneSource(std::string name_or_path, std::vector<std::string> changes = {});

  /// Throws an `InputError` as `load_scene` does, or for a grid that would not fit the memory.
  AnyScene load();

  /// Whether the file has changed since it was loaded or saved, and not since the last call, so
  /// that an editor has had time to finish writing it.
  bool has_changed();

  /// Writes the scene. If that replaces the source's own file, it does not count as a change.
  void save(const std::filesystem::path& path, const AnyScene& scene);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] bool is_file() const { return is_file_; }

  /// A path beside the source that names no file yet, such as jet-tuned-2.toml.
  [[nodiscard]] std::filesystem::path fresh_path(const std::string& tag,
                                                 const std::string& extension) const;

 private:
  [[nodiscard]] Stamp stamp() const { return is_file_ ? stamp_of(name_) : Stamp(); }

  std::string name_;
  std::vector<std::string> changes_;
  bool is_file_;  ///< And not a pipe, which can be read only once.
  Stamp loaded_;
  Stamp seen_;
};

}  // namespace vortica::viewer
