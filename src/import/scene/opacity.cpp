#include "scene/opacity.hpp"

#include <fmt/core.h>

#include <glm/common.hpp>

#include "classify/guess.hpp"
#include "formats/image.hpp"
#include "mesh/sampling.hpp"
#include "text/file.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

using Channel = Source::AlphaMap::Channel;
using Texels = Plane<std::uint8_t>;

constexpr double kSamplesPerPart = 2048;
constexpr std::size_t kLeastSamplesPerTriangle = 12;
constexpr float kClearTexel = 0.1F;  // A texel below this opacity is a hole, and one above the next is solid.
constexpr float kSolidTexel = 0.9F;
constexpr double kCutOutShare = 0.7;      // A texture with this share of holes and solid texels is a cut-out.
constexpr double kLeastSolidShare = 0.2;  // Fewer wholly solid triangles than this are chance, such as a leaf's stem.

/// Square units of surface, and how much of that stops light, and how much is either a hole or solid.
struct Coverage {
  double area = 0, stopped = 0, crisp = 0;

  float opacity() const { return area > 0 ? static_cast<float>(stopped / area) : 1; }
  void add(const Coverage& other) { *this = {area + other.area, stopped + other.stopped, crisp + other.crisp}; }
};

float opacityAt(const Texels& texels, const Source::AlphaMap& map, glm::vec2 uv) {
  const auto texel = [&](float coordinate, std::size_t size) {
    const float within = map.repeats ? coordinate - std::floor(coordinate) : std::min(coordinate, 1.F);
    return within > 0 ? std::min(static_cast<std::size_t>(within * static_cast<float>(size)), size - 1) : 0;
  };
  const float value = texels.samples[texel(uv.y, texels.rows) * texels.columns + texel(uv.x, texels.columns)];
  const float opacity = map.base + map.gain * value / std::numeric_limits<std::uint8_t>::max();
  return map.cutoff ? static_cast<float>(opacity >= *map.cutoff) : std::clamp(opacity, 0.F, 1.F);
}

/// The coverage of each triangle. Without texture coordinates, each one shows the whole image.
std::vector<Coverage> measureTriangles(const Source& source, const Source::Submesh& submesh, const Texels& texels) {
  const std::vector<Vec3>& pool = source.pools[submesh.pool];
  const Source::AlphaMap& map = *source.materials[submesh.material].map;  // NOLINT(bugprone-unchecked-optional-access)
  std::vector<Coverage> triangles;
  double total = 0;
  for (std::size_t i = 0; i < submesh.indices.size(); i += 3) {
    const Vec3 a = pool[submesh.indices[i]];
    total +=
        triangles
            .emplace_back(Coverage{length(cross(pool[submesh.indices[i + 1]] - a, pool[submesh.indices[i + 2]] - a))})
            .area;
  }
  if (!std::isnormal(total)) return triangles;

  const bool hasUvs = submesh.uvs.size() == submesh.indices.size();
  std::size_t sample = 0;
  for (std::size_t t = 0; t < triangles.size(); ++t) {
    Coverage& triangle = triangles[t];
    const auto count =
        std::max(static_cast<std::size_t>(kSamplesPerPart * triangle.area / total), kLeastSamplesPerTriangle);
    const double weight = triangle.area / static_cast<double>(count);
    for (const std::size_t end = sample + count; sample < end; ++sample) {
      const glm::vec2 uv =
          hasUvs ? spreadOverTriangle(sample, submesh.uvs[3 * t], submesh.uvs[3 * t + 1], submesh.uvs[3 * t + 2])
                 : glm::vec2(spreadOverSquare(sample)[0], spreadOverSquare(sample)[1]);
      const float opacity = opacityAt(texels, map, uv);
      triangle.stopped += weight * opacity;
      if (opacity < kClearTexel || opacity > kSolidTexel) triangle.crisp += weight;
    }
  }
  return triangles;
}

/// Gives the submesh a copy of its material, with this coverage.
void setCoverage(Source& source, std::size_t submesh, const Coverage& coverage) {
  Source::Material material = source.materials[source.submeshes[submesh].material];
  material.opacity = coverage.opacity();
  if (material.transparency != Transparency::refracting && coverage.crisp > kCutOutShare * coverage.area)
    material.transparency = Transparency::cutOut;
  source.submeshes[submesh].material = source.materials.size();
  source.materials.push_back(std::move(material));
}

