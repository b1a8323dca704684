#pragma once

// A struct of settings lists its members once, in `for_each_setting(settings, visit)`, as calls of
// `visit(key, member)` or `visit(key, member, range)`. Validation, scene files, checkpoints and
// Python work from that list. An enumeration lists its spellings in `names_of(value)`.

#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "vortica/core/range.hpp"

namespace vortica {

template <class Enum>
  requires std::is_enum_v<Enum>
constexpr std::string_view name_of(Enum value) {
  return names_of(value).at(static_cast<std::size_t>(value));
}

/// The enumerator with this spelling. `key` is for the error.
template <class Enum>
Enum named(std::string_view name, const std::string& key) {
  std::string known;
  for (std::size_t i = 0; const std::string_view spelling : names_of(Enum{})) {
    if (spelling == name) return static_cast<Enum>(i);
    known += (i++ == 0 ? "\"" : ", \"") + std::string(spelling) + "\"";
  }
  throw SettingError(key, "is \"" + std::string(name) + "\"; it must be one of " + known);
}

/// The visitor that holds each setting to its range.
struct RangeCheck {
  std::string prefix;

  template <class Value>
  void operator()(std::string_view /*key*/, const Value& /*any is allowed*/) const {}

  template <class Value>
  void operator()(std::string_view key, const Value& value, Range range) const {
    if constexpr (std::is_arithmetic_v<Value>) {
      require(prefix + std::string(key), static_cast<double>(value), range);
    } else {
      require(prefix + std::string(key), value, range);
    }
  }

  template <class Value>
  void operator()(std::string_view key, const std::optional<Value>& value, Range range) const {
    if (value) (*this)(key, *value, range);
  }

  template <class Value>
  void operator()(std::string_view key, const std::vector<Value>& values, Range range) const {
    require_each(prefix + std::string(key), std::span(values), range);
  }
};

template <class Value>
concept HasSettings =
    requires(Value& value, RangeCheck& visit) { Value::for_each_setting(value, visit); };

/// `prefix` goes before the key in a message.
template <class Settings>
void check_ranges(const Settings& settings, std::string prefix = {}) {
  RangeCheck check{std::move(prefix)};
  Settings::for_each_setting(settings, check);
}

}  // namespace vortica
