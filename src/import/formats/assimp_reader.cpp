#include "formats/assimp_reader.hpp"

#include <assimp/BaseImporter.h>
#include <assimp/config.h>
#include <assimp/importerdesc.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <assimp/Importer.hpp>
#include <memory>
#include <sstream>
#include <utility>

#include "formats/polygon.hpp"
#include "import/input.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"

namespace coverbake::importer {
namespace {

namespace fs = std::filesystem;

constexpr double kMetresPerCentimetre = 0.01;

const char* extensionOf(AssimpFormat format) {
  if (format == AssimpFormat::glb) return "glb";
  return format == AssimpFormat::fbx ? "fbx" : "dae";
}

void configure(Assimp::Importer& importer, AssimpFormat format) {
  // Assimp would offer a file that its own importer rejects to forty others, some of which hang.
  for (std::size_t i = importer.GetImporterCount(); i-- > 0;) {
    if (std::string_view(importer.GetImporterInfo(i)->mFileExtensions).find(extensionOf(format)) != std::string::npos)
      continue;
    const std::unique_ptr<Assimp::BaseImporter> unwanted(importer.GetImporter(i));
    importer.UnregisterLoader(unwanted.get());
  }
  for (const char* option : {AI_CONFIG_IMPORT_FBX_READ_TEXTURES, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS,
                             AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS})
    importer.SetPropertyBool(option, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
}

template <class T>
std::string print(const aiMetadataEntry& entry) {
  return fmt::to_string(*static_cast<const T*>(entry.mData));
}

Properties readProperties(const aiMetadata* metadata) {
  Properties properties;
  for (unsigned i = 0; metadata != nullptr && i < metadata->mNumProperties; ++i) {
    const std::string key = lowered(metadata->mKeys[i].C_Str());
    const aiMetadataEntry& entry = metadata->mValues[i];
    if (entry.mData == nullptr) continue;
    if (entry.mType == AI_INT32) properties[key] = print<std::int32_t>(entry);
    if (entry.mType == AI_UINT64) properties[key] = print<std::uint64_t>(entry);
    if (entry.mType == AI_FLOAT) properties[key] = print<float>(entry);
    if (entry.mType == AI_DOUBLE) properties[key] = print<double>(entry);
    if (entry.mType == AI_AISTRING) properties[key] = static_cast<const aiString*>(entry.mData)->C_Str();
    if (entry.mType == AI_AIMETADATA && key == "extras")
      properties.merge(readProperties(static_cast<const aiMetadata*>(entry.mData)));
  }
  // 3ds Max keeps them all in one text, as lines of "name = value".
  if (auto packed = properties.extract("userproperties")) {
    std::string& text = packed.mapped();
    for (const std::string_view escape : {"&cr;", "&lf;"})
      for (std::size_t at = 0; (at = text.find(escape, at)) != std::string::npos;)
        text.replace(at, escape.size(), 1, '\n');
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);)
      if (const std::size_t equals = line.find('='); equals != std::string::npos)
        properties.emplace(lowered(trimmed(line.substr(0, equals))), trimmed(line.substr(equals + 1)));
  }
  return properties;
}

void addPart(const fs::path& file, const aiMesh& mesh, const aiMaterial& material, Source& source) {
  Source::Part part{material.GetName().C_Str(), source.pools.size()};
  int twoSided = 0;
  part.doubleSided = material.Get(AI_MATKEY_TWOSIDED, twoSided) == AI_SUCCESS && twoSided != 0;
  if (aiColor4D colour; material.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS)
    source.colours[part.material] = {colour.r, colour.g, colour.b};

  std::vector<Vec3>& vertices = source.pools.emplace_back();
  vertices.reserve(mesh.mNumVertices);
  for (const aiVector3D& v : std::span(mesh.mVertices, mesh.mNumVertices)) vertices.push_back({v.x, v.y, v.z});
  part.indices.reserve(std::size_t{3} * mesh.mNumFaces);
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    checkLimit(file, face.mNumIndices, kMaxPolygonCorners, "corners in one face");
    triangulate(vertices, {face.mIndices, face.mNumIndices}, part.indices);
  }
  source.parts.push_back(std::move(part));
}

