#pragma once

#include <filesystem>

#include "keys.hpp"
#include "vortica/render/quality.hpp"

namespace vortica::drill {

inline constexpr int settings_format_version = 1;

inline constexpr double usual_field_of_view = 65;
inline constexpr Range sensitivities{.low = 0.1, .high = 5};
inline constexpr Range volumes{.low = 0, .high = 1};
inline constexpr Range fields_of_view{.low = 40, .high = 100};

/// What a trainee chooses, and finds again the next time.
struct Settings {
  std::string language = "en";
  double sensitivity = 1;
  bool invert_mouse = false;
  double field_of_view =
      usual_field_of_view;  ///< Degrees from the bottom of the window to its top.
  std::optional<render::Preset> quality = {};  ///< With none, it follows the frame rate.
  double volume = 0.8;
  bool hints = true;
  Keys keys = usual_keys();

  bool operator==(const Settings&) const = default;
};

/// In the user's folder for settings.
std::filesystem::path usual_settings_file();
/// In the user's folder for data.
std::filesystem::path usual_reports_folder();

/// The defaults, if there is no such file. Throws an `InputError` that gives the line.
Settings load_settings(const std::filesystem::path& path);

/// A failure throws a `RunError`, and leaves the old file.
void save_settings(const Settings& settings, const std::filesystem::path& path);

}  // namespace vortica::drill
