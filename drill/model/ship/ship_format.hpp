#pragma once

#include <filesystem>

#include "ship.hpp"
#include "vortica/io/table_reader.hpp"

namespace vortica::drill {

/// What a `TableReader` must know of ship files.
struct ShipFormat {
  using Reader = TableReader<ShipFormat>;

  /// Among all the files of a ship.
  struct Shared {
    std::map<std::filesystem::path, std::shared_ptr<const MeshFile>> models;
    std::size_t members = 0;  ///< Of groups, rails, stairs and the like.
  };

  std::filesystem::path file;
  Shared& shared;

  [[nodiscard]] std::string origin_of(const TomlValue& value) const {
    return file.string() + ":" + std::to_string(value.line());
  }

  template <class Settings>
  void fill(Reader& reader, Settings& settings) const {
    if constexpr (requires { settings.origin; }) settings.origin = origin_of(reader.table());
    Settings::for_each_setting(settings, reader);
    check_ranges(settings, reader.table().prefix());
  }

  void fill(Reader& reader, Shape& shape) const;

  void read(const TomlValue& from, Shape& shape) const;
  static void read(const TomlValue& from, Box& box);
  static void read(const TomlValue& from, Vector2d& point);
  static void read(const TomlValue& from, Turn& turn);
  static void read(const TomlValue& from, Repeats& repeats);
  static void read(const TomlValue& from, Colour& colour);
};

}  // namespace vortica::drill
