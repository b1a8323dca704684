#include "settings.hpp"

#include <cstdlib>

#include "model/data_file.hpp"
#include "vortica/io/table_reader.hpp"

namespace vortica::drill {
namespace {

struct KeysTable {
  Keys keys = usual_keys();

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    std::map<int, std::string_view> taken;
    for (std::size_t i = 0; const std::string_view action : names_of(Action())) {
      std::optional<std::string> name;
      visit(action, name);
      const auto own = static_cast<Action>(i++);
      if (!name) continue;
      const std::string setting = std::string("keys.").append(action);
      const std::optional<int> key = key_named(*name);
      if (!key)
        throw SettingError(
            setting, R"(names no key; keys are written as "w", "7", "f1", "space" or "shift")");
      if (const auto [first, is_new] = taken.emplace(*key, action); !is_new)
        throw SettingError(setting, std::string("has the same key as keys.").append(first->second));
      rebind(self.keys, own, *key);
    }
  }
};

struct SettingsFormat {
  static void fill(TableReader<SettingsFormat>& reader, KeysTable& table) {
    KeysTable::for_each_setting(table, reader);
  }

  static void fill(TableReader<SettingsFormat>& reader, Settings& settings) {
    int version = 0;
    std::string quality = "auto";
    KeysTable table;
    reader("version", version);
    reader("language", settings.language);
    reader("sensitivity", settings.sensitivity);
    reader("invert_mouse", settings.invert_mouse);
    reader("field_of_view", settings.field_of_view);
    reader("quality", quality);
    reader("volume", settings.volume);
    reader("hints", settings.hints);
    reader("keys", table);
    require("sensitivity", settings.sensitivity, sensitivities);
    require("field_of_view", settings.field_of_view, fields_of_view);
    require("volume", settings.volume, volumes);
    if (quality != "auto") settings.quality = named<render::Preset>(quality, "quality");
    settings.keys = table.keys;
  }
};

/// The folder that an XDG variable names, or else the usual one.
std::filesystem::path users_folder(const char* own_variable, const char* in_home) {
  for (const auto& [variable, within] :
       {std::pair(own_variable, ""), {"APPDATA", ""}, {"HOME", in_home}}) {
    const char* folder = std::getenv(variable);
    if (folder != nullptr && *folder != 0)
      return std::filesystem::path(folder) / within / "vortica";
  }
  return "vortica";
}

}  // namespace

std::filesystem::path usual_settings_file() {
  return users_folder("XDG_CONFIG_HOME", ".config") / "drill.toml";
}

std::filesystem::path usual_reports_folder() {
  return users_folder("XDG_DATA_HOME", ".local/share") / "reports";
}

Settings load_settings(const std::filesystem::path& path) {
  Settings settings;
  std::error_code none;
  if (!std::filesystem::exists(path, none)) return settings;
  read_data_file(path, settings_format_version, [&](const TomlValue& root) {
    const SettingsFormat format;
    TableReader(root, format).read_all(settings);
  });
  return settings;
}

void save_settings(const Settings& settings, const std::filesystem::path& path) {
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(path.parent_path(), reported_by_the_write);
  write_whole(path, [&](std::ostream& file) {
    file << std::boolalpha << "version = " << settings_format_version
         << "\nlanguage = " << toml_quoted(settings.language)
         << "\nsensitivity = " << to_text(settings.sensitivity)
         << "\ninvert_mouse = " << settings.invert_mouse
         << "\nfield_of_view = " << to_text(settings.field_of_view)
         << "\nquality = " << toml_quoted(settings.quality ? name_of(*settings.quality) : "auto")
         << "\nvolume = " << to_text(settings.volume) << "\nhints = " << settings.hints
         << "\n\n[keys]\n";
    for (std::size_t i = 0; i < action_count; ++i)
      file << names_of(Action()).at(i) << " = " << toml_quoted(name_of_key(settings.keys.at(i)))
           << '\n';
  });
}

}  // namespace vortica::drill
