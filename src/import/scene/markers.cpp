// Marker objects are a designer's corrections, made in any 3D editor. docs/levels.md lists their names.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "bake/turned_box.hpp"
#include "scene/conventions.hpp"
#include "scene/link_markers.hpp"
#include "scene/placement.hpp"
#include "scene/properties.hpp"
#include "scene/steps.hpp"
#include "text/words.hpp"

namespace coverbake::importer {
namespace {

constexpr std::string_view kMarkerPrefix = "cb_";
constexpr float kDefaultFavour = 0.25F;
constexpr float kSheetDepth = 0.5F;  // Metres above and below a zone that is drawn as a flat sheet.
constexpr float kFloorSlack = 0.1F;  // Metres below a box that rests on the floor, so that feet are inside it.

/// An empty stands for the cube from -1 to 1 that Blender draws for it.
std::vector<Vec3> verticesOf(const PlacedObject& marker) {
  std::vector<Vec3> vertices;
  for (const Mesh& mesh : marker.meshes) {
    const PlacedMesh placed(mesh);
    vertices.insert(vertices.end(), placed.vertices().begin(), placed.vertices().end());
  }
  if (!vertices.empty()) return vertices;
  const std::shared_ptr<const Instance> cube = makeInstance(nullptr, marker.transform);
  for (const Vec3 corner : baker::cornersOfTurned(Bounds{{}, {}}.grown(1), 0)) vertices.push_back(cube->place(corner));
  return vertices;
}

Bounds boundsOf(std::span<const Vec3> vertices) {
  Bounds bounds;
  for (const Vec3 vertex : vertices) bounds.add(vertex);
  return bounds;
}

/// Fits the least upright box to the marker. Its vertices decide, since OBJ keeps no transforms.
void fitBox(const PlacedObject& marker, Zone& zone) {
  constexpr float kLeastTurn = 0.01F;  // Degrees. Less is the rounding of an export.
  std::vector<Vec3> vertices = verticesOf(marker);
  zone.bounds = boundsOf(vertices);
  if (!std::isfinite(length(zone.bounds.max - zone.bounds.min)) || !std::ranges::all_of(vertices, isFinite)) return;
  const Box box = baker::PlanHull(std::move(vertices)).tightestBoxes().front();
  if (std::abs(box.yaw) < kLeastTurn) return;
  zone.bounds = {box.center - box.size / 2, box.center + box.size / 2};
  zone.yaw = box.yaw;
}

/// An empty stands at its own place, and a mesh on the middle of its underside.
Vec3 feetOf(const PlacedObject& marker) {
  const Bounds bounds = boundsOf(verticesOf(marker));
  Vec3 feet = middle(bounds);
  if (!marker.meshes.empty()) feet.y = bounds.min.y;
  return feet;
}

/// "CB_Tag_sniper_nest.001" gives sniper, nest.
std::vector<std::string> wordsAfter(std::string_view kind, std::string_view name) {
  const std::string_view rest = name.substr(kMarkerPrefix.size() + kind.size());
  return split(rest.substr(0, rest.find('.')), "_ -");
}

ManualPoint toPoint(const PlacedObject& marker, const PropertyReader& read) {
  const auto body = marker.properties.find("body");
  return {marker.name, feetOf(marker), {}, body == marker.properties.end() ? "" : body->second, read.tags()};
}

Zone toZone(const PlacedObject& marker, std::string_view name, std::string_view kind, const PropertyReader& read) {
  Zone zone{marker.name, {}, kind == "forbid", read.tags()};
  fitBox(marker, zone);
  const bool isSheet = zone.bounds.max.y - zone.bounds.min.y < kFloorSlack;
  zone.bounds.min.y -= isSheet ? kSheetDepth : kFloorSlack;
  if (isSheet) zone.bounds.max.y += kSheetDepth;

  if (kind == "tag") {
    const std::vector<std::string> words = wordsAfter(kind, withoutAnyNumber(name));
    if (!words.empty()) zone.tags.push_back(fmt::to_string(fmt::join(words, "_")));
  }
  zone.favour = read.favour().value_or(kind.starts_with("favo") ? kDefaultFavour : 0);
  zone.cost = read.groundCost().value_or(1);
  zone.walkable = read.truth("walkable").value_or(kind != "closed");
  return zone;
}

/// The name that makes an object a marker, or an empty one.
std::string_view markerName(const PlacedObject& object) {
  std::string_view name;
  for (const std::string_view each : object.names())
    if (lowered(withoutNamespace(each).substr(0, kMarkerPrefix.size())) == kMarkerPrefix) name = withoutNamespace(each);
  return name;
}

/// In Godot, a marker's box is a shape or a mesh in a child that has no name of its own. This moves it to the marker.
void gatherUnnamedChildren(Scene& scene) {
  for (std::size_t i = scene.objects.size(); i-- > 0;) {
    PlacedObject& child = scene.objects[i];
    const std::optional<std::size_t> above = nearestNamed(scene, i);
    if (!above || above == i || markerName(scene.objects[*above]).empty()) continue;
    std::ranges::move(child.meshes, std::back_inserter(scene.objects[*above].meshes));
    child.meshes.clear();
  }
}

auto order(const std::string& name, Vec3 at) { return std::tuple(name, at.x, at.y, at.z); }

}  // namespace

void readMarkers(Scene& scene, ImportedLevel& imported) {
  constexpr std::array kKinds{"point", "seed", "link", "zone", "closed", "forbid", "tag", "favour", "favor"};
  LinkMarkers linkEnds;
  std::vector<std::string> names;
  gatherUnnamedChildren(scene);
  for (PlacedObject& object : scene.objects) {
    const std::string_view name = markerName(object);
    if (name.empty() || object.kind != Source::Node::Kind::plain) continue;
    std::string kind = lowered(name.substr(kMarkerPrefix.size()));
    kind.resize(std::min(kind.find_first_not_of("abcdefghijklmnopqrstuvwxyz"), kind.size()));
    if (std::ranges::count(kKinds, kind) == 0) {
      imported.warnings.push_back(
          {"unknown-marker",
           fmt::format("{} starts like a marker but is not one, so it is an ordinary object", excerpt(object.name)),
           "markers start with CB_Point, CB_Seed, CB_Link, CB_Zone, CB_Closed, CB_Forbid, CB_Tag or CB_Favour"});
      continue;
    }
    const bool isZone = kind != "point" && kind != "seed" && kind != "link";
    if (isZone && object.isBody && object.meshes.empty()) {
      imported.warnings.push_back(
          {"lost-shape",
           fmt::format("the export dropped the box of the zone {}, so it is left out", excerpt(object.name)),
           "Godot exports no shape for an Area3D; give the node a MeshInstance3D with a box of that size"});
      continue;
    }
    const PropertyReader read(object, imported.warnings);
    if (kind == "point")
      imported.level.points.push_back(toPoint(object, read));
    else if (kind == "seed")
      imported.level.seeds.push_back(feetOf(object));
    else if (kind == "link")
      linkEnds.add(object, wordsAfter(kind, name), feetOf(object), imported.warnings);
    else
      imported.level.zones.push_back(toZone(object, name, kind, read));
    names.push_back(object.name);
    object.meshes.clear();
  }
  imported.level.links = linkEnds.links(imported.warnings);
  // The order of export must change nothing.
  std::ranges::sort(imported.level.seeds, {}, [](Vec3 seed) { return order({}, seed); });
  std::ranges::sort(imported.level.points, {},
                    [](const ManualPoint& point) { return order(point.name, point.position); });
  std::ranges::sort(imported.level.zones, {}, [](const Zone& zone) { return order(zone.name, zone.bounds.min); });
  note(imported.notes, "markers", std::move(names));
  std::vector<std::string> turned;
  for (const Zone& zone : imported.level.zones)
    if (zone.yaw != 0) turned.push_back(zone.name);
  note(imported.notes, "zones that turn with their markers", std::move(turned));
}

}  // namespace coverbake::importer
