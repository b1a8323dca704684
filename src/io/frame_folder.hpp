#pragma once

// The rules that every folder of frames keeps: it mixes no two runs, and loses none unasked.

#include <fmt/format.h>

#include <filesystem>
#include <regex>
#include <string>
#include <vector>

#include "vortica/vortex/state.hpp"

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

/// Leaves the folder with no file that matches `pattern`, or refuses.
inline void clear_for_new_run(const std::filesystem::path& folder, const std::string& pattern,
                              bool overwrite) {
  const auto earlier = files_like(folder, "(" + pattern + R"()((\.\d+)?\.partial)?)");
  if (!earlier.empty() && !overwrite) {
    throw InputError(
        folder.string() +
        ": it holds an earlier run; choose another folder, or ask to resume or overwrite");
  }
  for (const std::filesystem::path& file : earlier) {
    std::error_code error;
    std::filesystem::remove(file, error);
    if (error) throw RunError(file.string() + ": cannot delete it: " + error.message());
  }
}

[[noreturn]] inline void refuse_other_run(const std::filesystem::path& folder) {
  throw InputError(folder.string() + ": its frames are of another run; choose another folder");
}

inline void require_to_follow(const std::filesystem::path& folder, Moment last, Moment next) {
  if (last.step < 0) return;
  if (next.run != last.run) refuse_other_run(folder);
  if (next.step >= last.step) return;
  throw InputError(fmt::format("{}: step {} cannot follow step {}; each run needs its own folder",
                               folder.string(), next.step, last.step));
}

}  // namespace vortica::io