glm::dmat4 toGlm(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// `transform` is the node's own, parents included.
void addNode(const aiScene& scene, const aiNode& node, const glm::dmat4& transform, std::optional<std::size_t> parent,
             Source& source) {
  std::string name = node.mName.C_Str();
  // An FBX pivot or offset arrives as a chain of helper nodes, which the artist never saw.
  if (name.find("_$AssimpFbx$") == std::string::npos || node.mNumMeshes > 0) {
    if (name.starts_with("$ColladaAutoName$"))
      name = std::string(node.mNumMeshes > 0 ? scene.mMeshes[node.mMeshes[0]]->mName.C_Str() : "");
    if (name == kUnnamedNode || (!parent && node.mNumMeshes == 0)) name.clear();
    source.nodes.push_back(
        {name, parent, transform, {node.mMeshes, node.mMeshes + node.mNumMeshes}, readProperties(node.mMetaData)});
    parent = source.nodes.size() - 1;
  }
  for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
    addNode(scene, *child, transform * toGlm(child->mTransformation), parent, source);
}

/// Assimp puts a Collada file's unit and up axis in the root's transform, and from version 5.3 an FBX file's too.
/// We take them from there or from the header, and leave that transform out, so that options can replace them.
void readUnitAndUp(const aiScene& scene, AssimpFormat format, Source& source) {
  if (format == AssimpFormat::collada) {
    const aiMatrix4x4& root = scene.mRootNode->mTransformation;
    const Vec3 up{root.b1, root.b2, root.b3};
    source.unit = length(up);
    source.up = normalized(up);
  } else if (format == AssimpFormat::fbx) {
    Properties header = readProperties(scene.mMetaData);
    source.unit = parseNumber(header["unitscalefactor"]).value_or(1) * kMetresPerCentimetre;
    const float sign = header["upaxissign"] == "-1" ? -1 : 1;
    source.up = (header["upaxis"] == "0" ? Vec3{1, 0, 0} : header["upaxis"] == "2" ? Vec3{0, 0, 1} : kUp) * sign;
  }
}

/// Assimp's message, without the name that it gives to a file in memory.
std::string describeError(std::string message) {
  constexpr std::string_view kMemoryFile = "$$$___magic___$$$";
  if (const std::size_t at = message.find(kMemoryFile); at != std::string::npos) message.erase(at, kMemoryFile.size());
  return std::string(trimmed(message));
}

}  // namespace

Source readWithAssimp(const fs::path& file, std::string bytes, AssimpFormat format) {
  Assimp::Importer importer;
  configure(importer, format);
  importer.ReadFileFromMemory(bytes.data(), bytes.size(), aiProcess_ValidateDataStructure, extensionOf(format));
  std::string().swap(bytes);
  if (importer.GetScene() == nullptr) refuseDamaged(file, describeError(importer.GetErrorString()));
  const std::unique_ptr<aiScene> scene(importer.GetOrphanedScene());

  Source source;
  if (scene->mRootNode == nullptr) return source;
  readUnitAndUp(*scene, format, source);
  const glm::dmat4 root = format == AssimpFormat::glb ? toGlm(scene->mRootNode->mTransformation) : glm::dmat4(1);
  addNode(*scene, *scene->mRootNode, root, std::nullopt, source);
  for (aiMesh*& mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    const std::unique_ptr<aiMesh> owned(std::exchange(mesh, nullptr));  // Freed as we go, for a lower peak.
    addPart(file, *owned, *scene->mMaterials[owned->mMaterialIndex], source);
  }
  return source;
}

}  // namespace coverbake::importer
