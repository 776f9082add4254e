#include "formats/gltf/meshes.hpp"

#include <numeric>

#include "formats/gltf/draco.hpp"
#include "geometry/convex_hull.hpp"

namespace coverbake::importer {
namespace {

int attributeOf(const tinygltf::Primitive& primitive, const std::string& name) {
  return primitive.attributes.contains(name) ? primitive.attributes.at(name) : -1;
}

std::vector<Vec3> toVertices(const std::vector<float>& values) {
  std::vector<Vec3> vertices(values.size() / 3);
  for (std::size_t i = 0; i < vertices.size(); ++i) vertices[i] = {values[3 * i], values[3 * i + 1], values[3 * i + 2]};
  return vertices;
}

std::vector<std::uint32_t> toTriangleList(std::vector<std::uint32_t> corners, int mode) {
  if (mode == TINYGLTF_MODE_TRIANGLES) {
    corners.resize(corners.size() / 3 * 3);
    return corners;
  }
  std::vector<std::uint32_t> list;
  for (std::size_t i = 0; i + 2 < corners.size(); ++i)
    if (mode == TINYGLTF_MODE_TRIANGLE_FAN)
      list.insert(list.end(), {corners[0], corners[i + 1], corners[i + 2]});
    else
      list.insert(list.end(), {corners[i + i % 2], corners[i + 1 - i % 2], corners[i + 2]});
  return list;
}

bool isUnlit(const tinygltf::Material& material) { return material.extensions.contains("KHR_materials_unlit"); }

/// The matrix of KHR_texture_transform.
glm::mat3 uvTransformOf(const Extension& transform) {
  const auto pair = [&](const char* key, double otherwise) {
    return glm::vec2(transform[key].item(0).number(otherwise), transform[key].item(1).number(otherwise));
  };
  const auto angle = static_cast<float>(transform["rotation"].number(0));
  const glm::vec2 scale = pair("scale", 1);
  return {glm::vec3(std::cos(angle), -std::sin(angle), 0) * scale.x,
          glm::vec3(std::sin(angle), std::cos(angle), 0) * scale.y, glm::vec3(pair("offset", 0), 1)};
}

}  // namespace

std::optional<Source::AlphaMap> GltfMeshes::readMap(int texture, int uvSet, const Extension& transform, Material& use) {
  if (texture < 0) return std::nullopt;
  const tinygltf::Texture& entry = itemAt(source_.file, model_.textures, texture, "a texture");
  // A WebP or KTX image is named by an extension alone. It cannot be decoded, and the warning names it.
  int image = entry.source;
  for (const auto& extension : entry.extensions)
    if (image < 0) image = Extension(entry.extensions, extension.first)["source"].index();
  if (image < 0) return std::nullopt;
  const auto [known, isNew] = images_.try_emplace(image, source_.images.size());
  if (isNew) source_.images.push_back(buffers_.readImage(image));

  use.uvAttribute = "TEXCOORD_" + std::to_string(transform["texCoord"] ? transform["texCoord"].index() : uvSet);
  use.uvTransform = uvTransformOf(transform);
  const bool clamps = entry.sampler >= 0 && itemAt(source_.file, model_.samplers, entry.sampler, "a sampler").wrapS ==
                                                TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
  return Source::AlphaMap{.image = known->second, .channel = Source::AlphaMap::Channel::alpha, .repeats = !clamps};
}

void GltfMeshes::readTransparency(const tinygltf::Material& entry, Source::Material& described, Material& use) {
  const Extension transmission(entry.extensions, "KHR_materials_transmission");
  if (const auto share = static_cast<float>(transmission["transmissionFactor"].number(0)); share > 0) {
    const Extension texture = transmission["transmissionTexture"];
    described.transparency = Transparency::refracting;
    described.map = readMap(texture["index"].index(), std::max(texture["texCoord"].index(), 0),
                            texture["extensions"]["KHR_texture_transform"], use);
    if (described.map)
      described.map = {described.map->image, Source::AlphaMap::Channel::red, 1, -share};
    else
      described.opacity = 1 - share;
    return;
  }
  const bool isMask = entry.alphaMode == "MASK";
  if (!isMask && entry.alphaMode != "BLEND") return;

  const tinygltf::TextureInfo& texture = entry.pbrMetallicRoughness.baseColorTexture;
  const Extension older(entry.extensions, "KHR_materials_pbrSpecularGlossiness");
  const auto alpha =
      static_cast<float>(older["diffuseFactor"].item(3).number(entry.pbrMetallicRoughness.baseColorFactor[3]));
  described.map = readMap(texture.index >= 0 ? texture.index : older["diffuseTexture"]["index"].index(),
                          texture.texCoord, {texture.extensions, "KHR_texture_transform"}, use);
  if (described.map) described.map->gain = alpha;
  if (isMask) {
    described.transparency = Transparency::cutOut;
    if (described.map) described.map->cutoff = entry.alphaCutoff;
    if (alpha < entry.alphaCutoff) described.opacity = 0;
    return;
  }
  if (alpha < 1) described.opacity = alpha;
  // In a level that is unlit throughout, being unlit says nothing about a material.
  const bool emits = std::ranges::any_of(entry.emissiveFactor, [](double share) { return share > 0; });
  if (emits || (isUnlit(entry) && !std::ranges::all_of(model_.materials, isUnlit)))
    described.transparency = Transparency::glowing;
}

const GltfMeshes::Material& GltfMeshes::material(int index) {
  const auto [known, isNew] = materials_.try_emplace(index, Material{source_.materials.size()});
  if (!isNew) return known->second;
  Source::Material described;
  if (index >= 0) {
    const tinygltf::Material& entry = itemAt(source_.file, model_.materials, index, "a material");
    const std::vector<double>& colour = entry.pbrMetallicRoughness.baseColorFactor;
    described = {entry.name,
                 Vec3{static_cast<float>(colour[0]), static_cast<float>(colour[1]), static_cast<float>(colour[2])},
                 entry.doubleSided};
    readTransparency(entry, described, known->second);
  }
  source_.materials.push_back(std::move(described));
  return known->second;
}

void GltfMeshes::addPrimitive(const tinygltf::Primitive& primitive) {
  const Material& use = material(primitive.material);
  const int positions = attributeOf(primitive, "POSITION");
  const int indices = attributeOf(primitive, kIndicesAttribute);
  const int uvAccessor = attributeOf(primitive, use.uvAttribute);
  const std::size_t corners = buffers_.accessor(indices >= 0 ? indices : positions).count;
  checkLimit(source_.file, triangles_ += std::min(corners / 3, kMaxFileBytes), kMaxTriangles, "triangles");

  Source::Submesh submesh{use.index, source_.pools.size()};
  std::vector<float> uvs;
  if (const Extension draco(primitive.extensions, "KHR_draco_mesh_compression"); draco) {
    std::optional<DracoMesh> mesh =
        decodeDraco(buffers_.view(draco["bufferView"].index()), draco["attributes"]["POSITION"].index(),
                    draco["attributes"][use.uvAttribute].index());
    if (!mesh) refuseDamaged(source_.file, "its Draco-compressed data does not unpack");
    normalise(mesh->positions, buffers_.accessor(positions));
    if (uvAccessor >= 0) normalise(mesh->uvs, buffers_.accessor(uvAccessor));
    source_.pools.push_back(toVertices(mesh->positions));
    submesh.indices = std::move(mesh->indices);
    uvs = std::move(mesh->uvs);
  } else {
    const auto [pool, isNew] = pools_.try_emplace(positions, submesh.pool);
    if (isNew) source_.pools.push_back(toVertices(buffers_.readFloats(positions, 3)));
    submesh.pool = pool->second;
    submesh.indices = indices >= 0 ? buffers_.readIndices(indices) : std::vector<std::uint32_t>(corners);
    if (indices < 0) std::iota(submesh.indices.begin(), submesh.indices.end(), 0U);
    submesh.indices = toTriangleList(std::move(submesh.indices), primitive.mode);
    if (uvAccessor >= 0) uvs = buffers_.readFloats(uvAccessor, 2);
  }

  const std::size_t vertices = source_.pools[submesh.pool].size();
  for (const std::size_t index : submesh.indices) {
    if (index >= vertices) refuseDamaged(source_.file, "a triangle names a vertex that does not exist");
    if (uvs.size() == 2 * vertices)
      submesh.uvs.emplace_back(use.uvTransform * glm::vec3(uvs[2 * index], uvs[2 * index + 1], 1));
  }
  source_.submeshes.push_back(std::move(submesh));
}

const std::vector<std::size_t>& GltfMeshes::submeshesOf(int mesh) {
  const auto [known, isNew] = submeshes_.try_emplace(mesh);
  if (isNew)
    for (const tinygltf::Primitive& primitive : itemAt(source_.file, model_.meshes, mesh, "a mesh").primitives) {
      // The modes below triangles are points and lines, and those above are strips and fans.
      if (primitive.mode < TINYGLTF_MODE_TRIANGLES || !primitive.attributes.contains("POSITION")) continue;
      known->second.push_back(source_.submeshes.size());
      addPrimitive(primitive);
    }
  return known->second;
}

std::size_t GltfMeshes::addHull(std::vector<Vec3> points) {
  source_.submeshes.push_back({material(-1).index, source_.pools.size(), convexHull(points)});
  source_.pools.push_back(std::move(points));
  return source_.submeshes.size() - 1;
}

}  // namespace coverbake::importer
