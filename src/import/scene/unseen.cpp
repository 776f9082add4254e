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

/// One level of detail of something.
struct Version {
  std::size_t object = 0;
  std::string digits;  ///< They are empty for a finest level that has no number.
  Bounds bounds;
  std::size_t triangles = 0;
};

/// Each object as a version without digits. One that has no mesh stands for all that is under it.
std::vector<Version> measureVersions(std::span<const PlacedObject> objects) {
  std::vector<Version> versions(objects.size());
  for (std::size_t i = objects.size(); i-- > 0;) {
    Version& version = versions[i];
    if (!objects[i].meshes.empty()) version = {.bounds = objects[i].looseBounds()};
    for (const Mesh& mesh : objects[i].meshes) version.triangles += countTriangles(mesh);
    version.object = i;
    if (const std::optional<std::size_t> parent = objects[i].parent) {
      addBounds(versions[*parent].bounds, version.bounds);
      versions[*parent].triangles += version.triangles;
    }
  }
  return versions;
}

/// Whether most of `inner` is within `outer` along each axis. A module that only touches its neighbour is not.
bool liesWithin(const Bounds& inner, const Bounds& outer) {
  constexpr float kMostOf = 0.6F;
  constexpr float kSlackShare = 0.02F;  // A flat sheet may miss its other versions by this share of their size.
  const Bounds reach = outer.grown(kSlackShare * distance(outer.min, outer.max));
  return std::ranges::all_of(std::array{&Vec3::x, &Vec3::y, &Vec3::z}, [&](auto axis) {
    const float shared = std::min(reach.max.*axis, inner.max.*axis) - std::max(reach.min.*axis, inner.min.*axis);
    return shared >= kMostOf * (inner.max.*axis - inner.min.*axis);
  });
}

/// `finer` has the lesser digits.
bool standsFor(const Version& finer, const Version& coarse) {
  if (finer.bounds.empty() || !(liesWithin(coarse.bounds, finer.bounds) || liesWithin(finer.bounds, coarse.bounds)))
    return false;
  // "LOD02" may be the third level, or a copy of the first. Only a level has fewer triangles.
  const char finerLevel = finer.digits.empty() ? '0' : finer.digits[0];
  return finerLevel != coarse.digits[0] || coarse.triangles < finer.triangles;
}

/// For each object, whether its name makes it a coarser level of detail than another one in the same place.
std::vector<bool> findCoarseByName(std::span<const PlacedObject> objects) {
  std::vector<std::pair<std::size_t, LodName>> numbered;
  for (std::size_t i = 0; i < objects.size(); ++i)
    for (const std::string_view name : objects[i].names())
      if (std::optional<LodName> lod = asLod(name);
          lod && !asCollider(name) && objects[i].kind == Source::Node::Kind::plain)
        numbered.emplace_back(i, std::move(*lod));
  std::vector<bool> isCoarse(objects.size());
  if (numbered.empty()) return isCoarse;

  const std::vector<Version> measured = measureVersions(objects);
  std::unordered_map<std::string, std::vector<Version>> byStem;
  for (const auto& [object, lod] : numbered) byStem[lod.stem].emplace_back(measured[object]).digits = lod.digits;
  // The finest level often has no number, but its copy has one.
  for (std::size_t i = 0; i < objects.size(); ++i) {
    auto known = byStem.find(lowered(withoutCopyNumber(objects[i].name)));
    if (known == byStem.end()) known = byStem.find(lowered(withoutAnyNumber(objects[i].name)));
    if (known != byStem.end() && !objects[i].meshes.empty() && objects[i].kind == Source::Node::Kind::plain)
      known->second.push_back(measured[i]);
  }

  for (auto& [stem, versions] : byStem) {
    std::ranges::stable_sort(versions, {}, &Version::digits);
    for (const Version& version : versions) {
      const auto finerEnd = std::ranges::lower_bound(versions, version.digits, {}, &Version::digits);
      const auto isItsFiner = [&](const Version& finer) { return standsFor(finer, version); };
      if (version.digits != "0" && std::any_of(versions.begin(), finerEnd, isItsFiner)) isCoarse[version.object] = true;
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
    if (object.properties.contains("collides")) continue;  // An editor has it in its scene, whatever its name.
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
