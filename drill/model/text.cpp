#include "text.hpp"

#include <algorithm>
#include <ranges>
#include <vector>

#include "data_file.hpp"

namespace vortica::drill {
namespace {

constexpr std::size_t longest_wording = 2000;

/// Replaces each `{name}` by `fill(name)`.
template <class Fill>
std::string with_blanks(std::string_view wording, const Fill& fill) {
  std::string filled;
  while (true) {
    const std::size_t open = wording.find('{');
    const std::size_t close = wording.find('}', open);
    if (close == std::string_view::npos) return filled.append(wording);
    filled.append(wording.substr(0, open)).append(fill(wording.substr(open + 1, close - open - 1)));
    wording.remove_prefix(close + 1);
  }
}

void require_same_blanks(const TomlValue& entry, const std::string& english) {
  with_blanks(entry.text(), [&](std::string_view name) {
    const std::string blank = std::string("{").append(name) + "}";
    if (english.find(blank) != std::string::npos) return "";
    throw SettingError(entry.key(), "has " + blank + ", which is not in \"" + english + "\"");
  });
}

std::filesystem::path font_named(const TomlValue& entry, const std::filesystem::path& file) {
  std::filesystem::path font = file_beside(file, entry.text());
  if (std::filesystem::is_regular_file(font)) return font;
  throw SettingError(entry.key(), "names " + font.string() + ", and there is no such file");
}

}  // namespace

Text::Text(const std::filesystem::path& english) { read(english, true); }

void Text::amend(const std::filesystem::path& path) {
  Text amended = *this;
  amended.read(path, false);
  *this = std::move(amended);
}

void Text::take(const TomlValue& entry, bool may_add) {
  if (entry.text().size() > longest_wording) entry.mismatch("at most 2,000 bytes");
  if (!may_add && !has(entry.key())) {
    const auto keys = entries_ | std::views::keys;
    const std::vector<std::string_view> known(keys.begin(), keys.end());
    throw SettingError(
        entry.key(),
        std::string("is an unknown key; did you mean \"").append(nearest_word(entry.key(), known)) +
            "\"?");
  }
  entries_[entry.key()] = entry.text();
}

void Text::read(const std::filesystem::path& path, bool first) {
  const bool english = path.stem() == "en";
  read_data_file(path, text_format_version, [&](const TomlValue& root) {
    if (!english && !root.find("language"))
      throw SettingError("language", "is missing; it is the language's own name, for the menu");
    if (const auto language = root.find("language")) take(*language, first);
    if (const auto font = root.find("font")) font_ = font_named(*font, path);
    for (const auto& [name, section] : root.members()) {
      if (name == "version" || name == "language" || name == "font") continue;
      const bool of_ship = name == "places" || name == "equipment" || name == "signs";
      for (const auto& [key, entry] : section.members()) {
        // The ship's names have no blanks, so a brace in one is only a brace.
        if (!of_ship && has(entry.key())) require_same_blanks(entry, entries_.at(entry.key()));
        take(entry, first || (english && of_ship));
      }
    }
  });
}

std::string Text::operator()(std::string_view key, Values values) const {
  const auto found = entries_.find(key);
  if (found == entries_.end()) throw RunError("the text has no " + std::string(key));
  if (values.size() == 0) return found->second;
  return with_blanks(found->second, [&](std::string_view name) {
    const auto* value = std::ranges::find(values, name, &Values::value_type::first);
    return value == values.end() ? std::string() : value->second;
  });
}

}  // namespace vortica::drill
