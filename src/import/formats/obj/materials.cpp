#include "formats/obj/materials.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>

#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {

bool readMaterialLibrary(std::string_view name, Source& source) {
  std::optional<std::string> bytes = source.readSideFile(name);
  if (!bytes) return false;
  std::istringstream text(decodeText(std::move(*bytes)));
  std::map<std::string, int> byName;
  std::vector<tinyobj::material_t> entries;
  std::string warning, error;
  tinyobj::LoadMtl(&byName, &entries, &text, &warning, &error);

  for (const tinyobj::material_t& entry : entries) {
    Source::Material& material = source.materials.emplace_back(Source::Material{std::string(trimmed(entry.name))});
    // tinyobjloader gives black to a material that states no colour.
    if (const Vec3 colour{entry.diffuse[0], entry.diffuse[1], entry.diffuse[2]}; colour != Vec3{})
      material.colour = colour;
    if (entry.dissolve < 1) material.opacity = std::max(entry.dissolve, 0.F);
    if (std::ranges::max(entry.emission) > 0) material.transparency = Transparency::glowing;
    if (entry.alpha_texname.empty()) continue;
    material.map = Source::AlphaMap{.image = source.images.size(), .gain = material.opacity.value_or(1)};
    source.images.push_back({entry.alpha_texname});
  }
  return true;
}

}  // namespace coverbake::importer
