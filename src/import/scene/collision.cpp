// Collision stops bodies, and the visible mesh stops sight.
#include "classify/guess.hpp"
#include "scene/hulls.hpp"
#include "scene/owners.hpp"
#include "scene/steps.hpp"

namespace coverbake::importer {
namespace {

struct Collider {
  std::size_t object = 0;
  std::optional<ColliderName> name;  ///< A physics shape has none.
};

std::vector<Collider> findColliders(const Scene& scene) {
  std::vector<Collider> colliders;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const PlacedObject& object = scene.objects[i];
    if (object.meshes.empty() || object.meshes[0].role == Role::moving || object.meshes[0].role == Role::trigger)
      continue;
    std::optional<ColliderName> name;
    if (object.kind != Source::Node::Kind::physicsShape && !object.collides.has_value())
      for (const std::string_view each : object.names())
        if (auto found = asCollider(each)) name = std::move(found);
    if (name || object.kind == Source::Node::Kind::physicsShape) colliders.push_back({i, std::move(name)});
  }
  return colliders;
}

}  // namespace

void pairColliders(Scene& scene) {
  for (PlacedObject& object : scene.objects)
    for (Mesh& mesh : object.meshes)
      if (object.collides == false && mesh.role == Role::object) mesh.role = Role::visual;

  const std::vector<Collider> colliders = findColliders(scene);
  if (colliders.empty()) return;
  std::vector<bool> isVisible;
  for (const PlacedObject& object : scene.objects) isVisible.push_back(!object.meshes.empty());
  for (const Collider& collider : colliders) isVisible[collider.object] = false;
  Owners owners(scene, std::move(isVisible));

  Hulls hulls;
  std::map<std::size_t, Bounds> covered;  // The reach of each owner's colliders.
  for (const auto& [index, name] : colliders) {
    PlacedObject& object = scene.objects[index];
    object.isCollider = true;
    object.owner = name ? owners.ofNamed(index, *name) : owners.ofShape(index);
    const bool isUnreal = name && name->style == ColliderName::Style::unreal;
    if (name && name->style != ColliderName::Style::godot) hulls.makeConvex(object, isUnreal);
    if (object.owner && !object.meshes.empty())
      addBounds(covered[*object.owner], isUnreal ? scene.objects[*object.owner].looseBounds() : object.bounds());
  }

  // A collider that is much smaller than its owner is an extra, such as a ramp on a doorstep.
  for (const auto& [index, reach] : covered) {
    PlacedObject& owner = scene.objects[index];
    if (owner.collides.has_value() || isOwnCollision(owner.name)) continue;
    owner.hasSmallColliders = !coversMostOf(reach, owner.bounds());
    for (Mesh& mesh : owner.meshes)
      if (mesh.role == Role::object && !owner.hasSmallColliders) mesh.role = Role::visual;
  }
}

void noteColliders(const Scene& scene, std::vector<std::string>& notes) {
  std::vector<std::string> paired, withExtras, alone, standingIn;
  for (const PlacedObject& object : scene.objects) {
    if (object.meshes.empty() || isAbsent(object.meshes[0].guess->kind)) continue;
    if (object.hasSmallColliders) withExtras.push_back(object.meshes[0].object);
    if (object.isCollider)
      (object.owner                            ? paired
       : object.meshes[0].role == Role::object ? standingIn
                                               : alone)
          .push_back(object.meshes[0].object);
  }
  note(notes, "collision meshes, which stop bodies while their visible meshes stop sight", std::move(paired));
  note(notes, "objects that stop bodies themselves, since their collision meshes are much smaller",
       std::move(withExtras));
  note(notes, "collision meshes with no visible mesh, which stop bodies and hide nobody", std::move(alone));
  note(notes, "collision meshes taken as solid, since their file holds nothing visible", std::move(standingIn));
}

}  // namespace coverbake::importer
