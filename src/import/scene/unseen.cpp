// What a level file holds that a player never sees.
#include <unordered_map>

#include "coverbake/point.hpp"
#include "mesh/instance.hpp"
#include "scene/conventions.hpp"
#include "scene/steps.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

/// Our export names each wedge "cover_<id>". An editor that merges or renames them still keeps their material.
bool isOwnPreview(const PlacedObject& object) {
  constexpr std::string_view kPrefix = "cover_";
  constexpr std::size_t kIdDigits = 16;
  constexpr std::size_t kWedgeTriangles = 8;
  constexpr float kWidestWedge = 0.75F;  // Metres.
  const std::string_view name = withoutNamespace(object.name);
  if (name.starts_with(kPrefix) && parsePointId(name.substr(kPrefix.size(), kIdDigits))) return true;
  return std::ranges::all_of(object.meshes, [](const Mesh& mesh) {
    const std::string_view material = withoutCopyNumber(withoutNamespace(mesh.material));
    if ((material != "cover_low" && material != "cover_high" && material != "cover_prone") ||
        countTriangles(mesh) % kWedgeTriangles != 0)
      return false;
    for (std::size_t i = 0; i < countTriangles(mesh); ++i)
      if (const auto [a, b, c] = cornersOf(mesh, i); length(flat(b - a)) + length(flat(c - a)) > 2 * kWidestWedge)
        return false;
    return true;
  });
}

/// For each object, whether its name makes it a coarser level of detail than another one in the same place.
std::vector<bool> findCoarseByName(std::span<const PlacedObject> objects) {
  struct Version {
    std::size_t object;
    int level;
    Bounds bounds;
  };
  std::unordered_map<std::string, std::vector<Version>> byStem;
  for (std::size_t i = 0; i < objects.size(); ++i)
    for (const std::string_view name : objects[i].names())
      if (const std::optional<LodName> lod = asLod(name); lod && !asCollider(name))
        byStem[lod->stem].push_back({i, lod->level, objects[i].looseBounds()});
  // The finest level often has no number.
  for (std::size_t i = 0; i < objects.size() && !byStem.empty(); ++i)
    if (const auto known = byStem.find(lowered(withoutCopyNumber(objects[i].name)));
        known != byStem.end() && !objects[i].meshes.empty())
      known->second.push_back({i, 0, objects[i].looseBounds()});

  std::vector<bool> isCoarse(objects.size());
  for (auto& [stem, versions] : byStem) {
    std::ranges::stable_sort(versions, {}, &Version::level);
    for (const Version& version : versions) {
      const auto finerEnd = std::ranges::lower_bound(versions, version.level, {}, &Version::level);
      isCoarse[version.object] = std::any_of(versions.begin(), finerEnd, [&](const Version& finer) {
        constexpr float kSlack = 0.1F;  // Metres, by which a flat sheet may miss its other versions.
        const bool eitherIsGroup = finer.bounds.empty() || version.bounds.empty();
        return eitherIsGroup ? objects[finer.object].parent == objects[version.object].parent
                             : finer.bounds.grown(kSlack).overlaps(version.bounds);
      });
    }
  }
  return isCoarse;
}

}  // namespace

void removeUnimported(Scene& scene, std::vector<std::string>& notes) {
  std::vector<bool> skipped(scene.objects.size());
  std::vector<std::string> unimported, previews;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    PlacedObject& object = scene.objects[i];
    const std::vector<std::string_view> names = object.names();
    skipped[i] = std::ranges::any_of(names, isNotImported) || (object.parent && skipped[*object.parent]);
    if (skipped[i] || std::ranges::any_of(names, isNotSolid)) {
      if (!object.meshes.empty()) unimported.push_back(object.name);
      object = {.parent = object.parent, .file = object.file, .transform = object.transform};
    } else if (!object.meshes.empty() && isOwnPreview(object)) {
      previews.push_back(object.name);
      object.meshes.clear();
    }
  }
  note(notes, "ignored as -noimp, -navmesh or -occonly", std::move(unimported));
  note(notes, "ignored as coverbake's own exported points", std::move(previews));
}

void markUnseen(Scene& scene) {
  std::vector<bool> isCoarse = findCoarseByName(scene.objects);
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    PlacedObject& object = scene.objects[i];
    // The finest level may itself be the parent of the others, but what hangs on a coarse level goes with it.
    isCoarse[i] =
        isCoarse[i] || object.kind == Source::Node::Kind::coarseLod || (object.parent && isCoarse[*object.parent]);
    for (Mesh& mesh : object.meshes)
      mesh.role = isCoarse[i] ? Role::coarseLod : object.hidden ? Role::hidden : Role::object;
  }
}

}  // namespace coverbake::importer
