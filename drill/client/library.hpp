#pragma once

#include <filesystem>
#include <vector>

#include "model/script/script.hpp"
#include "model/text.hpp"

namespace vortica::drill {

/// The drill's files: those that come with the program, and a ship with any `text`, `drills` and
/// `figures.toml` beside it.
class Library {
 public:
  /// `program` is the first word of the command line. With no ship, it takes the bundled one.
  Library(const std::filesystem::path& program, std::filesystem::path ship);

  [[nodiscard]] const std::filesystem::path& ship() const { return ship_; }

  /// The names of the text files without their ending, such as "en".
  [[nodiscard]] std::vector<std::string> languages() const;
  /// What a translation leaves out stays in English.
  [[nodiscard]] Text text(const std::string& language) const;

  [[nodiscard]] Figures figures() const;
  /// The files of the ship's own drills.
  [[nodiscard]] std::vector<std::filesystem::path> drills() const;
  /// The file of the ship's drill, or of a bundled one, with this name; or else the file itself.
  [[nodiscard]] std::filesystem::path find_drill(const std::string& name) const;
  [[nodiscard]] Script script(const std::filesystem::path& file, const World& world) const;

 private:
  std::filesystem::path ship_;
  std::vector<std::filesystem::path> folders_;  ///< The bundled one, and then any other ship's.
};

/// The bytes of the text's own font, or else of the built-in one. Throws an `InputError`.
std::vector<unsigned char> font_of(const Text& text);

}  // namespace vortica::drill
