#pragma once

// The parts of a grid that sources and solids fill.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "vortica/core/settings.hpp"

namespace vortica {

/// One number for each axis of a grid: x and z in 2D, or x, y and z. An empty one is a default.
using Coordinates = std::vector<double>;

enum class RegionShape : std::uint8_t { box, sphere, mask };

constexpr auto names_of(RegionShape /*any*/) {
  return std::array<std::string_view, 3>{"box", "sphere", "mask"};
}

/// The cells whose centres lie in a shape. No part of it is thinner than one cell.
struct Region {
  std::optional<RegionShape> shape = {};  ///< By default it follows from `radius` or `mask`.
  Coordinates position = {};              ///< m, of its middle; by default the grid's
  std::optional<double> radius = {};      ///< m, of a sphere
  Coordinates size = {};                  ///< m, of a box or a mask; by default the grid's
  /// Lines of `#` for in and `.` for out, stretched over the box. They are a side view in 2D. In 3D
  /// they are a plan, or several from the bottom up with blank lines between.
  std::string mask = {};

  [[nodiscard]] RegionShape chosen_shape() const {
    const RegionShape cornered = mask.empty() ? RegionShape::box : RegionShape::mask;
    return shape.value_or(radius ? RegionShape::sphere : cornered);
  }

  template <class Self, class Visit>
  static void for_each_setting(Self& self, Visit& visit) {
    visit("shape", self.shape);
    visit("position", self.position, any_value);
    visit("radius", self.radius, positive);
    visit("size", self.size, not_negative);
    visit("mask", self.mask);
  }
};

namespace grid {

/// A mask's text as blocks, with the first axis running fastest.
struct Pattern {
  Eigen::Array3i size = Eigen::Array3i::Ones();
  std::string blocks = "#";

  [[nodiscard]] bool holds(const Eigen::Array3i& at) const {
    return blocks[(std::size_t{1} * at.z() * size.y() + at.y()) * size.x() + at.x()] == '#';
  }
};

/// `key` is for the errors.
inline Pattern parse_mask(const std::string& text, const std::string& key = "mask") {
  std::vector<std::vector<std::string>> layers;
  std::istringstream lines(text);
  bool after_blank = true;
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r') && !lines.eof()) line.pop_back();
    line.erase(line.find_last_not_of(" \t") + 1);
    line.erase(0, line.find_first_not_of(" \t"));
    if (line.find_first_not_of("#.") != std::string::npos)
      throw SettingError(key, "has the line \"" + line.substr(0, 80) + "\"; use only # and .");
    if (std::exchange(after_blank, line.empty()) && !line.empty()) layers.emplace_back();
    if (!line.empty()) layers.back().push_back(line);
  }
  if (layers.empty()) throw SettingError(key, "is empty; it must be lines of # and .");

  Pattern pattern{
      Eigen::Array<std::size_t, 3, 1>(layers[0][0].size(), layers[0].size(), layers.size())
          .cast<int>(),
      {}};
  for (const std::vector<std::string>& layer : layers) {
    if (layer.size() != layers[0].size())
      throw SettingError(key, "has plans with unequal numbers of lines");
    std::ranges::for_each(layer.rbegin(), layer.rend(), [&](const std::string& line) {
      if (line.size() != layers[0][0].size())
        throw SettingError(key, "has lines of unequal length");
      pattern.blocks += line;
    });
  }
  return pattern;
}

inline void require_axes(const std::string& key, const Coordinates& value, int dimensions) {
  if (value.empty() || std::ssize(value) == dimensions) return;
  throw SettingError(key,
                     "has " + std::to_string(value.size()) + " numbers; it must have " +
                         (dimensions == 2 ? "two, x and z, in a 2D grid" : "three in a 3D grid"));
}

inline void validate(const Region& region, int dimensions, const std::string& prefix) {
  require_axes(prefix + "position", region.position, dimensions);
  require_axes(prefix + "size", region.size, dimensions);
  const RegionShape shape = region.chosen_shape();
  const std::string a_shape = "a " + std::string(name_of(shape));
  const auto match = [&](const char* key, bool given, bool wanted) {
    if (given == wanted) return;
    throw SettingError(prefix + key,
                       given ? "is not for " + a_shape : "is missing; " + a_shape + " needs it");
  };
  if (shape == RegionShape::sphere) match("size", !region.size.empty(), false);
  match("radius", region.radius.has_value(), shape == RegionShape::sphere);
  match("mask", !region.mask.empty(), shape == RegionShape::mask);
  if (!region.mask.empty() && parse_mask(region.mask, prefix + "mask").size.z() > 1 &&
      dimensions == 2)
    throw SettingError(prefix + "mask", "has a blank line inside; a 2D grid takes one picture");
}

}  // namespace grid
}  // namespace vortica
