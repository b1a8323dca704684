#include "vortica/io/mesh_file.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <charconv>
#include <cstring>
#include <map>

#include "vortica/io/files.hpp"
#include "vortica/vortex/solids/solid.hpp"

namespace vortica {
namespace {

constexpr std::uintmax_t most_mesh_mebibytes = 1024;

/// Opens the files that a glTF file names, by URIs relative to its folder.
class GltfFolder final : public Assimp::DefaultIOSystem {
 public:
  explicit GltfFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

  bool Exists(const char* uri) const override {
    return DefaultIOSystem::Exists(path_of(uri).c_str());
  }
  Assimp::IOStream* Open(const char* uri, const char* mode) override {
    return DefaultIOSystem::Open(path_of(uri).c_str(), mode);
  }

  [[nodiscard]] std::string path_of(std::string_view uri) const {
    std::u8string name;
    for (std::size_t i = 0; i < uri.size(); ++i) {
      auto letter = static_cast<unsigned char>(uri[i]);
      if (letter == '%' && i + 2 < uri.size()) {
        std::from_chars(&uri[i + 1], &uri[i + 2] + 1, letter, 16);
        i += 2;
      }
      name += letter;
    }
    name = (folder_ / name).u8string();
    return {name.begin(), name.end()};
  }

 private:
  std::filesystem::path folder_;
};

void to_lower_case(std::string& text) {
  std::ranges::transform(text, text.begin(),
                         [](unsigned char letter) { return std::tolower(letter); });
}

/// Assimp skips indented lines and numbers such as .5, and trips on comments that end a line.
std::string tidy_obj(const std::string& text) {
  if (text.find('\0') != std::string::npos) throw InputError("it is not text in UTF-8 or ASCII");
  std::string tidy;
  bool in_comment = false;
  for (const char letter : text) {
    const char last = tidy.empty() ? '\n' : tidy.back();
    in_comment = letter == '#' || (in_comment && letter != '\n' && letter != '\r');
    if (in_comment || ((letter == ' ' || letter == '\t') && last == '\n')) continue;
    if (letter == '.' && (last == ' ' || last == '\t')) tidy += '0';
    tidy += letter;
  }
  return tidy;
}

/// Assimp takes text that is cut short, but not capitals, nor padding after binary facets.
std::string tidy_stl(std::string data) {
  constexpr std::size_t header = 84;
  constexpr std::size_t facet = 50;
  std::uint32_t facets = 0;
  if (data.size() >= header) std::memcpy(&facets, &data[header - sizeof facets], sizeof facets);
  if (facets > 0 && (data.size() - header) / facet == facets) {
    data.resize(header + facet * facets);
    return data;
  }
  to_lower_case(data);
  if (data.find("endsolid", data.rfind("endfacet")) == std::string::npos) {
    throw InputError(
        "it is cut short, or is no STL: it has neither the size that a binary one states, nor a "
        "last \"endsolid\"");
  }
  return data;
}

const aiScene* import_file(Assimp::Importer& importer, const std::filesystem::path& path,
                           const std::string& ending) {
  std::string data = read_whole(path, most_mesh_mebibytes);
  if (data.starts_with("\xEF\xBB\xBF")) data.erase(0, 3);
  if (ending == ".obj") {
    data = tidy_obj(data);
  } else if (ending == ".stl") {
    data = tidy_stl(std::move(data));
  } else {
    importer.SetIOHandler(new GltfFolder(path.parent_path()));  // The importer owns it.
  }
  if (data.empty()) throw InputError("it is empty");
  return importer.ReadFileFromMemory(
      data.data(), data.size(),
      aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices,
      &ending[1]);
}

/// Assimp reads `float`, whose rounding would change the shape of a small mesh that is far away.
void require_near_origin(const MeshFile& mesh) {
  Bounds<double> bounds;
  for (const Vector3d& vertex : mesh.vertices) bounds.extend(vertex);
  if (bounds.center().norm() <= 1e4 * bounds.diagonal().norm()) return;
  throw InputError(
      "it lies over 10,000 times its own size from the origin, where rounding spoils it; export it "
      "about its own origin, and give the solid a position");
}

Vector3d upright(const aiVector3D& vector, bool y_up) {
  const auto& [x, y, z] = vector;
  return y_up ? Vector3d(x, -z, y) : Vector3d(x, y, z);
}

std::string read_image(const aiScene& scene, const char* uri, const std::filesystem::path& folder) {
  const aiTexture* inside = scene.GetEmbeddedTexture(uri);
  if (inside == nullptr) return read_whole(GltfFolder(folder).path_of(uri), most_mesh_mebibytes);
  return {reinterpret_cast<const char*>(inside->pcData), inside->mWidth};
}

void add_looks(const aiScene& scene, const std::filesystem::path& folder, bool y_up,
               MeshFile& mesh) {
  std::map<std::string, int> images;
  for (const aiMesh* part : std::span(scene.mMeshes, scene.mNumMeshes)) {
    for (unsigned i = 0; i < part->mNumVertices; ++i) {
      const aiColor4D tint = part->HasVertexColors(0) ? part->mColors[0][i] : aiColor4D(1);
      const aiVector3D at = part->HasTextureCoords(0) ? part->mTextureCoords[0][i] : aiVector3D();
      mesh.normals.push_back(upright(part->HasNormals() ? part->mNormals[i] : aiVector3D(), y_up));
      mesh.colours.emplace_back(tint.r, tint.g, tint.b);
      mesh.image_coordinates.emplace_back(at.x, at.y);
    }
    MeshLook& look = mesh.looks.emplace_back();
    look.triangles = static_cast<std::size_t>(
        std::ranges::count(std::span(part->mFaces, part->mNumFaces), 3U, &aiFace::mNumIndices));
    const aiMaterial& material = *scene.mMaterials[part->mMaterialIndex];
    aiColor4D colour(1);
    material.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
    look.colour = {colour.r, colour.g, colour.b};
    aiString uri;
    if (material.GetTexture(aiTextureType_DIFFUSE, 0, &uri) != aiReturn_SUCCESS) continue;
    const auto [image, is_new] = images.emplace(uri.C_Str(), images.size());
    if (is_new) mesh.images.push_back(read_image(scene, uri.C_Str(), folder));
    look.image = image->second;
  }
}

MeshFile read_mesh(const std::filesystem::path& path, double scale, bool with_looks) {
  std::string ending = path.extension().string();
  to_lower_case(ending);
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
    for (const aiVector3D& vertex : std::span(part->mVertices, part->mNumVertices))
      mesh.vertices.emplace_back(scale * upright(vertex, y_up));
    for (const aiFace& face : std::span(part->mFaces, part->mNumFaces)) {
      if (face.mNumIndices != 3) continue;
      mesh.triangles.emplace_back(Vector3<unsigned>(face.mIndices).cast<int>().array() + first);
    }
  }
  if (mesh.triangles.empty()) throw InputError("it has no triangles");
  require("the number of triangles", static_cast<double>(mesh.triangles.size()),
          {.low = 0, .high = most_triangles});
  require_each<Vector3d>("vertices", mesh.vertices, any_value);
  require_near_origin(mesh);
  if (with_looks) add_looks(*scene, path.parent_path(), y_up, mesh);
  return mesh;
}

MeshFile read_named_mesh(const std::filesystem::path& path, double scale, bool with_looks) {
  require("scale", scale, positive);
  try {
    return read_mesh(path, scale, with_looks);
  } catch (const InputError& error) {
    throw InputError(path.string() + ": " + error.what());
  }
}

}  // namespace

MeshFile load_mesh(const std::filesystem::path& path, double scale) {
  return read_named_mesh(path, scale, false);
}

MeshFile load_model(const std::filesystem::path& path, double scale) {
  return read_named_mesh(path, scale, true);
}

}  // namespace vortica
