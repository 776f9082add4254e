#include "scene/steps.hpp"

namespace coverbake::importer {
namespace {

ObjectFacts::Collider colliderOf(const PlacedObject& object) {
  using Collider = ObjectFacts::Collider;
  if (!object.isCollider) return Collider::no;
  return object.kind == Source::Node::Kind::physicsShape ? Collider::byFact : Collider::byName;
}

}  // namespace

void interpret(Scene& scene, const Settings& settings, const ForEach& forEach, ImportedLevel& imported) {
  if (settings.nameRules) {
    removeUnimported(scene, imported.notes);
    warnOfLostShapes(scene, imported.warnings);
    readMarkers(scene, imported);
    markUnseen(scene);
    markBodies(scene);
  }
  applyProperties(scene, settings);
  if (settings.nameRules) {
    pairColliders(scene);
    nameAfterBodies(scene);
  }

  std::vector<ObjectFacts> facts;
  facts.reserve(scene.objects.size());
  for (PlacedObject& object : scene.objects)
    facts.push_back({object.meshes, object.file, colliderOf(object), object.owner});
  std::ranges::move(classify(facts, settings, forEach), std::back_inserter(imported.warnings));
  takeKnownNames(scene);
  noteColliders(scene, imported.notes);
}

}  // namespace coverbake::importer
