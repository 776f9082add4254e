#include "scene/steps.hpp"

namespace coverbake::importer {

void interpret(Scene& scene, const Settings& settings, const ForEach& forEach, ImportedLevel& imported) {
  if (settings.nameRules) {
    removeUnimported(scene, imported.notes);
    readMarkers(scene, imported);
    markUnseen(scene);
  }
  applyProperties(scene, settings);
  if (settings.nameRules) pairColliders(scene);

  std::vector<ObjectFacts> facts;
  facts.reserve(scene.objects.size());
  for (PlacedObject& object : scene.objects)
    facts.push_back({object.meshes, object.file, object.isCollider, object.owner});
  std::ranges::move(classify(facts, settings, forEach), std::back_inserter(imported.warnings));
  noteColliders(scene, imported.notes);
}

}  // namespace coverbake::importer
