#pragma once

#include <filesystem>
#include <vector>

#include "vortica/vortex/shapes.hpp"

namespace vortica {

struct MeshFile {
  std::vector<Vector3d> vertices;
  std::vector<Triangle> triangles;
};

/// All the triangles of an OBJ, STL or glTF (.gltf or .glb) file, times `scale`. glTF's y is up, so
/// it is turned to make z up; the others are taken as they are. Throws an `InputError` that names
/// the file.
MeshFile load_mesh(const std::filesystem::path& path, double scale = 1);

}  // namespace vortica
