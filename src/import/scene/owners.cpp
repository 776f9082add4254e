#include "scene/owners.hpp"

#include <glm/matrix.hpp>

#include "scene/placement.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

constexpr float kMostOf = 0.6F;
constexpr float kFitSlack = 0.25F;  // Metres by which a collider may miss what it stands for.

/// Godot puts a mesh and its shapes under one body, or the body under the mesh. A shape is a child of its node.
constexpr int kGenerationsToOwner = 3;

/// Metres by which two boxes differ.
float misfit(const Bounds& a, const Bounds& b) { return distance(a.min, b.min) + distance(a.max, b.max); }

std::vector<Mesh> movedBy(std::vector<Mesh> meshes, const glm::dmat4& move) {
  for (Mesh& mesh : meshes) mesh.instance = makeInstance(mesh.instance->geometry, move * transformOf(*mesh.instance));
  return meshes;
}

}  // namespace

bool coversMostOf(const Bounds& cover, const Bounds& covered) {
  const Bounds reach = cover.grown(kFitSlack);
  return std::ranges::all_of(std::array{&Vec3::x, &Vec3::y, &Vec3::z}, [&](auto axis) {
    const float shared = std::min(reach.max.*axis, covered.max.*axis) - std::max(reach.min.*axis, covered.min.*axis);
    return shared >= kMostOf * (covered.max.*axis - covered.min.*axis);
  });
}

Owners::Owners(Scene& scene, std::vector<bool> isVisible)
    : scene_(scene), isVisible_(std::move(isVisible)), isOwner_(isVisible_.size()) {
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const PlacedObject& object = scene.objects[i];
    bounds_.push_back(object.looseBounds());
    if (!isVisible_[i]) continue;
    if (object.parent) byParent_[*object.parent].push_back(i);
    for (const std::string_view name : object.names()) {
      byName_[lowered(name)].push_back(i);
      if (withoutAnyNumber(name) != name) byUnnumberedName_[lowered(withoutAnyNumber(name))].push_back(i);
      if (withoutNamespace(name) != name) byName_[lowered(withoutNamespace(name))].push_back(i);
    }
  }
}

std::optional<std::size_t> Owners::ofNamed(std::size_t collider, const ColliderName& name) {
  PlacedObject& object = scene_.objects[collider];
  const bool isUnreal = name.style == ColliderName::Style::unreal;
  if (!isUnreal && object.parent && isVisible_[*object.parent]) return object.parent;
  const auto named = std::ranges::find_if(name.owners, [&](const std::string& each) { return byName_.contains(each); });
  if (named == name.owners.end()) return std::nullopt;

  // Of several objects with that name, the one that it fits best is the owner. "Wall-colonly2" may belong to "Wall2".
  std::vector<std::size_t> candidates = byName_[*named];
  if (!isUnreal && withoutAnyNumber(object.name) != object.name)
    std::ranges::copy(byUnnumberedName_[*named], std::back_inserter(candidates));
  std::size_t owner =
      *std::ranges::min_element(candidates, {}, [&](std::size_t i) { return misfit(bounds_[i], bounds_[collider]); });
  const bool isAtRoot = !object.parent || !scene_.objects[*object.parent].parent;
  if (isUnreal && isAtRoot &&
      !(coversMostOf(bounds_[collider], bounds_[owner]) && coversMostOf(bounds_[owner], bounds_[collider]))) {
    constexpr float kFarBetter = 0.25F;
    const float asExported = misfit(bounds_[owner], bounds_[collider]);
    const glm::dmat4 toFile = glm::inverse(scene_.files[object.file].toWorld);
    for (const std::size_t candidate : candidates) {
      const std::optional<std::size_t> parent = scene_.objects[candidate].parent;
      if (!parent || parent == object.parent || (isOwner_[candidate] && candidates.size() > 1)) continue;
      PlacedObject moved{.meshes = movedBy(object.meshes, scene_.objects[*parent].transform * toFile)};
      if (!(misfit(bounds_[candidate], moved.looseBounds()) < kFarBetter * asExported)) continue;
      object.meshes = std::move(moved.meshes);
      owner = candidate;
      break;
    }
  }
  isOwner_[owner] = true;
  return owner;
}

std::optional<std::size_t> Owners::ofShape(std::size_t collider) const {
  std::optional<std::size_t> best;
  const auto consider = [&](std::size_t i) {
    if (isVisible_[i] && coversMostOf(bounds_[i], bounds_[collider]) &&
        (!best || misfit(bounds_[i], bounds_[collider]) < misfit(bounds_[*best], bounds_[collider])))
      best = i;
  };
  std::optional<std::size_t> above = scene_.objects[collider].parent;
  for (int generation = 0; above && !best && generation < kGenerationsToOwner; ++generation) {
    consider(*above);
    if (const auto children = byParent_.find(*above); children != byParent_.end())
      std::ranges::for_each(children->second, consider);
    above = scene_.objects[*above].parent;
  }
  return best;
}

}  // namespace coverbake::importer
