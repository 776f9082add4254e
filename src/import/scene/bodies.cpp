// What a file's physics bodies say of the meshes under them.
#include <fmt/core.h>

#include <set>
#include <utility>

#include "scene/conventions.hpp"
#include "scene/steps.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

using Body = Source::Node::Body;
using Kind = Source::Node::Kind;

/// For each object, how many of it and its descendants pass the test.
template <class Test>
std::vector<std::size_t> countUnder(const Scene& scene, const Test& test) {
  std::vector<std::size_t> counts(scene.objects.size());
  for (std::size_t i = counts.size(); i-- > 0;) {
    const PlacedObject& object = scene.objects[i];
    if (test(object)) ++counts[i];
    if (object.parent) counts[*object.parent] += counts[i];
  }
  return counts;
}

}  // namespace

void warnOfLostShapes(const Scene& scene, std::vector<Diagnostic>& warnings) {
  const std::vector<std::size_t> contents = countUnder(
      scene, [](const PlacedObject& object) { return !object.meshes.empty() || object.kind == Kind::lostShape; });
  std::set<std::size_t> lacking;
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    const PlacedObject& object = scene.objects[i];
    const bool isScenery = object.body == Body::none || object.body == Body::fixed;
    if (isScenery && (object.kind == Kind::lostShape || (object.isBody && contents[i] == 0)))
      lacking.insert(nearestNamed(scene, i).value_or(i));
  }
  for (const std::size_t index : lacking) {
    const PlacedObject& object = scene.objects[index];
    warnings.push_back(
        {"lost-shape",
         fmt::format("{} does not hold the collision shape of {}, so the bake goes by its visible meshes alone",
                     toUtf8(scene.files[object.file].path), excerpt(object.name)),
         "Godot exports no height map or polygon shapes; give the node a mesh of that shape, or a box or trimesh "
         "shape"});
  }
}

void markBodies(Scene& scene) {
  for (PlacedObject& object : scene.objects) {
    const bool isScenery = object.body == Body::none || object.body == Body::fixed;
    if (object.kind == Kind::triggerShape || (object.kind == Kind::physicsShape && !isScenery)) object.meshes.clear();
    for (Mesh& mesh : object.meshes)
      if (!isScenery && mesh.role == Role::object)
        mesh.role = object.body == Body::moving ? Role::moving : Role::trigger;
  }
}

void nameAfterBodies(Scene& scene) {
  const std::vector<std::size_t> visible =
      countUnder(scene, [](const PlacedObject& object) { return !object.meshes.empty() && !object.isCollider; });
  for (std::size_t i = 0; i < scene.objects.size(); ++i) {
    PlacedObject& object = scene.objects[i];
    if (object.meshes.empty() || !isNodeTypeName(object.name)) continue;
    // A node that holds just one mesh is the root of that mesh's own scene. One that holds many is only a folder.
    const std::optional<std::size_t> named = nearestNamed(scene, i);
    if (!named || !(scene.objects[*named].isBody || (visible[*named] <= 1 && scene.objects[*named].parent))) continue;
    for (Mesh& mesh : object.meshes) mesh.groups.push_back(std::exchange(mesh.object, scene.objects[*named].name));
  }
}

}  // namespace coverbake::importer
