#include "library.hpp"

#include <fmt/ranges.h>
#include <imgui_internal.h>
#include <stb_truetype.h>

#include <algorithm>
#include <set>

#include "desktop/overlay.hpp"
#include "vortica/io/files.hpp"

namespace vortica::drill {

namespace {

namespace fs = std::filesystem;

/// stb_truetype would read past the end of a file that is cut short. A font starts with 12 bytes,
/// of which the fifth and sixth count its tables. Each then has 16, which end in its offset and
/// length.
bool has_its_tables(std::span<const unsigned char> bytes, std::size_t start) {
  const auto number = [&](std::size_t at, std::size_t length) {
    std::size_t value = 0;
    for (const unsigned char byte : bytes.subspan(at, length)) value = 256 * value + byte;
    return value;
  };
  if (start + 12 > bytes.size()) return false;
  for (std::size_t at = start + 12, left = number(start + 4, 2); left > 0; --left, at += 16) {
    if (at + 16 > bytes.size() || number(at + 8, 4) + number(at + 12, 4) > bytes.size())
      return false;
  }
  return true;
}

/// In order, but for hidden ones.
std::vector<fs::path> toml_files_in(const fs::path& folder) {
  std::vector<fs::path> files;
  std::error_code none;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, none)) {
    const fs::path& file = entry.path();
    if (file.extension() == ".toml" && !file.stem().string().starts_with('.'))
      files.push_back(file);
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

Library::Library(const fs::path& program, fs::path ship) : ship_(std::move(ship)) {
  const fs::path own_link = "/proc/self/exe";
  const fs::path data = fs::weakly_canonical(
      fs::canonical(fs::exists(own_link) ? own_link : program).parent_path() / VORTICA_DRILL_DATA);
  if (!fs::is_directory(data))
    throw RunError("its data should be in " + data.string() + ", and is not");
  folders_ = {data};
  if (ship_.empty()) {
    ship_ = data / "ship.toml";
  } else {
    folders_.push_back(ship_.parent_path());
  }
}

std::vector<std::string> Library::languages() const {
  std::set<std::string> names;
  for (const fs::path& folder : folders_) {
    for (const fs::path& file : toml_files_in(folder / "text")) names.insert(file.stem().string());
  }
  return {names.begin(), names.end()};
}

Text Library::text(const std::string& language) const {
  if (const std::vector<std::string> known = languages(); std::ranges::count(known, language) == 0)
    throw InputError(fmt::format("there is no text/{}.toml; the languages are {}", language,
                                 fmt::join(known, ", ")));
  Text text(folders_.front() / "text/en.toml");
  for (const std::string& name : {std::string("en"), language}) {
    for (const fs::path& folder : folders_) {
      if (const fs::path file = folder / "text" / (name + ".toml"); fs::exists(file))
        text.amend(file);
    }
  }
  return text;
}

Figures Library::figures() const {
  std::vector<fs::path> files{folders_.front() / "figures.toml"};
  if (const fs::path own = folders_.back() / "figures.toml"; folders_.size() > 1 && fs::exists(own))
    files.push_back(own);
  return load_figures(files);
}

std::vector<fs::path> Library::drills() const { return toml_files_in(folders_.back() / "drills"); }

fs::path Library::find_drill(const std::string& name) const {
  std::set<std::string> names;
  for (const fs::path& folder : folders_ | std::views::reverse) {
    for (const fs::path& file : toml_files_in(folder / "drills")) {
      if (file.stem() == name) return file;
      names.insert(file.stem().string());
    }
  }
  if (std::error_code none; fs::exists(name, none)) return name;
  throw InputError(fmt::format(R"("{}" is neither a drill nor a file; the drills are {})", name,
                               fmt::join(names, ", ")));
}

Script Library::script(const fs::path& file, const World& world) const {
  return load_script(file, folders_.front() / "drills", world, figures());
}

std::vector<unsigned char> font_of(const Text& text) {
  std::vector<unsigned char> bytes(desktop::font_file().begin(), desktop::font_file().end());
  if (!text.font().empty()) {
    const std::string file = read_whole(text.font(), 64);
    bytes.assign(file.begin(), file.end());
  }
  stbtt_fontinfo font{};
  const int start = bytes.size() < 1024 ? -1 : stbtt_GetFontOffsetForIndex(bytes.data(), 0);
  if (start < 0 || !has_its_tables(bytes, static_cast<std::size_t>(start)) ||
      stbtt_InitFont(&font, bytes.data(), start) == 0)
    throw InputError(text.font().string() + ": it is not a whole TrueType or OpenType font");
  if (!text.font().empty()) return bytes;
  for (const auto& [key, wording] : text.entries()) {
    for (const char* next = wording.c_str(); *next != 0;) {
      unsigned letter = 0;
      next += ImTextCharFromUtf8(&letter, next, nullptr);
      if (letter < ' ' || stbtt_FindGlyphIndex(&font, static_cast<int>(letter)) != 0) continue;
      throw InputError(fmt::format(
          R"(the built-in font lacks a letter of {} = "{}"; put font = "FILE.ttf" at the top of that text file)",
          key, wording));
    }
  }
  return bytes;
}

}  // namespace vortica::drill
