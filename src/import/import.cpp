// The whole import: read each file, place its objects, read their names, and see whether the result looks right.
#include "coverbake/import.hpp"

#include <fmt/format.h>

#include <array>
#include <new>
#include <utility>

#include "import/input.hpp"
#include "import/limits.hpp"
#include "import/text.hpp"
#include "scene/names.hpp"
#include "scene/plausibility.hpp"

namespace coverbake {
namespace importer {
namespace {

namespace fs = std::filesystem;

struct Format {
  std::string_view extension;
  Source (*read)(const fs::path&, std::string);
};
constexpr std::array<Format, 5> kFormats{
    {{".obj", readObj}, {".gltf", readGltf}, {".glb", readGltf}, {".fbx", readFbx}, {".dae", readCollada}}};

Source readSource(const fs::path& file) {
  const auto* format = std::ranges::find(kFormats, lowered(toUtf8(file.extension())), &Format::extension);
  // A path that is missing, or is a folder, is better told so.
  if (std::error_code error; format == kFormats.end() && fs::exists(file, error) && !fs::is_directory(file, error))
    refuse("unsupported-format", file, "is not in a supported format",
           "export the level as .obj, .gltf, .glb, .fbx or .dae");
  std::string bytes = readFile(file, kMaxLevelBytes);
  if (trimmed(bytes).empty())
    refuse("empty-level", file, "is empty", "export it again, or wait until it is fully saved");
  if (bytes.starts_with("version https://git-lfs"))
    refuse("damaged-level", file, "is a Git LFS pointer, not the level itself", "run `git lfs pull`");
  return format->read(file, std::move(bytes));
}

std::size_t countTriangles(const Source& source) {
  std::size_t triangles = 0;
  for (const Source::Node& node : source.nodes)
    for (const std::size_t part : node.parts) triangles += source.parts[part].indices.size() / 3;
  return triangles;
}

std::optional<float> healthOf(const PlacedObject& object, std::vector<Diagnostic>& warnings) {
  const auto property = object.properties.find("health");
  if (property == object.properties.end()) return std::nullopt;
  const std::optional<float> health = parseNumber(trimmed(property->second));
  if (health && *health > 0) return health;
  warnings.push_back({"bad-property",
                      fmt::format("{} has the health {}, so it is taken to be indestructible", excerpt(object.name),
                                  excerpt(property->second)),
                      "give it a number above 0, or remove the property"});
  return std::nullopt;
}

void gatherMeshes(std::vector<PlacedObject>& objects, ImportedLevel& imported) {
  std::map<std::string, int> destructibles;
  for (PlacedObject& object : objects) {
    if (object.meshes.empty()) continue;
    const std::optional<float> health = healthOf(object, imported.warnings);
    if (health && !object.isCollision && ++destructibles[object.name] == 2)
      imported.warnings.push_back(
          {"shared-name",
           fmt::format("several objects with health are named {}, so they are damaged as one", excerpt(object.name)),
           "give each a name of its own"});
    for (Mesh& mesh : object.meshes) {
      mesh.object = object.name;
      mesh.health = health;
      imported.level.meshes.push_back(std::move(mesh));
    }
  }
}

ImportedLevel importFiles(std::span<const fs::path> files, const ImportOptions& options) {
  ImportedLevel imported;
  std::vector<PlacedObject> objects;
  Reading reading;  // Of the file with the most triangles.
  std::size_t most = 0;
  std::size_t triangles = 0;
  const auto record = [&](const fs::path& file) {
    if (std::ranges::count(imported.files, file) == 0) imported.files.push_back(file);
  };
  for (const fs::path& file : files) {
    Source source = readSource(file);
    const std::size_t own = countTriangles(source);
    if (own == 0 && source.nodes.empty())
      refuse("empty-level", file, "holds no triangles", "export its meshes; lines, points and curves are not solid");
    checkLimit(file, triangles += own, kMaxTriangles, "triangles");
    placeObjects(file, source, options, objects);
    if (own > most) {
      most = own;
      reading = {toUtf8(file), options.scale.value_or(source.unit),
                 options.up ? options.up == UpAxis::z : source.up.z != 0, options.flip};
    }
    record(file);
    for (const fs::path& side : source.sideFiles) record(side);
    imported.colours.merge(source.colours);
    imported.warnings.insert(imported.warnings.end(), source.warnings.begin(), source.warnings.end());
  }
  if (options.nameRules) {
    useCollisionMeshes(objects, imported.notes);
    readMarkers(objects, imported);
  }
  gatherMeshes(objects, imported);
  if (imported.level.meshes.empty())
    refuse("empty-level", files.front(), "holds no solid triangles",
           "export its meshes; lines, points and markers are not solid");
  checkPlausible(imported.level, reading, imported.warnings);
  return imported;
}

}  // namespace
}  // namespace importer

ImportedLevel importLevel(std::span<const std::filesystem::path> files, const ImportOptions& options) {
  if (files.empty()) throw Failure(Failure::Blame::settings, {"no-level", "no level was given", "name a level file"});
  importer::checkScale(options);
  try {
    return importer::importFiles(files, options);
  } catch (const std::bad_alloc&) {
    importer::refuse("out-of-memory", files.front(), "needs more memory than there is",
                     "export only what characters can stand on or hide behind, or bake on a larger machine");
  }
}

}  // namespace coverbake
