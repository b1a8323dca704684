#pragma once

#include <filesystem>
#include <initializer_list>
#include <map>
#include <string>
#include <utility>

#include "vortica/io/toml_file.hpp"

namespace vortica::drill {

inline constexpr int text_format_version = 1;

/// All that trainees read, by keys such as `menu.quit`.
class Text {
 public:
  using Values = std::initializer_list<std::pair<std::string_view, std::string>>;

  /// The file has every key that the program uses.
  explicit Text(const std::filesystem::path& english);

  /// Takes a file's wording in place of what is here. One called en.toml may add places, equipment
  /// and signs. Throws an `InputError` with the line of any other new key, or of a `{blank}` that
  /// nothing would fill.
  void amend(const std::filesystem::path& path);

  [[nodiscard]] bool has(std::string_view key) const { return entries_.contains(key); }
  /// Fills each `{name}` with its value. Values are never read for blanks themselves.
  [[nodiscard]] std::string operator()(std::string_view key, Values values = {}) const;

  [[nodiscard]] const std::map<std::string, std::string, std::less<>>& entries() const {
    return entries_;
  }
  /// A TrueType file for letters that the built-in font lacks; or empty.
  [[nodiscard]] const std::filesystem::path& font() const { return font_; }

 private:
  void read(const std::filesystem::path& path, bool first);
  void take(const TomlValue& entry, bool may_add);

  std::map<std::string, std::string, std::less<>> entries_;
  std::filesystem::path font_;
};

}  // namespace vortica::drill
