#include "level.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <filesystem>
#include <fstream>
#include <stdexcept>

namespace judge {
namespace {

void addMesh(Level& level, const aiMesh& mesh, const aiMatrix4x4& world) {
  const int first = static_cast<int>(level.vertices.size());
  for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
    const aiVector3D vertex = world * mesh.mVertices[i];
    level.vertices.emplace_back(vertex.x, vertex.y, vertex.z);
    level.min = glm::min(level.min, level.vertices.back());
    level.max = glm::max(level.max, level.vertices.back());
  }
  const int second = world.Determinant() < 0 ? 2 : 1;  // A mirror reverses the winding.
  for (unsigned i = 0; i < mesh.mNumFaces; ++i) {
    const aiFace& face = mesh.mFaces[i];
    if (face.mNumIndices != 3) continue;
    for (int corner : {0, second, 3 - second}) level.indices.push_back(first + static_cast<int>(face.mIndices[corner]));
    level.materialOf.push_back(static_cast<int>(mesh.mMaterialIndex));
  }
}

void addNode(Level& level, const aiScene& scene, const aiNode& node, const aiMatrix4x4& parent) {
  const aiMatrix4x4 world = parent * node.mTransformation;
  for (unsigned i = 0; i < node.mNumMeshes; ++i) addMesh(level, *scene.mMeshes[node.mMeshes[i]], world);
  for (unsigned i = 0; i < node.mNumChildren; ++i) addNode(level, scene, *node.mChildren[i], world);
}

}  // namespace

Level readLevel(const std::string& path, float metresPerUnit, bool zUp) {
  Assimp::Importer importer;
  const aiScene* scene = importer.ReadFile(path, aiProcess_Triangulate | aiProcess_ValidateDataStructure);
  if (!scene || !scene->mRootNode) throw std::runtime_error(path + ": " + importer.GetErrorString());

  Level level;
  for (unsigned i = 0; i < scene->mNumMaterials; ++i) {
    const std::string name = scene->mMaterials[i]->GetName().C_Str();
    level.materials.push_back(name == AI_DEFAULT_MATERIAL_NAME ? "" : name);
  }
  const float s = metresPerUnit;
  const aiMatrix4x4 fromYUp(s, 0, 0, 0, 0, s, 0, 0, 0, 0, s, 0, 0, 0, 0, 1);
  const aiMatrix4x4 fromZUp(s, 0, 0, 0, 0, 0, s, 0, 0, -s, 0, 0, 0, 0, 0, 1);
  addNode(level, *scene, *scene->mRootNode, zUp ? fromZUp : fromYUp);
  if (level.indices.empty()) throw std::runtime_error(path + " has no triangles");
  return level;
}

void writeTurned(const Level& level, const std::string& path, float degrees) {
  const auto nameOf = [&](int material) {
    return level.materials[material].empty() ? AI_DEFAULT_MATERIAL_NAME : level.materials[material].c_str();
  };
  const auto library = std::filesystem::path(path).replace_extension(".mtl");
  std::ofstream obj(path);
  std::ofstream mtl(library);
  for (int i = 0; i < std::ssize(level.materials); ++i) mtl << "newmtl " << nameOf(i) << '\n';

  obj.precision(8);
  obj << "mtllib " << library.filename().string() << "\no level\n";
  const float cosine = std::cos(radians(degrees));
  const float sine = std::sin(radians(degrees));
  for (vec3 v : level.vertices) {
    obj << "v " << cosine * v.x + sine * v.z << ' ' << v.y << ' ' << cosine * v.z - sine * v.x << '\n';
  }
  for (int i = 0; i < level.triangleCount(); ++i) {
    if (i == 0 || level.materialOf[i] != level.materialOf[i - 1])
      obj << "usemtl " << nameOf(level.materialOf[i]) << '\n';
    const int* corners = &level.indices[3 * i];
    obj << "f " << corners[0] + 1 << ' ' << corners[1] + 1 << ' ' << corners[2] + 1 << '\n';
  }
  if (!obj.flush() || !mtl.flush()) throw std::runtime_error("cannot write " + path);
}

}  // namespace judge
