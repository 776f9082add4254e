// Collision meshes, as Unreal and Godot name them.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "import/text.hpp"
#include "scene/names.hpp"

namespace coverbake::importer {
namespace {

constexpr std::array<std::string_view, 2> kCollisionOnly{"colonly", "convcolonly"};
constexpr std::array<std::string_view, 2> kVisibleCollision{"col", "convcol"};
constexpr std::array<std::string_view, 2> kNotSolid{"navmesh", "occonly"};
constexpr std::array<std::string_view, 1> kNotImported{"noimp"};  // Nor are its children.
constexpr std::array<std::string_view, 4> kUnrealPrefixes{"ucx_", "ubx_", "usp_", "ucp_"};
constexpr std::size_t kUnrealPrefixSize = 4;
constexpr std::string_view kDigits = "0123456789";
constexpr std::size_t kNamesInNote = 4;
constexpr float kHullSlack = 0.05F;  // Metres by which a visible surface may stand proud of its collision mesh.

/// What comes before one of Godot's `hints`, if `name` ends in it, perhaps followed by a duplicate's number.
std::optional<std::string_view> beforeHint(std::string_view name, std::span<const std::string_view> hints) {
  const std::string bare = lowered(name.substr(0, name.find_last_not_of("0123456789._ ") + 1));
  const std::size_t mark = bare.find_last_of("-_$");
  if (mark == std::string::npos || std::ranges::count(hints, bare.substr(mark + 1)) == 0) return std::nullopt;
  return trimmed(name.substr(0, mark));
}

/// The names that "UCX_Wall_01.002" may be the collision of, best first: Wall_01.002, Wall.002, Wall_01 and Wall.
std::vector<std::string> unrealOwners(std::string_view name) {
  if (std::ranges::count(kUnrealPrefixes, lowered(name.substr(0, kUnrealPrefixSize))) == 0) return {};
  const auto without = [](std::string_view text, char separator) {
    const std::size_t at = text.find_last_not_of(kDigits);
    return std::string(at < text.size() - 1 && text[at] == separator ? text.substr(0, at) : text);
  };
  const std::string_view whole = name.substr(kUnrealPrefixSize);
  const std::string original = without(whole, '.');
  const std::string owner = without(original, '_');
  return {std::string(whole), owner + std::string(whole.substr(original.size())), original, owner};
}

/// The material with the most area inside `hull`, or else with the most of all.
std::string mainMaterial(const PlacedObject& visible, const Bounds& hull) {
  std::map<std::string, std::pair<double, double>> areas;
  for (const Mesh& mesh : visible.meshes) {
    auto& area = areas[mesh.material];
    if (visible.meshes.size() == 1) break;
    forEachTriangle(mesh, [&](Vec3 a, Vec3 b, Vec3 c) {
      const float size = length(cross(b - a, c - a));
      if (hull.contains((a + b + c) / 3)) area.first += size;
      area.second += size;
    });
  }
  return std::ranges::max_element(areas, {}, [](const auto& entry) { return entry.second; })->first;
}

void dropUnimported(std::span<PlacedObject> objects, std::vector<std::string>& notes) {
  std::vector<bool> skipped(objects.size());
  std::vector<std::string> names;
  for (std::size_t i = 0; i < objects.size(); ++i) {
    PlacedObject& object = objects[i];
    skipped[i] = beforeHint(object.name, kNotImported) || (object.parent && skipped[*object.parent]);
    if (!skipped[i] && !beforeHint(object.name, kNotSolid)) continue;
    if (!object.meshes.empty()) names.push_back(object.name);
    object = {.parent = object.parent};
  }
  note(notes, "ignored as -noimp, -navmesh or -occonly", std::move(names));
}

/// Finds the visible objects that collision meshes stand for.
class Owners {
 public:
  explicit Owners(std::span<PlacedObject> objects) : objects_(objects) {
    for (PlacedObject& object : objects)
      if (isVisible(object)) byName_.emplace(lowered(object.name), &object);
  }

  static bool isCollision(const PlacedObject& object) {
    return !object.meshes.empty() && (!unrealOwners(object.name).empty() || beforeHint(object.name, kCollisionOnly));
  }

  PlacedObject* of(const PlacedObject& collision) const {
    const std::optional<std::string_view> stem = beforeHint(collision.name, kCollisionOnly);
    if (stem && collision.parent && isVisible(objects_[*collision.parent])) return &objects_[*collision.parent];
    // OBJ has no parents, so there "Wall-colonly" is told by its name, as Unreal's are.
    for (const std::string& name : stem ? std::vector{std::string(*stem)} : unrealOwners(collision.name)) {
      const auto [first, last] = byName_.equal_range(lowered(name));
      const auto nearest = std::ranges::min_element(first, last, {}, [&](const auto& entry) {
        return distance(middle(entry.second->bounds), middle(collision.bounds));
      });
      if (nearest != last) return nearest->second;
    }
    return nullptr;
  }

 private:
  static bool isVisible(const PlacedObject& object) { return !object.meshes.empty() && !isCollision(object); }

  std::span<PlacedObject> objects_;
  std::multimap<std::string, PlacedObject*> byName_;
};

}  // namespace

void useCollisionMeshes(std::span<PlacedObject> objects, std::vector<std::string>& notes) {
  dropUnimported(objects, notes);

  const Owners owners(objects);
  std::vector<std::pair<PlacedObject*, PlacedObject*>> pairs;
  std::vector<std::string> both;
  for (PlacedObject& object : objects) {
    if (Owners::isCollision(object)) pairs.emplace_back(&object, owners.of(object));
    if (!object.meshes.empty() && beforeHint(object.name, kVisibleCollision)) both.push_back(object.name);
  }

  std::vector<std::string> used;
  std::vector<std::string> alone;
  for (const auto& [collision, owner] : pairs) {
    (owner != nullptr ? used : alone).push_back(collision->name);
    if (owner == nullptr) continue;
    const std::string material = mainMaterial(*owner, collision->bounds.grown(kHullSlack));
    for (Mesh& mesh : collision->meshes) mesh.material = material;
    collision->name = owner->name;
    collision->isCollision = true;
    for (const auto& [key, value] : owner->properties) collision->properties[key] = value;
  }

  std::vector<std::string> replaced;
  for (const auto& [collision, owner] : pairs) {
    if (owner == nullptr || owner->meshes.empty() || beforeHint(owner->name, kVisibleCollision)) continue;
    replaced.push_back(owner->name);
    owner->meshes.clear();
  }
  note(notes, "collision meshes used", std::move(used));
  note(notes, "visible meshes ignored in their favour", std::move(replaced));
  note(notes, "collision meshes with no visible mesh, used as they are", std::move(alone));
  note(notes, "visible meshes that are their own collision", std::move(both));
}

void note(std::vector<std::string>& notes, std::string_view what, std::vector<std::string> names) {
  if (names.empty()) return;
  std::ranges::sort(names);
  const std::size_t count = names.size();
  names.resize(std::min(count, kNamesInNote));
  notes.push_back(fmt::format("{}: {}", what, fmt::join(names, ", ")));
  if (count > names.size()) notes.back() += fmt::format(" and {} more", count - names.size());
}

}  // namespace coverbake::importer
