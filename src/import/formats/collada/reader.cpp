// Reads Collada, with Assimp.
#include <assimp/BaseImporter.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <assimp/Importer.hpp>
#include <memory>
#include <utility>

#include "formats/collada/tidy.hpp"
#include "formats/formats.hpp"
#include "limits.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

constexpr const char* kExtension = "dae";

void configure(Assimp::Importer& importer) {
  // Assimp would offer a file that its Collada importer rejects to forty others, some of which hang.
  for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
    if (std::string_view(importer.GetImporterInfo(i)->mFileExtensions).find(kExtension) != std::string::npos) continue;
    const std::unique_ptr<Assimp::BaseImporter> unwanted(importer.GetImporter(i));
    importer.UnregisterLoader(unwanted.get());
  }
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
}

/// Assimp's message, without the name that it gives to a file in memory.
std::string describeError(std::string message) {
  constexpr std::string_view kMemoryFile = "$$$___magic___$$$";
  if (const std::size_t at = message.find(kMemoryFile); at != std::string::npos) message.erase(at, kMemoryFile.size());
  return validUtf8(trimmed(message));
}

void addMaterial(const aiScene& scene, const aiMaterial& entry, Source& source) {
  Source::Material& material = source.materials.emplace_back(Source::Material{entry.GetName().C_Str()});
  int twoSided = 0;
  material.doubleSided = entry.Get(AI_MATKEY_TWOSIDED, twoSided) == AI_SUCCESS && twoSided != 0;
  if (aiColor4D colour; entry.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
    material.colour = {colour.r, colour.g, colour.b};
  // Exporters disagree on whether a transparency of 0 or of 1 is opaque, so only the values between them count.
  if (float opacity = 1; entry.Get(AI_MATKEY_OPACITY, opacity) == AI_SUCCESS && opacity > 0 && opacity < 1)
    material.opacity = opacity;
  if (aiString path; entry.GetTexture(aiTextureType_OPACITY, 0, &path) == AI_SUCCESS) {
    material.map = Source::AlphaMap{source.images.size(), Source::AlphaMap::Channel::alpha};
    Source::Image& image = source.images.emplace_back(Source::Image{path.C_Str()});
    // An embedded texture with no height holds the bytes of its file.
    if (const aiTexture* texture = scene.GetEmbeddedTexture(path.C_Str()); texture != nullptr && texture->mHeight == 0)
      image.bytes.assign(reinterpret_cast<const char*>(texture->pcData), texture->mWidth);
  }
}

void addSubmesh(const aiMesh& mesh, Source& source) {
  Source::Submesh& submesh = source.submeshes.emplace_back(Source::Submesh{mesh.mMaterialIndex, source.pools.size()});
  std::vector<Vec3>& vertices = source.pools.emplace_back();
  vertices.reserve(mesh.mNumVertices);
  for (const aiVector3D& v : std::span(mesh.mVertices, mesh.mNumVertices)) vertices.push_back({v.x, v.y, v.z});

  const aiVector3D* coordinates = source.materials[submesh.material].map ? mesh.mTextureCoords[0] : nullptr;
  std::vector<glm::vec2> uvs;
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    checkLimit(source.file, face.mNumIndices, kMaxPolygonCorners, "corners in one face");
    const std::span corners(face.mIndices, face.mNumIndices);
    uvs.clear();
    if (coordinates != nullptr)
      for (const unsigned corner : corners) uvs.emplace_back(coordinates[corner].x, 1 - coordinates[corner].y);
    submesh.addPolygon(vertices, corners, uvs);
  }
}

glm::dmat4 toGlm(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// `transform` includes those of the node's parents.
void addNode(const aiScene& scene, const aiNode& node, const glm::dmat4& transform, std::optional<std::size_t> parent,
             Source& source) {
  std::string name = node.mName.C_Str();
  if (name.starts_with("$ColladaAutoName$"))
    name = std::string(node.mNumMeshes > 0 ? scene.mMeshes[node.mMeshes[0]]->mName.C_Str() : "");
  if (!parent && node.mNumMeshes == 0) name.clear();
  source.nodes.push_back({name, parent, transform, {node.mMeshes, node.mMeshes + node.mNumMeshes}});
  const std::size_t self = source.nodes.size() - 1;
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
    addNode(scene, *child, transform * toGlm(child->mTransformation), self, source);
}

}  // namespace

void readCollada(std::string bytes, Source& source) {
  bytes = tidyCollada(source.file, decodeText(std::move(bytes)));
  Assimp::Importer importer;
  configure(importer);
  const aiScene* scene =
      importer.ReadFileFromMemory(bytes.data(), bytes.size(), aiProcess_ValidateDataStructure, kExtension);
  std::string().swap(bytes);
  if (scene == nullptr) refuseDamaged(source.file, describeError(importer.GetErrorString()));
  if (scene->mRootNode == nullptr) return;

  // Assimp puts the unit and the up axis in the root's transform. We leave that out, so that options can replace them.
  const aiMatrix4x4& root = scene->mRootNode->mTransformation;
  const Vec3 up{root.b1, root.b2, root.b3};
  source.unit = length(up);
  source.up = normalized(up);
  addNode(*scene, *scene->mRootNode, glm::dmat4(1), std::nullopt, source);
  for (const aiMaterial* material : std::span(scene->mMaterials, scene->mNumMaterials))
    addMaterial(*scene, *material, source);
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) addSubmesh(*mesh, source);
}

}  // namespace coverbake::importer