/// Returns the new submesh, if the solid triangles were split off.
std::optional<std::size_t> measurePart(Source& source, std::size_t submesh, const Texels& texels) {
  constexpr float kWhollySolid = 0.99F;
  const std::vector<Coverage> triangles = measureTriangles(source, source.submeshes[submesh], texels);
  Coverage solid, rest;
  for (const Coverage& triangle : triangles) (triangle.opacity() > kWhollySolid ? solid : rest).add(triangle);
  if (rest.opacity() >= kHidingOpacity || solid.area < kLeastSolidShare * (solid.area + rest.area)) {
    rest.add(solid);
    setCoverage(source, submesh, rest);
    return std::nullopt;
  }

  const std::vector<std::uint32_t> indices = std::exchange(source.submeshes[submesh].indices, {});
  source.submeshes[submesh].uvs.clear();
  source.submeshes.push_back(source.submeshes[submesh]);
  const std::size_t solidPart = source.submeshes.size() - 1;
  for (std::size_t i = 0; i < indices.size(); ++i)
    source.submeshes[triangles[i / 3].opacity() > kWhollySolid ? solidPart : submesh].indices.push_back(indices[i]);
  setCoverage(source, submesh, rest);
  setCoverage(source, solidPart, solid);
  return solidPart;
}

/// One channel of one image, and the submeshes that it decides.
struct Mask {
  std::size_t image = 0;
  Channel channel = Channel::alpha;
  std::vector<std::size_t> submeshes;
  std::string bytes;
  std::optional<Texels> texels;
};

std::vector<Mask> findMasks(const Source& source) {
  std::map<std::pair<std::size_t, Channel>, std::vector<std::size_t>> partsByImage;
  for (std::size_t submesh = 0; submesh < source.submeshes.size(); ++submesh)
    if (const auto& map = source.materials[source.submeshes[submesh].material].map)
      partsByImage[{map->image, map->channel}].push_back(submesh);
  std::vector<Mask> masks;
  masks.reserve(partsByImage.size());
  for (const auto& [key, submeshes] : partsByImage) masks.push_back({key.first, key.second, submeshes});
  return masks;
}

void warnOfUnread(Source& source, const Mask& mask) {
  const std::string_view problem = mask.bytes.empty()         ? "is missing"
                                   : isLfsPointer(mask.bytes) ? "is a Git LFS pointer"
                                                              : "is no PNG, JPEG, TGA, BMP or PSD image";
  const std::string name = toUtf8(fromUtf8(source.images[mask.image].name).filename());
  for (const std::size_t submesh : mask.submeshes) {
    Source::Material& material = source.materials[source.submeshes[submesh].material];
    material.warning = std::make_shared<Diagnostic>(
        Diagnostic{"missing-texture",
                   fmt::format("{} has the material {}, whose holes are in the texture {}, which {}",
                               toUtf8(source.file), excerpt(material.name), excerpt(name), problem),
                   "put that image beside the level; without it, the material may be taken for opaque"});
  }
}

/// Some exporters write an opacity of 0 for every material, and mean that none is see-through.
void forgetIfAllInvisible(Source& source) {
  const auto isInvisible = [&](const Source::Submesh& submesh) {
    return source.materials[submesh.material].opacity == 0.F;
  };
  if (std::ranges::all_of(source.submeshes, isInvisible))
    for (Source::Material& material : source.materials) material.opacity.reset();
}

}  // namespace

void measureOpacity(Source& source, const baker::Workers& workers) {
  forgetIfAllInvisible(source);
  std::vector<Mask> masks = findMasks(source);
  std::map<std::size_t, std::size_t> splitOff;
  // Decoding takes the time. Only one image for each thread is in memory at once.
  for (std::span<Mask> rest = masks; !rest.empty();) {
    const std::span<Mask> batch = rest.first(std::min(rest.size(), static_cast<std::size_t>(workers.threads())));
    rest = rest.subspan(batch.size());
    for (Mask& mask : batch) {
      const Source::Image& image = source.images[mask.image];
      mask.bytes = image.bytes.empty() ? source.readSideFile(image.name).value_or("") : image.bytes;
    }
    workers.forEach(batch.size(),
                    [&](std::size_t i) { batch[i].texels = decodeChannel(batch[i].bytes, batch[i].channel); });
    for (Mask& each : batch) {
      const Mask mask = std::move(each);
      if (!mask.texels) {
        warnOfUnread(source, mask);
        continue;
      }
      for (const std::size_t submesh : mask.submeshes)
        if (const std::optional<std::size_t> solid = measurePart(source, submesh, *mask.texels))
          splitOff[submesh] = *solid;
    }
  }
  for (Source::Node& node : source.nodes)
    for (std::size_t i = 0, count = node.submeshes.size(); i < count; ++i)
      if (const auto solid = splitOff.find(node.submeshes[i]); solid != splitOff.end())
        node.submeshes.push_back(solid->second);
}

}  // namespace coverbake::importer
