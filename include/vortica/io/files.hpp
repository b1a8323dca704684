#pragma once

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>

#include "vortica/core/error.hpp"

namespace vortica {

/// The bytes of a file or pipe. Throws `InputError` if it cannot be read or passes the limit.
inline std::string read_whole(const std::filesystem::path& path, std::size_t most_mebibytes) {
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::array<char, 1U << 16U> chunk{};
  while (file.read(chunk.data(), chunk.size()).gcount() > 0) {
    text.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
    if (text.size() > most_mebibytes << 20U) {
      throw InputError(path.string() + ": it is over the limit of " +
                       std::to_string(most_mebibytes) + " MiB");
    }
  }
  if (!file.eof()) {
    throw InputError(path.string() + ": cannot read it: " + std::generic_category().message(errno));
  }
  return text;
}

/// Reports the failure that `errno` holds.
[[noreturn]] inline void fail_to_write(const std::filesystem::path& path, int code = errno) {
  throw RunError(path.string() + ": cannot write it: " + std::generic_category().message(code));
}

/// Calls `write(stream)` on a file beside `path` and then renames it, so that a full disk or a kill
/// leaves what was there before.
template <class Write>
void write_whole(const std::filesystem::path& path, const Write& write) {
  const auto partial = std::filesystem::path(path) += ".partial";
  std::ofstream file(partial, std::ios::binary);
  if (!file) fail_to_write(path);
  write(file);
  file.close();
  std::error_code error(file ? 0 : errno, std::generic_category());
  if (file) std::filesystem::rename(partial, path, error);
  if (file && !error) return;
  const int code = error.value();
  std::filesystem::remove(partial, error);
  fail_to_write(path, code);
}

}  // namespace vortica
