#include "formats/obj/materials.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <sstream>

#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

/// Rewrites the two forms that the format allows and tinyobjloader misreads. A halo's factor is its opacity as seen
/// from straight ahead. A texture's offset, scale and turbulence may each leave out their last numbers.
std::string withPlainOptions(std::string_view text) {
  std::string plain;
  for (const std::string& line : split(text, "\r\n")) {
    std::vector<std::string> words = split(line, " \t");
    if (words.size() < 2 || (words[0] != "d" && words[0] != "map_d") || !words[1].starts_with('-')) {
      plain += line + '\n';
      continue;
    }
    std::erase(words, "-halo");
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string option = words[i];
      if (option != "-o" && option != "-s" && option != "-t") continue;
      for (std::size_t at = i + 1; at <= i + 3; ++at)
        if (at == words.size() || !parseNumber(words[at]))
          words.emplace(words.begin() + static_cast<std::ptrdiff_t>(at), option == "-s" ? "1" : "0");
    }
    plain += fmt::format("{}\n", fmt::join(words, " "));
  }
  return plain;
}

Source::AlphaMap mapOf(const tinyobj::texture_option_t& options, float dissolve, std::size_t image) {
  using Channel = Source::AlphaMap::Channel;
  Source::AlphaMap map{.image = image, .base = dissolve * options.brightness, .gain = dissolve * options.contrast};
  if (options.imfchan == 'r' || options.imfchan == 'l') map.channel = Channel::red;
  if (options.imfchan == 'g') map.channel = Channel::green;
  if (options.imfchan == 'b') map.channel = Channel::blue;
  if (options.clamp) map.wrap.fill(Source::AlphaMap::Wrap::clamp);
  map.setTransformFromBottomLeft(
      {options.scale[0], 0, 0, 0, options.scale[1], 0, options.origin_offset[0], options.origin_offset[1], 1});
  return map;
}

}  // namespace

bool readMaterialLibrary(std::string_view name, Source& source) {
  std::optional<std::string> bytes = source.readSideFile(name);
  if (!bytes) return false;
  std::istringstream text(withPlainOptions(decodeText(std::move(*bytes))));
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
    material.map = mapOf(entry.alpha_texopt, material.opacity.value_or(1), source.images.size());
    source.images.push_back({entry.alpha_texname});
  }
  return true;
}

}  // namespace coverbake::importer
