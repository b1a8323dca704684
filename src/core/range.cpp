#include "vortica/core/range.hpp"

#include <fmt/format.h>

namespace vortica {
namespace {

std::string describe(Range range) {
  return fmt::format("{} {} and at most {}", range.excludes_low ? "above" : "at least",
                     to_text(range.low), to_text(range.high));
}

}  // namespace

std::string to_text(double value) { return fmt::format("{:.9g}", value); }

void refuse(std::string_view key, double value, Range range) {
  throw SettingError(std::string(key),
                     fmt::format("is {}; it must be {}", to_text(value), describe(range)));
}

void refuse(std::string_view key, const Vector3d& value, Range range) {
  throw SettingError(std::string(key),
                     fmt::format("is [{}, {}, {}]; each part must be {}", to_text(value.x()),
                                 to_text(value.y()), to_text(value.z()), describe(range)));
}

}  // namespace vortica
