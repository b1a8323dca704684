#pragma once

#include <algorithm>
#include <filesystem>

#include "vortica/core/range.hpp"
#include "vortica/io/files.hpp"
#include "vortica/io/toml_file.hpp"

namespace vortica::drill {

/// A file that another names, from its own folder and with either slash.
inline std::filesystem::path file_beside(const std::filesystem::path& file, std::string name) {
  std::ranges::replace(name, '\\', '/');
  return file.parent_path() / std::u8string(name.begin(), name.end());
}

/// Calls `read(root)` on a TOML file whose `version` is from 1 to `newest`, and gives its
/// `SettingError` the file and the line.
template <class Read>
// NOLINTNEXTLINE(misc-no-recursion): a file may include others.
void read_data_file(const std::filesystem::path& path, int newest, const Read& read) {
  constexpr std::size_t most_mebibytes = 16;
  const TomlFile file(read_whole(path, most_mebibytes), path.string());
  try {
    if (const auto stated = file.root().find("version")) {
      const std::int64_t version = stated->whole(0, 1'000'000);
      if (version < 1 || version > newest) {
        throw SettingError("version", "is " + std::to_string(version) +
                                          "; this release reads version " + std::to_string(newest));
      }
    }
    read(file.root());
  } catch (const SettingError& error) {
    file.blame(error);
  }
}

}  // namespace vortica::drill
