#include "intake.hpp"

#include "classify/classify.hpp"
#include "tiles/tiled_mesh.hpp"

namespace coverbake::baker {
namespace {

std::vector<Diagnostic> classifyNew(std::span<Mesh> meshes, const Settings& settings, const ForEach& forEach) {
  std::vector<ObjectFacts> objects;
  for (Mesh& mesh : meshes)
    if (!mesh.guess) objects.push_back({.meshes = {&mesh, 1}});
  if (objects.empty()) return {};
  forEach(objects.size(), [&](std::size_t i) { checkMesh(objects[i].meshes[0]); });
  return classify(objects, settings, forEach);
}

}  // namespace

Settings withMarkersOf(const Level& level, Settings settings) {
  settings.points.insert(settings.points.end(), level.points.begin(), level.points.end());
  settings.zones.insert(settings.zones.end(), level.zones.begin(), level.zones.end());
  settings.seeds.insert(settings.seeds.end(), level.seeds.begin(), level.seeds.end());
  settings.links.insert(settings.links.end(), level.links.begin(), level.links.end());
  validate(settings);
  return settings;
}

std::vector<Diagnostic> classifyNewMeshes(Level& level, const Settings& settings, const Workers& workers) {
  return classifyNew(level.meshes, settings, std::bind_front(&Workers::forEach, &workers));
}

void classifyNewMesh(Mesh& mesh, const Settings& settings) { classifyNew({&mesh, 1}, settings, forEachInTurn); }

}  // namespace coverbake::baker
