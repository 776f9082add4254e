#include "formats/gltf/materials.hpp"

#include "classify/guess.hpp"

namespace coverbake::importer {
namespace {

using Channel = Source::AlphaMap::Channel;
using Wrap = Source::AlphaMap::Wrap;

constexpr const char* kTextureTransform = "KHR_texture_transform";

Wrap wrapOf(int mode) {
  if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::clamp;
  return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::mirror : Wrap::repeat;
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

GltfMaterials::Reference GltfMaterials::referenceOf(const tinygltf::TextureInfo& info) {
  return {info.index, info.texCoord, {info.extensions, kTextureTransform}};
}

GltfMaterials::Reference GltfMaterials::referenceOf(const Extension& info) {
  return {info["index"].index(), std::max(info["texCoord"].index(), 0), info["extensions"][kTextureTransform]};
}

/// Fills in the image of `map` and how it is laid on. Gives nothing if there is no texture.
std::optional<Source::AlphaMap> GltfMaterials::readMap(const Reference& reference, Source::AlphaMap map, Use& use) {
  if (reference.texture < 0) return std::nullopt;
  const tinygltf::Texture& entry = itemAt(source_.file, model_.textures, reference.texture, "a texture");
  // An extension names a WebP image, which comes before any fallback. Any other is named only for the warning.
  int image = Extension(entry.extensions, "EXT_texture_webp")["source"].index();
  if (image < 0) image = entry.source;
  for (const auto& extension : entry.extensions)
    if (image < 0) image = Extension(entry.extensions, extension.first)["source"].index();
  if (image < 0) return std::nullopt;
  const auto [known, isNew] = images_.try_emplace(image, source_.images.size());
  if (isNew) source_.images.push_back(buffers_.readImage(image));

  const Extension ownSet = reference.transform["texCoord"];
  use.uvAttribute = "TEXCOORD_" + std::to_string(ownSet ? ownSet.index() : reference.uvSet);
  map.image = known->second;
  map.uvTransform = uvTransformOf(reference.transform);
  if (entry.sampler >= 0) {
    const tinygltf::Sampler& sampler = itemAt(source_.file, model_.samplers, entry.sampler, "a sampler");
    map.wrap = {wrapOf(sampler.wrapS), wrapOf(sampler.wrapT)};
  }
  return map;
}

/// Only the share of a surface that is not metal transmits light. Returns whether enough may pass to be seen through.
bool GltfMaterials::readTransmission(const tinygltf::Material& entry, Source::Material& material, Use& use) {
  const Extension transmission(entry.extensions, "KHR_materials_transmission");
  const auto share = static_cast<float>(transmission["transmissionFactor"].number(0));
  const auto metal = static_cast<float>(entry.pbrMetallicRoughness.metallicFactor);
  const Reference metalMap = referenceOf(entry.pbrMetallicRoughness.metallicRoughnessTexture);
  // If both vary, a surface is taken to be no metal wherever it transmits.
  const float most = metalMap.texture >= 0 ? share : share * (1 - metal);
  if (1 - most >= kHidingOpacity) return false;

  material.transparency = Transparency::refracting;
  material.map = readMap(referenceOf(transmission["transmissionTexture"]),
                         {.channel = Channel::red, .base = 1, .gain = -most}, use);
  if (!material.map && metal > 0)
    material.map = readMap(metalMap, {.channel = Channel::blue, .base = 1 - share, .gain = share * metal}, use);
  if (!material.map) material.opacity = std::max(1 - most, 0.F);
  return true;
}

void GltfMaterials::readAlpha(const tinygltf::Material& entry, Source::Material& material, Use& use) {
  const bool isMask = entry.alphaMode == "MASK";
  if (!isMask && entry.alphaMode != "BLEND") return;
  use.usesVertexAlpha = true;

  const tinygltf::TextureInfo& texture = entry.pbrMetallicRoughness.baseColorTexture;
  const Extension older(entry.extensions, "KHR_materials_pbrSpecularGlossiness");
  const auto alpha =
      static_cast<float>(older["diffuseFactor"].item(3).number(entry.pbrMetallicRoughness.baseColorFactor[3]));
  material.map = readMap(texture.index >= 0 ? referenceOf(texture) : referenceOf(older["diffuseTexture"]),
                         {.channel = Channel::alpha, .gain = alpha}, use);
  if (isMask) {
    material.transparency = Transparency::cutOut;
    material.cutoff = entry.alphaCutoff;
    if (alpha < entry.alphaCutoff) material.opacity = 0;
    return;
  }
  if (alpha < 1) material.opacity = std::max(alpha, 0.F);
  // In a level that is unlit throughout, being unlit says nothing about a material.
  const bool emits = std::ranges::any_of(entry.emissiveFactor, [](double share) { return share > 0; });
  if (emits || (isUnlit(entry) && !std::ranges::all_of(model_.materials, isUnlit)))
    material.transparency = Transparency::glowing;
}

const GltfMaterials::Use& GltfMaterials::use(int index) {
  const auto [known, isNew] = uses_.try_emplace(index, Use{source_.materials.size()});
  if (!isNew) return known->second;
  Source::Material material;
  if (index >= 0) {
    const tinygltf::Material& entry = itemAt(source_.file, model_.materials, index, "a material");
    const std::vector<double>& colour = entry.pbrMetallicRoughness.baseColorFactor;
    material = {entry.name,
                Vec3{static_cast<float>(colour[0]), static_cast<float>(colour[1]), static_cast<float>(colour[2])},
                entry.doubleSided};
    if (!readTransmission(entry, material, known->second)) readAlpha(entry, material, known->second);
  }
  source_.materials.push_back(std::move(material));
  return known->second;
}

}  // namespace coverbake::importer
