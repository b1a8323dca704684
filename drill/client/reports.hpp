#pragma once

#include "model/report/report.hpp"

namespace vortica::drill {

/// ISO 8601, in UTC.
std::string date_now();

inline bool names_report(const std::filesystem::path& path) {
  return path.extension() == ".json" || path.extension() == ".html";
}

/// Writes the JSON and the page, and returns the page's path. A `path` that ends in .json or .html
/// names them. Any other is a folder, by default the user's own, in which they get a name that no
/// file has yet. A failure throws a `RunError`.
std::filesystem::path save_report(const Report& report, const Narrator& narrator,
                                  std::filesystem::path path);

}  // namespace vortica::drill
