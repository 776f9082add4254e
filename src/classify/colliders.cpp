// A collider is made of what its visible object is made of, and takes that object's names and properties.
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "classify/rules.hpp"
#include "mesh/instance.hpp"
#include "steps.hpp"

namespace coverbake::inline classifier {
namespace {

using Collider = ObjectFacts::Collider;

constexpr float kHullSlack = 0.05F;  // Metres by which a visible surface may stand proud of its collision mesh.

/// The mesh that has the most area inside `hull`, or else the most of all. Grass on a rock never speaks for the rock.
const Mesh& mainMesh(const ObjectFacts& visible, const Bounds& hull) {
  if (visible.meshes.size() == 1) return visible.meshes[0];
  std::map<std::string_view, std::tuple<bool, double, double>> scores;
  for (const Mesh& mesh : visible.meshes) {
    std::tuple<bool, double, double>& score = scores[mesh.material];
    std::get<0>(score) = std::get<0>(score) || !isAbsent(mesh.guess->kind);
    PlacedMesh(mesh).forEachTriangle([&](Vec3 a, Vec3 b, Vec3 c) {
      const float area = length(cross(b - a, c - a));
      if (hull.contains((a + b + c) / 3)) std::get<1>(score) += area;
      std::get<2>(score) += area;
    });
  }
  const auto best = std::ranges::max_element(scores, {}, [](const auto& entry) { return entry.second; });
  return *std::ranges::find(visible.meshes, best->first, &Mesh::material);
}

/// Makes the collider part of its owner, so that rules and damage reach both. Rules can still name the collider alone.
void adopt(const ObjectFacts& owner, const ObjectFacts& collider) {
  const Mesh& main = mainMesh(owner, tightBounds(collider.meshes).grown(kHullSlack));
  for (Mesh& mesh : collider.meshes) {
    if (mesh.object != main.object) mesh.groups.push_back(std::exchange(mesh.object, main.object));
    mesh.groups.insert(mesh.groups.end(), main.groups.begin(), main.groups.end());
    mesh.material = main.material;
    if (main.health) mesh.health = main.health;
    if (main.properties) mesh.properties = main.properties;
  }
}

/// Whether the object is the sky, water, a hidden object or the like, and no rule brings it back.
bool isGuessedAbsent(const ObjectFacts& object, const Settings& settings) {
  return std::ranges::all_of(
      object.meshes, [&](const Mesh& mesh) { return isAbsent(mesh.guess->kind) && classOf(mesh, settings).ignored; });
}

/// The files that hold anything which the bake uses, besides colliders.
std::set<std::size_t> filesWithScenery(std::span<const ObjectFacts> objects, const Settings& settings) {
  std::set<std::size_t> files;
  for (const ObjectFacts& object : objects)
    if (object.collider == Collider::no && !files.contains(object.file) && !isGuessedAbsent(object, settings))
      files.insert(object.file);
  return files;
}

}  // namespace

void classifyColliders(std::span<const ObjectFacts> objects, const Settings& settings) {
  const std::set<std::size_t> withScenery = filesWithScenery(objects, settings);
  for (const ObjectFacts& collider : objects) {
    if (collider.collider == Collider::no) continue;
    const ObjectFacts* owner = collider.owner ? &objects[*collider.owner] : nullptr;
    if (owner != nullptr) adopt(*owner, collider);
    for (Mesh& mesh : collider.meshes) {
      // Artists hide their colliders as a rule, so being hidden changes nothing here.
      mesh.role = owner == nullptr && !withScenery.contains(collider.file) ? Role::object : Role::collision;
      const Guess own = judge(mesh).guess;
      if (collider.collider == Collider::byFact) {
        Guess stated =
            mesh.role == Role::collision ? guessByRole(mesh) : Guess{.reason = "its file has only colliders"};
        stated.surface = own.surface;
        setGuess(mesh, stated);
      } else if (owner != nullptr && isGuessedAbsent(*owner, settings)) {
        // Unreal exports a hull for the sky sphere and for a water plane, though nothing collides with either.
        mesh.guess = owner->meshes[0].guess;
      } else {
        setGuess(mesh, own);
      }
    }
  }
}

}  // namespace coverbake::inline classifier
