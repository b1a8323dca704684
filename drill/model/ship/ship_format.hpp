#pragma once

#include <filesystem>

#include "model/data_file.hpp"
#include "ship.hpp"

namespace vortica::drill {

/// What a `TableReader` must know of ship files.
struct ShipFormat : DataFormat {
  using Reader = TableReader<ShipFormat>;

  /// Among all the files of a ship.
  struct Shared {
    std::map<std::filesystem::path, std::shared_ptr<const MeshFile>> models;
    std::size_t members = 0;  ///< Of groups, rails, stairs and the like.
  };

  Shared& shared;

  using DataFormat::fill;
  void fill(Reader& reader, Shape& shape) const;

  void read(const TomlValue& from, Shape& shape) const;
  static void read(const TomlValue& from, Box& box);
  static void read(const TomlValue& from, Vector2d& point);
  static void read(const TomlValue& from, Turn& turn);
  static void read(const TomlValue& from, Repeats& repeats);
  static void read(const TomlValue& from, Colour& colour);
};

}  // namespace vortica::drill
