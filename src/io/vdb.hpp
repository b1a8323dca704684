#pragma once

#include <cstdint>
#include <filesystem>

namespace vortica::io {

/// The step that `write_vdb` noted in a file. Throws `InputError` if there is none.
std::int64_t step_in_vdb(const std::filesystem::path& path);

}  // namespace vortica::io
