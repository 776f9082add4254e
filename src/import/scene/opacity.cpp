#include "scene/opacity.hpp"

#include <fmt/core.h>

#include <glm/geometric.hpp>
#include <numeric>

#include "scene/alpha_cut.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

using Channel = Source::AlphaMap::Channel;

constexpr double kCutOutShare = 0.7;  // A surface with this share of holes and solid texels is a cut-out.

/// One channel of one image, and the submeshes that it decides. Those that have only vertex alpha have no image.
struct Mask {
  std::optional<std::size_t> image;
  Channel channel = Channel::alpha;
  std::vector<std::size_t> submeshes;
  std::filesystem::path file;
  std::optional<std::string> bytes;
  std::optional<Plane<std::uint8_t>> texels;
  std::string fault;  ///< It says why an image has no texels.
};

std::vector<SubmeshUse> findUses(const Source& source, double unit) {
  const auto sizeOf = [](const glm::mat3& m) { return glm::length(m[0]) + glm::length(m[1]) + glm::length(m[2]); };
  std::vector<SubmeshUse> uses(source.submeshes.size());
  for (const Source::Node& node : source.nodes)
    for (const std::size_t submesh : node.submeshes) {
      const glm::mat3 toMetres(glm::dmat3(node.transform) * unit);
      if (sizeOf(toMetres) > sizeOf(uses[submesh].toMetres)) uses[submesh].toMetres = toMetres;
      ++uses[submesh].copies;
    }
  return uses;
}

std::vector<Mask> findMasks(const Source& source) {
  std::map<std::pair<std::optional<std::size_t>, Channel>, std::vector<std::size_t>> submeshesByImage;
  for (std::size_t i = 0; i < source.submeshes.size(); ++i) {
    if (const auto& map = source.materials[source.submeshes[i].material].map)
      submeshesByImage[{map->image, map->channel}].push_back(i);
    else if (!source.submeshes[i].alphas.empty())
      submeshesByImage[{}].push_back(i);
  }
  std::vector<Mask> masks;
  masks.reserve(submeshesByImage.size());
  for (const auto& [key, submeshes] : submeshesByImage) masks.push_back({key.first, key.second, submeshes});
  return masks;
}

void load(Source& source, Mask& mask) {
  if (!mask.image) return;
  const Source::Image& image = source.images[*mask.image];
  mask.file = fromUtf8(fmt::format("{}, a texture of {},", excerpt(image.name), toUtf8(source.file)));
  mask.bytes = image.bytes.empty() ? source.readSideFile(image.name) : image.bytes;
  if (!mask.bytes) mask.fault = "is missing";
}

void decode(Mask& mask) {
  try {
    if (mask.bytes) mask.texels = decodeChannel(mask.file, *mask.bytes, mask.channel);
  } catch (const UnreadableImage& fault) {
    mask.fault = fault.why;
  }
}

/// False cover is the worse mistake, so a material whose holes are unknown hides nobody.
void markUnread(Source& source, const Source::Image& image, const Mask& mask) {
  const std::string name = toUtf8(fromUtf8(validUtf8(image.name)).filename());
  for (const std::size_t submesh : mask.submeshes) {
    Source::Material& material = source.materials[source.submeshes[submesh].material];
    material.transparency = Transparency::unread;
    material.warning = std::make_shared<Diagnostic>(Diagnostic{
        "missing-texture",
        fmt::format("{} has the material {}, whose holes are in the texture {}, which {}; so it gives no cover",
                    toUtf8(source.file), excerpt(material.name), excerpt(name), mask.fault),
        R"(put a whole PNG of that name beside the level; or, if it is opaque, give the material a "surface" by a rule)"});
  }
}

/// Gives the submesh a copy of its material, with this coverage.
void setCoverage(Source& source, Source::Submesh& submesh, const Coverage& coverage) {
  Source::Material material = source.materials[submesh.material];
  material.opacity = coverage.opacity();
  if (material.transparency != Transparency::refracting && coverage.crisp > kCutOutShare * coverage.area)
    material.transparency = Transparency::cutOut;
  submesh.material = source.materials.size();
  source.materials.push_back(std::move(material));
}

/// Returns the new submesh, if the regions that hide were split off.
std::optional<std::size_t> applyCut(Source& source, std::size_t index, AlphaCut cut) {
  Source::Submesh& rest = source.submeshes[index];
  Source::Submesh solid{.material = rest.material, .pool = source.pools.size(), .groups = rest.groups};
  setCoverage(source, rest, cut.rest);
  if (cut.solidCorners.empty()) return std::nullopt;

  rest = {.material = rest.material, .pool = rest.pool, .indices = std::move(cut.restIndices), .groups = rest.groups};
  solid.indices.resize(cut.solidCorners.size());
  std::iota(solid.indices.begin(), solid.indices.end(), 0U);
  source.pools.push_back(std::move(cut.solidCorners));
  setCoverage(source, solid, cut.solid);
  source.submeshes.push_back(std::move(solid));
  return source.submeshes.size() - 1;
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

void measureOpacity(Source& source, double unit, const baker::Workers& workers) {
  forgetIfAllInvisible(source);
  std::vector<Mask> masks = findMasks(source);
  if (masks.empty()) return;
  const std::vector<SubmeshUse> uses = findUses(source, unit);
  std::map<std::size_t, std::size_t> splitOff;
  // Only one image for each thread is in memory at once.
  for (std::span<Mask> rest = masks; !rest.empty();) {
    const std::span<Mask> batch = rest.first(std::min(rest.size(), static_cast<std::size_t>(workers.threads())));
    rest = rest.subspan(batch.size());
    for (Mask& mask : batch) load(source, mask);
    workers.forEach(batch.size(), [&](std::size_t i) { decode(batch[i]); });
    for (Mask& each : batch) {
      const Mask mask = std::move(each);
      if (mask.image && !mask.texels) {
        markUnread(source, source.images[*mask.image], mask);
        continue;
      }
      std::vector<AlphaCut> cuts(mask.submeshes.size());
      workers.forEach(cuts.size(), [&](std::size_t i) {
        const std::size_t submesh = mask.submeshes[i];
        cuts[i] = cutByAlpha(source, source.submeshes[submesh], mask.texels ? &*mask.texels : nullptr, uses[submesh]);
      });
      for (std::size_t i = 0; i < cuts.size(); ++i)
        if (const auto solid = applyCut(source, mask.submeshes[i], std::move(cuts[i])))
          splitOff[mask.submeshes[i]] = *solid;
    }
  }
  for (Source::Node& node : source.nodes)
    for (std::size_t i = 0, count = node.submeshes.size(); i < count; ++i)
      if (const auto solid = splitOff.find(node.submeshes[i]); solid != splitOff.end())
        node.submeshes.push_back(solid->second);
}

}  // namespace coverbake::importer
