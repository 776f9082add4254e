// The whole import: read each file, place its objects, classify them, and see whether the result looks right.
#include "coverbake/import.hpp"

#include <fmt/core.h>

#include <new>
#include <set>

#include "bake/parallel.hpp"
#include "classify/rules.hpp"
#include "config/import_options.hpp"
#include "formats/formats.hpp"
#include "limits.hpp"
#include "scene/opacity.hpp"
#include "scene/placement.hpp"
#include "scene/plausibility.hpp"
#include "scene/steps.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace coverbake {
namespace importer {
namespace {

namespace fs = std::filesystem;

void addNew(std::vector<fs::path>& list, std::span<const fs::path> files) {
  for (const fs::path& file : files)
    if (std::ranges::count(list, file) == 0) list.push_back(file);
}

/// Places one file's objects, and passes on what the caller needs to know of the file.
void addSource(Source source, const ImportOptions& options, const baker::Workers& workers, Scene& scene,
               ImportedLevel& imported) {
  if (options.nameRules)
    measureOpacity(source, options.scale.value_or(source.unit), workers);
  else
    for (Source::Node& node : source.nodes)
      if (node.kind == Source::Node::Kind::physicsShape || node.kind == Source::Node::Kind::triggerShape)
        node.submeshes.clear();
  placeObjects(source, options, workers, scene, imported.notes);

  addNew(imported.files, {&source.file, 1});
  addNew(imported.files, source.sideFiles);
  addNew(imported.missing, source.missingFiles);
  for (const Source::Material& material : source.materials)
    if (material.colour) imported.colours.emplace(material.name, *material.colour);
  imported.warnings.insert(imported.warnings.end(), source.warnings.begin(), source.warnings.end());
}

/// Refuses a level that is too large before an instance gets its own vertices. It costs nothing until the limit is in
/// sight.
void checkTriangles(Scene& scene, const Settings& settings, bool sharesMeshes) {
  std::size_t triangles = 0;
  for (const PlacedObject& object : scene.objects)
    for (const Mesh& mesh : object.meshes) triangles += countTriangles(mesh);
  if (triangles <= kMaxTriangles) return;
  triangles = 0;
  for (PlacedObject& object : scene.objects)
    std::erase_if(object.meshes, [&](const Mesh& mesh) {
      if (classOf(mesh, settings).ignored) return !sharesMeshes;
      checkLimit(scene.files[object.file].path, triangles += countTriangles(mesh), kMaxTriangles, "triangles");
      return false;
    });
}

/// What the bake will use of the scene.
struct Used {
  std::vector<std::size_t> blocking;   ///< The level's meshes that stop bodies.
  std::vector<std::size_t> triangles;  ///< How many it uses of each file.
};

enum class Use : std::uint8_t { none, sightAlone, blocking };

/// Gives each mesh its own vertices, unless it is to stay shared. Returns what the bake will use each one for, in
/// order.
std::vector<Use> finishMeshes(Scene& scene, const Settings& settings, bool sharesMeshes,
                              const baker::Workers& workers) {
  std::vector<Mesh*> meshes;
  std::vector<bool> isRepeated;
  for (PlacedObject& object : scene.objects)
    for (Mesh& mesh : object.meshes) {
      meshes.push_back(&mesh);
      isRepeated.push_back(mesh.instance->geometry.use_count() > 1);
    }
  std::vector<Use> uses(meshes.size());
  workers.forEach(meshes.size(), [&](std::size_t i) {
    if (!isRepeated[i]) unshare(*meshes[i]);
    if (!sharesMeshes) expand(*meshes[i]);
    const MeshClass stops = classOf(*meshes[i], settings);
    uses[i] = stops.blocks ? Use::blocking : stops.hides ? Use::sightAlone : Use::none;
  });
  return uses;
}

/// Moves the meshes into the level, and gives the warnings of the objects that the bake will use.
Used gatherMeshes(Scene& scene, std::span<const Use> uses, ImportedLevel& imported) {
  imported.level.meshes.reserve(uses.size());
  Used used{.triangles = std::vector<std::size_t>(scene.files.size())};
  std::set<std::string> warned;
  std::map<std::string, int> destructibles;
  for (PlacedObject& object : scene.objects) {
    bool isUsed = false;
    bool hasOwnHealth = false;
    for (Mesh& each : object.meshes) {
      const Use use = uses[imported.level.meshes.size()];
      const Mesh& mesh = imported.level.meshes.emplace_back(std::move(each));
      if (use == Use::none) continue;
      isUsed = true;
      hasOwnHealth = mesh.health && mesh.role != Role::collision;
      used.triangles[object.file] += countTriangles(mesh);
      if (use == Use::blocking) used.blocking.push_back(imported.level.meshes.size() - 1);
    }
    object.meshes = std::vector<Mesh>();
    for (const auto& warning : object.warnings)
      if (isUsed && warned.insert(warning->message).second) imported.warnings.push_back(*warning);
    if (hasOwnHealth && knownName(object) == nullptr && ++destructibles[object.name] == 2)
      imported.warnings.push_back(
          {"shared-name",
           fmt::format("several objects with health are named {}, so they are damaged as one", excerpt(object.name)),
           "give each a name of its own"});
  }
  return used;
}

ImportedLevel importFiles(std::span<const fs::path> files, const ImportOptions& options, const Settings& settings) {
  const baker::Workers workers(options.threads);
  ImportedLevel imported;
  Scene scene;
  std::vector<Reading> readings;
  const auto [shortest, tallest] = std::ranges::minmax(settings.bodies, {}, &Body::height);
  for (const fs::path& file : files) {
    Source source = readSource(file);
    readings.push_back({toUtf8(file), options.scale.value_or(source.unit),
                        options.up ? options.up == UpAxis::z : source.up.z != 0, options.flip, shortest.height,
                        tallest.height});
    addSource(std::move(source), options, workers, scene, imported);
  }
  for (const Heightmap& heightmap : options.heightmaps)
    addSource(readHeightmap(heightmap), {.nameRules = options.nameRules}, workers, scene, imported);

  interpret(scene, settings, std::bind_front(&baker::Workers::forEach, &workers), imported);
  checkTriangles(scene, settings, options.shareMeshes);

  const Used used = gatherMeshes(scene, finishMeshes(scene, settings, options.shareMeshes, workers), imported);
  if (imported.level.meshes.empty())
    refuseFile("empty-level", files.front(), "holds no solid triangles",
               "export its meshes; lines, points and markers are not solid");

  // The advice is for the file with the most triangles. No option applies to a heightmap, so none could mend it.
  const auto largest = static_cast<std::size_t>(std::ranges::max_element(used.triangles) - used.triangles.begin());
  std::vector<BoundedMesh> blocking;
  for (const std::size_t index : used.blocking)
    blocking.push_back({&imported.level.meshes[index], looseBounds(imported.level.meshes[index])});
  for (const BoundedMesh& each : blocking) addBounds(imported.bounds, each.bounds);
  if (largest < readings.size() && !blocking.empty()) checkPlausible(blocking, readings[largest], imported.warnings);
  return imported;
}

}  // namespace
}  // namespace importer

ImportedLevel importLevel(std::span<const std::filesystem::path> files, const ImportOptions& options,
                          const Settings& settings) {
  if (files.empty()) throw Failure(Failure::Blame::settings, {"no-level", "no level was given", "name a level file"});
  importer::validateOptions(options);
  validate(settings);
  Settings forImport = settings;
  forImport.nameRules = options.nameRules;
  try {
    return importer::importFiles(files, options, forImport);
  } catch (const std::bad_alloc&) {
    refuseFile("out-of-memory", files.front(), "needs more memory than there is",
               "export only what characters can stand on or hide behind, or bake on a larger machine");
  }
}

}  // namespace coverbake
