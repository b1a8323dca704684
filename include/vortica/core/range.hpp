#pragma once

#include <span>
#include <string>
#include <string_view>

#include "vortica/core/error.hpp"
#include "vortica/core/portable.hpp"
#include "vortica/core/vector.hpp"

namespace vortica {

/// The largest length, time, speed or strength accepted. Its fourth power still fits a `float`.
inline constexpr double largest_value = 1e9;

/// The values that a setting may take. It never holds NaN or infinity.
struct Range {
  double low = -largest_value;
  double high = largest_value;
  bool excludes_low = false;

  [[nodiscard]] VORTICA_HOST_DEVICE constexpr bool holds(double value) const {
    return (excludes_low ? value > low : value >= low) && value <= high;
  }

  template <class T>
  [[nodiscard]] VORTICA_HOST_DEVICE bool holds(const Vector3<T>& value) const {
    return holds(value.x()) && holds(value.y()) && holds(value.z());
  }
};

inline constexpr Range any_value{};
inline constexpr Range not_negative{.low = 0};
inline constexpr Range positive{.low = 0, .excludes_low = true};

/// A number as messages show it.
std::string to_text(double value);

/// Throws the `SettingError` that names the key, the value and the range.
[[noreturn]] void refuse(std::string_view key, double value, Range range);
[[noreturn]] void refuse(std::string_view key, const Vector3d& value, Range range);

inline void require(std::string_view key, double value, Range range) {
  if (!range.holds(value)) refuse(key, value, range);
}

template <class T>
void require(std::string_view key, const Vector3<T>& value, Range range) {
  if (!range.holds(value)) refuse(key, value.template cast<double>(), range);
}

/// `key[index]`
inline std::string indexed(std::string_view key, std::size_t index) {
  return std::string(key) + "[" + std::to_string(index) + "]";
}

template <class Value>
void require_each(std::string_view key, std::span<const Value> values, Range range) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (!range.holds(values[i])) require(indexed(key, i), values[i], range);
  }
}

}  // namespace vortica
