#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "vortica/core/settings.hpp"

namespace vortica {

/// A number that tells one set of settings from another. Another build may give another number.
template <class Value>
std::uint64_t fingerprint(const Value& value) {
  std::uint64_t total = 1;
  const auto add = [&](const auto& part) { total = (total ^ fingerprint(part)) * 0x100000001b3; };
  if constexpr (HasSettings<Value>) {
    const auto visit = [&](std::string_view, const auto& member, Range = {}) { add(member); };
    Value::for_each_setting(value, visit);
  } else if constexpr (requires { std::hash<Value>()(value); }) {
    return std::hash<Value>()(value);
  } else if constexpr (requires { value.has_value(); }) {
    if (value) add(*value);
  } else {
    for (const auto& item : value) add(item);
  }
  return total;
}

}  // namespace vortica
