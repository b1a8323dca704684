#pragma once

#include <filesystem>

#include "vortica/io/openvdb.hpp"

namespace vortica::io {

/// What `write_vdb` notes in a file.
struct VdbNotes {
  Moment moment;
  VolumeOptions options;
};

/// Throws `InputError` if the file has none.
VdbNotes read_vdb_notes(const std::filesystem::path& path);

}  // namespace vortica::io
