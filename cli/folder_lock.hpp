#pragma once

#include <cerrno>
#include <filesystem>

#include "vortica/core/error.hpp"

#ifndef _WIN32
#include <fcntl.h>
#include <sys/file.h>
#endif

namespace vortica::cli {

/// Keeps other runs out of a folder until this process ends, where the file system has locks.
inline void lock_folder(const std::filesystem::path& folder) {
  std::error_code ignored;  // What writes there reports a folder that cannot be made.
  std::filesystem::create_directories(folder, ignored);
#ifndef _WIN32
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor >= 0 && flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw InputError(folder.string() + ": another run is writing to it");
  }
#endif
}

}  // namespace vortica::cli
