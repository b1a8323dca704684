#pragma once

#include <cerrno>
#include <filesystem>
#include <functional>
#include <ostream>
#include <string>
#include <string_view>

#include "vortica/core/error.hpp"

namespace vortica {

/// The bytes of a file or pipe. Throws `InputError` if it cannot be read or passes the limit. It
/// stops reading early, and returns what it has, if that does not begin with `signature`.
std::string read_whole(const std::filesystem::path& path, std::size_t most_mebibytes,
                       std::string_view signature = {});

/// Reports the failure that `errno` holds.
[[noreturn]] void fail_to_write(const std::filesystem::path& path, int code = errno);

/// What must not cost the old file unless the new one is whole.
enum class Outlasts : bool { kill, power_cut };

/// Calls `write(stream)` on a new file `PATH.NUMBER.partial` and then renames it, so that a full
/// disk or a kill leaves what was there before. A failure throws `RunError`.
void write_whole(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write,
                 Outlasts outlasts = Outlasts::kill);

}  // namespace vortica
