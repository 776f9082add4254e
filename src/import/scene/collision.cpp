// Collision stops bodies, and the visible mesh stops sight.
#include "bake/guess.hpp"
#include "bake/rules.hpp"
#include "scene/hulls.hpp"
#include "scene/owners.hpp"
#include "scene/steps.hpp"

namespace coverbake::importer {
namespace {

constexpr float kHullSlack = 0.05F;  // Metres by which a visible surface may stand proud of its collision mesh.

struct Collider {
  std::size_t object = 0;
  std::optional<ColliderName> name;  ///< A physics shape has none.
  std::optional<std::size_t> owner;
};

std::vector<Collider> findColliders(const Scene& scene) {
  std::vector<Collider> colliders;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const PlacedObject& object = scene.objects[i];
    if (object.meshes.empty()) continue;
    std::optional<ColliderName> name;
    if (object.kind != Source::Node::Kind::physicsShape)
      for (const std::string_view each : object.names())
        if (auto found = asCollider(each)) name = std::move(found);
    if (name || object.kind == Source::Node::Kind::physicsShape) colliders.push_back({i, std::move(name)});
  }
  return colliders;
}

/// The mesh that has the most area inside `hull`, or else the most of all. Grass on a rock never speaks for the rock.
const Mesh& mainMesh(const PlacedObject& visible, const Bounds& hull) {
  if (visible.meshes.size() == 1) return visible.meshes[0];
  std::map<std::string_view, std::tuple<bool, double, double>> scores;
  for (const Mesh& mesh : visible.meshes) {
    std::tuple<bool, double, double>& score = scores[mesh.material];
    std::get<0>(score) = std::get<0>(score) || !baker::isAbsent(baker::guessKind(mesh).kind);
    baker::PlacedMesh(mesh).forEachTriangle([&](Vec3 a, Vec3 b, Vec3 c) {
      const float area = length(cross(b - a, c - a));
      if (hull.contains((a + b + c) / 3)) std::get<1>(score) += area;
      std::get<2>(score) += area;
    });
  }
  const auto best = std::ranges::max_element(scores, {}, [](const auto& entry) { return entry.second; });
  return *std::ranges::find(visible.meshes, best->first, &Mesh::material);
}

/// Makes the collider part of its owner, so that rules and damage reach both. Rules can still name the collider alone.
void adopt(const PlacedObject& owner, PlacedObject& collider) {
  const Mesh& main = mainMesh(owner, collider.bounds().grown(kHullSlack));
  for (Mesh& mesh : collider.meshes) {
    if (mesh.object != main.object) mesh.groups.push_back(std::exchange(mesh.object, main.object));
    mesh.groups.insert(mesh.groups.end(), main.groups.begin(), main.groups.end());
    mesh.material = main.material;
    if (main.health) mesh.health = main.health;
    if (main.properties) mesh.properties = main.properties;
  }
}

/// Whether the object is the sky, water, a hidden object or the like, by the importer's own guess.
bool isAbsent(const PlacedObject& object, const Settings& settings) {
  return std::ranges::all_of(object.meshes, [&](const Mesh& mesh) {
    return baker::isAbsent(baker::guessKind(mesh).kind) && baker::classify(mesh, settings).ignored;
  });
}

void setRole(PlacedObject& object, Role role) {
  for (Mesh& mesh : object.meshes) mesh.role = role;
}

/// For each file, whether it holds anything that the bake uses besides colliders.
std::vector<bool> filesWithScenery(const Scene& scene, const std::vector<bool>& isVisible, const Settings& settings) {
  std::vector<bool> hasScenery(scene.files.size());
  for (std::size_t i = 0; i < scene.objects.size(); ++i)
    if (const PlacedObject& object = scene.objects[i]; isVisible[i] && !hasScenery[object.file])
      hasScenery[object.file] = !isAbsent(object, settings);
  return hasScenery;
}

}  // namespace

void pairColliders(Scene& scene, const Settings& settings, std::vector<std::string>& notes) {
  std::vector<Collider> colliders = findColliders(scene);
  if (colliders.empty()) return;
  std::vector<bool> isVisible;
  for (const PlacedObject& object : scene.objects) isVisible.push_back(!object.meshes.empty());
  for (const Collider& collider : colliders) isVisible[collider.object] = false;
  const std::vector<bool> hasScenery = filesWithScenery(scene, isVisible, settings);
  Owners owners(scene, std::move(isVisible));
  for (Collider& collider : colliders)
    collider.owner = collider.name ? owners.ofNamed(collider.object, *collider.name) : owners.ofShape(collider.object);

  Hulls hulls;
  std::map<std::size_t, Bounds> covered;  // The reach of each owner's colliders.
  std::vector<std::string> paired, alone, standingIn;
  for (const Collider& collider : colliders) {
    PlacedObject& object = scene.objects[collider.object];
    // Unreal exports a hull for the sky sphere and for a water plane, though nothing collides with either.
    if (collider.owner && isAbsent(scene.objects[*collider.owner], settings)) object.meshes.clear();
    if (object.meshes.empty()) continue;
    if (collider.name && collider.name->style != ColliderName::Style::godot)
      hulls.makeConvex(object, collider.name->style == ColliderName::Style::unreal);

    // Artists hide their colliders as a rule, so being hidden changes nothing here.
    const bool isSolid = !collider.owner && !hasScenery[object.file];
    setRole(object, isSolid ? Role::object : Role::collision);
    (collider.owner ? paired : isSolid ? standingIn : alone).push_back(object.name);
    if (!collider.owner) continue;
    const PlacedObject& owner = scene.objects[*collider.owner];
    adopt(owner, object);
    const bool replaces = collider.name && collider.name->style == ColliderName::Style::unreal;
    addBounds(covered[*collider.owner], replaces ? owner.looseBounds() : object.bounds());
  }

  // A collider that is much smaller than its owner is an extra, such as a ramp on a doorstep.
  std::vector<std::string> withExtras;
  for (const auto& [index, reach] : covered) {
    PlacedObject& owner = scene.objects[index];
    if (isOwnCollision(owner.name)) continue;
    if (!coversMostOf(reach, owner.bounds())) {
      withExtras.push_back(owner.name);
      continue;
    }
    for (Mesh& mesh : owner.meshes)
      if (mesh.role == Role::object) mesh.role = Role::visual;
  }
  note(notes, "collision meshes, which stop bodies while their visible meshes stop sight", std::move(paired));
  note(notes, "objects that stop bodies themselves, since their collision meshes are much smaller",
       std::move(withExtras));
  note(notes, "collision meshes with no visible mesh, which stop bodies and hide nobody", std::move(alone));
  note(notes, "collision meshes taken as solid, since their file holds nothing visible", std::move(standingIn));
}

}  // namespace coverbake::importer
