#pragma once

// The rules that every folder of frames keeps: it mixes no two runs, and loses none unasked.

#include <fmt/format.h>

#include <filesystem>
#include <regex>
#include <string>
#include <vector>

#include "vortica/core/error.hpp"

namespace vortica::io {

/// Makes the folder if need be, and returns those of its files whose names match `pattern`.
inline std::vector<std::filesystem::path> files_like(const std::filesystem::path& folder,
                                                     const std::string& pattern) try {
  std::filesystem::create_directories(folder);
  const std::regex ours(pattern);
  std::vector<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    if (std::regex_match(entry.path().filename().string(), ours)) files.push_back(entry.path());
  }
  return files;
} catch (const std::filesystem::filesystem_error& error) {
  throw InputError(
      fmt::format("{}: cannot use it as a folder: {}", folder.string(), error.code().message()));
}

inline void delete_frame(const std::filesystem::path& file) {
  std::error_code error;
  std::filesystem::remove(file, error);
  if (error)
    throw RunError(fmt::format("{}: cannot delete it: {}", file.string(), error.message()));
}

/// Leaves the folder with no file that matches `pattern`, or refuses.
inline void clear_for_new_run(const std::filesystem::path& folder, const std::string& pattern,
                              bool overwrite) {
  const auto earlier = files_like(folder, "(" + pattern + R"()((\.\d+)?\.partial)?)");
  if (!earlier.empty() && !overwrite) {
    throw InputError(
        folder.string() +
        ": it holds an earlier run; choose another folder, or ask to resume or overwrite");
  }
  for (const std::filesystem::path& file : earlier) delete_frame(file);
}

inline void require_in_order(const std::filesystem::path& folder, std::int64_t step,
                             std::int64_t last_step) {
  if (step >= last_step) return;
  throw InputError(fmt::format("{}: step {} cannot follow step {}; each run needs its own folder",
                               folder.string(), step, last_step));
}

}  // namespace vortica::io
