#include "vortica/io/mesh_file.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/Importer.hpp>

#include "vortica/io/files.hpp"
#include "vortica/vortex/solids/solid.hpp"

namespace vortica {
namespace {

constexpr std::uintmax_t most_mesh_mebibytes = 1024;

const aiScene* import_file(Assimp::Importer& importer, const std::filesystem::path& path,
                           std::string_view ending) {
  constexpr unsigned steps =
      aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices;
  if (ending == ".obj") {  // Assimp loses the line that follows a byte-order mark.
    const std::string text = read_whole(path, most_mesh_mebibytes);
    const std::size_t start = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    return importer.ReadFileFromMemory(text.data() + start, text.size() - start, steps, "obj");
  }
  const std::u8string name = path.u8string();
  return importer.ReadFile(std::string(name.begin(), name.end()), steps);
}

MeshFile read_mesh(const std::filesystem::path& path, double scale) {
  std::string ending = path.extension().string();
  std::ranges::transform(ending, ending.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
  const bool y_up = ending == ".gltf" || ending == ".glb";
  if (!y_up && ending != ".obj" && ending != ".stl")
    throw InputError("a mesh must be a .obj, .stl, .gltf or .glb file");
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw InputError(error.message());
  if (size > most_mesh_mebibytes << 20U)
    throw InputError(fmt::format("it is larger than {} MiB", most_mesh_mebibytes));

  Assimp::Importer importer;
  const aiScene* scene = import_file(importer, path, ending);
  if (scene == nullptr)
    throw InputError(fmt::format("it cannot be read as a mesh: {}", importer.GetErrorString()));

  MeshFile mesh;
  for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) {
    const auto first = static_cast<int>(mesh.vertices.size());
    for (const auto& [x, y, z] : std::span(part->mVertices, part->mNumVertices)) {
      mesh.vertices.emplace_back(scale * (y_up ? Vector3d(x, -z, y) : Vector3d(x, y, z)));
    }
    for (const aiFace& face : std::span(part->mFaces, part->mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      mesh.triangles.emplace_back(Vector3<unsigned>(face.mIndices).cast<int>().array() + first);
    }
  }
  if (mesh.triangles.empty()) throw InputError("it has no triangles");
  require("the number of triangles", static_cast<double>(mesh.triangles.size()),
          {.low = 0, .high = most_triangles});
  require_each<Vector3d>("vertices", mesh.vertices, any_value);
  return mesh;
}

}  // namespace

MeshFile load_mesh(const std::filesystem::path& path, double scale) {
  require("scale", scale, positive);
  try {
    return read_mesh(path, scale);
  } catch (const InputError& error) {
    throw InputError(path.string() + ": " + error.what());
  }
}

}  // namespace vortica
