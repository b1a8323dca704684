#include "library.hpp"

#include <fmt/ranges.h>
#include <stb_truetype.h>

#include <algorithm>
#include <set>

#include "desktop/overlay.hpp"
#include "vortica/io/files.hpp"

namespace vortica::drill {

namespace fs = std::filesystem;

Library::Library(const fs::path& program, fs::path ship) : ship_(std::move(ship)) {
  const fs::path own_link = "/proc/self/exe";
  const fs::path data = fs::weakly_canonical(
      fs::canonical(fs::exists(own_link) ? own_link : program).parent_path() / VORTICA_DRILL_DATA);
  if (!fs::is_directory(data))
    throw RunError("its data should be in " + data.string() + ", and is not");
  text_folders_ = {data / "text"};
  if (ship_.empty()) {
    ship_ = data / "ship.toml";
  } else {
    text_folders_.push_back(ship_.parent_path() / "text");
  }
}

std::vector<std::string> Library::languages() const {
  std::set<std::string> names;
  for (const fs::path& folder : text_folders_) {
    std::error_code none;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, none)) {
      const fs::path& file = entry.path();
      if (file.extension() == ".toml" && !file.stem().string().starts_with('.'))
        names.insert(file.stem().string());
    }
  }
  return {names.begin(), names.end()};
}

Text Library::text(const std::string& language) const {
  if (const std::vector<std::string> known = languages(); std::ranges::count(known, language) == 0)
    throw InputError(fmt::format("there is no text/{}.toml; the languages are {}", language,
                                 fmt::join(known, ", ")));
  Text text(text_folders_.front() / "en.toml");
  for (const std::string& name : {std::string("en"), language}) {
    for (const fs::path& folder : text_folders_) {
      if (const fs::path file = folder / (name + ".toml"); fs::exists(file)) text.amend(file);
    }
  }
  return text;
}

std::vector<unsigned char> font_of(const Text& text) {
  if (text.font().empty()) return {desktop::font_file().begin(), desktop::font_file().end()};
  const std::string file = read_whole(text.font(), 64);
  std::vector<unsigned char> bytes(file.begin(), file.end());
  stbtt_fontinfo font{};
  const int start = bytes.size() < 1024 ? -1 : stbtt_GetFontOffsetForIndex(bytes.data(), 0);
  if (start < 0 || stbtt_InitFont(&font, bytes.data(), start) == 0)
    throw InputError(text.font().string() + ": it is not a TrueType or OpenType font");
  return bytes;
}

}  // namespace vortica::drill
