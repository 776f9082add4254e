#include "formats/fbx/materials.hpp"

#include <glm/trigonometric.hpp>

#include "formats/base64.hpp"

namespace coverbake::importer {
namespace {

using Channel = Source::AlphaMap::Channel;

/// One way in which a physical material of 3ds Max or Maya lets light through. Their exporters leave FBX's own
/// transparency at its default. Any of these names may be empty.
struct PhysicalTransparency {
  std::string_view value;      ///< The property that holds a number.
  std::string_view map;        ///< The property that a texture is connected to, which then replaces the number.
  std::string_view mapSwitch;  ///< It turns the texture off, if it is 0.
  std::string_view
      metalness;  ///< It is named for a transmission, since a metal has none. Otherwise this is an opacity.
  std::string_view ownSwitch;  ///< It turns all of this off.
};

constexpr PhysicalTransparency kPhysicalTransparencies[] = {
    {{}, "3dsMax|Parameters|cutout_map", "3dsMax|Parameters|cutout_map_on"},
    {"3dsMax|Parameters|transparency", "3dsMax|Parameters|transparency_map", "3dsMax|Parameters|transparency_map_on",
     "3dsMax|Parameters|metalness"},
    {"3dsMax|Parameters|geometry_opacity", "3dsMax|Parameters|geometry_opacity_map",
     "3dsMax|Parameters|geometry_opacity_map_on"},
    {"3dsMax|Parameters|transmission_weight", "3dsMax|Parameters|transmission_weight_map",
     "3dsMax|Parameters|transmission_weight_map_on", "3dsMax|Parameters|base_metalness"},
    {{}, "3dsMax|main|opacity_map"},
    {{}, "3dsMax|main|AlphaMap"},
    {"3dsMax|extension|transmission",
     "3dsMax|extension|transmissionMap",
     {},
     "3dsMax|main|metalness",
     "3dsMax|extension|enableTransmission"},
    {"Maya|opacity", "Maya|opacity"},
    {"Maya|transmission", "Maya|transmission", {}, "Maya|metalness"},
    {"Maya|geometryOpacity", "Maya|geometryOpacity"},
    {"Maya|transmissionWeight", "Maya|transmissionWeight", {}, "Maya|baseMetalness"},
};

/// Blender and the FBX SDK both write `Opacity`. The factor means nothing alone: Unreal writes 1 for opaque materials.
std::optional<float> opacityOf(const FbxProperties& material) {
  const glm::dvec3 colour = material.vector("TransparentColor").value_or(glm::dvec3(0));
  const double transparency = material.number("TransparencyFactor", 0) * (colour.x + colour.y + colour.z) / 3;
  const double opacity = material.own().number("Opacity", 1 - transparency);
  return opacity < 1 ? std::optional(static_cast<float>(std::max(opacity, 0.0))) : std::nullopt;
}

/// The texture on a property, or the first of its layers, or null.
const FbxObject* textureOn(const FbxObject& material, std::string_view property) {
  std::vector<const FbxObject*> textures = material.inputsOf("Texture", property);
  if (const auto layered = material.inputsOf("LayeredTexture", property); textures.empty() && !layered.empty())
    textures = layered[0]->inputsOf("Texture");
  return textures.empty() ? nullptr : textures[0];
}

glm::mat3 uvTransformOf(const FbxProperties& texture) {
  const glm::vec3 offset = texture.vector("Translation").value_or(glm::dvec3(0));
  const glm::vec3 scale = texture.vector("Scaling").value_or(glm::dvec3(1));
  const auto angle = static_cast<float>(glm::radians(texture.vector("Rotation").value_or(glm::dvec3(0)).z));
  return {glm::vec3(std::cos(angle), std::sin(angle), 0) * scale.x,
          glm::vec3(-std::sin(angle), std::cos(angle), 0) * scale.y, glm::vec3(offset.x, offset.y, 1)};
}

}  // namespace

/// The FBX SDK embeds an image only once, however many textures show it.
std::string FbxMaterials::embeddedImage(const FbxObject& texture, std::string_view name) const {
  std::vector<const FbxRecord*> videos;
  for (const FbxObject* video : texture.inputsOf("Video")) videos.push_back(video->record);
  for (const FbxRecord& other : document_["Objects"].children)
    if (other.name == "Video" && other["RelativeFilename"].value().bytes == name) videos.push_back(&other);
  std::string bytes;
  for (auto video = videos.begin(); video != videos.end() && bytes.empty(); ++video)
    for (const FbxValue& chunk : (**video)["Content"].values)
      bytes += isText_ ? decodeBase64(chunk.bytes) : std::string(chunk.bytes);
  return bytes;
}

Source::AlphaMap FbxMaterials::mapOf(const FbxObject& texture, Use& use) {
  const auto [image, isNew] = images_.try_emplace(&texture, source_.images.size());
  if (isNew) {
    const std::string_view relative = (*texture.record)["RelativeFilename"].value().bytes;
    const std::string_view name = relative.empty() ? (*texture.record)["FileName"].value().bytes : relative;
    source_.images.push_back({std::string(name), embeddedImage(texture, name)});
  }
  use.uvSet = texture.properties.text("UVSet");
  const auto wrapOf = [&](std::string_view property) {
    return texture.properties.number(property, 0) == 0 ? Source::AlphaMap::Wrap::repeat : Source::AlphaMap::Wrap::clamp;
  };
  Source::AlphaMap map{.image = image->second, .wrap = {wrapOf("WrapModeU"), wrapOf("WrapModeV")}};
  map.setTransformFromBottomLeft(uvTransformOf(texture.properties));
  return map;
}

/// Takes the first texture that there is, or else the lowest opacity. Returns whether there was either.
bool FbxMaterials::readPhysicalTransparency(const FbxObject& entry, Source::Material& material, Use& use) {
  const auto number = [&](std::string_view name, float otherwise) {
    return name.empty() ? otherwise : static_cast<float>(entry.properties.number(name, otherwise));
  };
  for (const PhysicalTransparency& way : kPhysicalTransparencies) {
    const bool transmits = !way.metalness.empty();
    const float nonMetal = 1 - number(way.metalness, 0);
    if (number(way.ownSwitch, 1) == 0 || !(nonMetal > 0)) continue;
    const FbxObject* texture = number(way.mapSwitch, 1) != 0 ? textureOn(entry, way.map) : nullptr;
    const float opacity = transmits ? 1 - nonMetal * number(way.value, 0) : number(way.value, 1);
    if (texture == nullptr && !(opacity < material.opacity.value_or(1))) continue;
    material.transparency = transmits ? Transparency::refracting : Transparency::blended;
    if (texture == nullptr) {
      material.opacity = std::max(opacity, 0.F);
      continue;
    }
    Source::AlphaMap map = mapOf(*texture, use);
    if (transmits) map = {map.image, Channel::red, 1, -nonMetal, map.wrap, map.uvTransform};
    material.map = map;
    return true;
  }
  // Maya's Stingray material keeps its opacity in the alpha of its colour.
  if (const FbxObject* colour = textureOn(entry, "Maya|TEX_color_map");
      colour != nullptr && number("Maya|use_opacity_map", 0) != 0) {
    material.map = mapOf(*colour, use);
    material.map->channel = Channel::alpha;
  }
  return material.map || material.opacity;
}

const FbxMaterials::Use& FbxMaterials::use(const FbxObject* entry) {
  const auto [known, isNew] = uses_.try_emplace(entry, Use{source_.materials.size()});
  if (!isNew) return known->second;
  Source::Material& added = source_.materials.emplace_back(Source::Material{std::string(kDefaultMaterial)});
  if (entry == nullptr) return known->second;

  added.name = entry->name();
  if (const std::optional<glm::vec3> colour = entry->properties.vector("DiffuseColor"))
    added.colour = {colour->x, colour->y, colour->z};
  if (readPhysicalTransparency(*entry, added, known->second)) return known->second;

  for (const std::string_view property : {"TransparentColor", "TransparencyFactor"})
    if (const FbxObject* texture = textureOn(*entry, property)) added.map = mapOf(*texture, known->second);
  // A texture replaces the property's own value, which exporters then leave at anything.
  if (!added.map) added.opacity = opacityOf(entry->properties);
  const glm::dvec3 glow = entry->properties.vector("EmissiveColor").value_or(glm::dvec3(0));
  if (glow * entry->properties.number("EmissiveFactor", 1) != glm::dvec3(0)) added.transparency = Transparency::glowing;
  return known->second;
}

}  // namespace coverbake::importer
