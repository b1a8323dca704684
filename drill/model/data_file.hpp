#pragma once

#include <algorithm>
#include <filesystem>
#include <ranges>

#include "vortica/core/range.hpp"
#include "vortica/io/files.hpp"
#include "vortica/io/table_reader.hpp"

namespace vortica::drill {

/// A file that another names, from its own folder and with either slash.
inline std::filesystem::path file_beside(const std::filesystem::path& file, std::string name) {
  std::ranges::replace(name, '\\', '/');
  return file.parent_path() / std::u8string(name.begin(), name.end());
}

/// What a `TableReader` must know of any of the drill's files.
struct DataFormat {
  std::filesystem::path file;

  [[nodiscard]] std::string origin_of(const TomlValue& value) const {
    return file.string() + ":" + std::to_string(value.line());
  }

  template <class Reader, class Settings>
  void fill(Reader& reader, Settings& settings) const {
    if constexpr (requires { settings.origin; }) settings.origin = origin_of(reader.table());
    Settings::for_each_setting(settings, reader);
    check_ranges(settings, reader.table().prefix());
  }
};

/// Throws an `InputError` that starts with the origin, and offers the nearest of the known names.
template <class Names>
void require_known(const std::string& name, const Names& known, const std::string& what,
                   const std::string& origin) {
  const std::vector<std::string_view> words(known.begin(), known.end());
  if (std::ranges::count(words, name) > 0) return;
  std::string problem = origin + ": no " + what + " is called \"" + name.substr(0, 80) + "\"";
  if (!words.empty())
    problem.append("; did you mean \"").append(nearest_word(name.substr(0, 80), words)) += "\"?";
  throw InputError(problem);
}

/// Likewise for the keys of a map.
template <class Map>
void require_in(const Map& all, const std::string& what, const std::string& name,
                const std::string& origin) {
  if (!all.contains(name)) require_known(name, all | std::views::keys, what, origin);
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
