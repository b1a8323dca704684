#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "vortica/vortex/shapes.hpp"

namespace vortica {

/// How a run of a mesh's triangles looks.
struct MeshLook {
  std::size_t triangles = 0;           ///< How many, after those of the looks before it.
  Vector3d colour = Vector3d::Ones();  ///< Linear. It multiplies the image.
  int image = -1;                      ///< In `MeshFile::images`, or -1.
};

struct MeshFile {
  std::vector<Vector3d> vertices;
  std::vector<Triangle> triangles;

  // Only `load_model` fills the rest.
  std::vector<MeshLook> looks = {};
  std::vector<std::string> images = {};  ///< The bytes of PNG or JPEG files.
  /// For each vertex. Image coordinates run right and up, from 0 to 1.
  std::vector<Vector3d> normals = {};
  std::vector<Vector3d> colours = {};
  std::vector<Eigen::Vector2d> image_coordinates = {};
};

/// All the triangles of an OBJ, STL or glTF (.gltf or .glb) file, times `scale`. glTF's y is up, so
/// it is turned to make z up; the others are taken as they are. Throws an `InputError` that names
/// the file.
MeshFile load_mesh(const std::filesystem::path& path, double scale = 1);

/// The same, with the base colours and their images, for drawing.
MeshFile load_model(const std::filesystem::path& path, double scale = 1);

}  // namespace vortica
