#include "analysis/materials.hpp"

#include <map>
#include <set>
#include <tuple>

#include "mesh/instance.hpp"

namespace coverbake::app::inline analysis {
namespace {

/// The meshes of one material that are read alike.
struct Group {
  Reading reading;
  std::set<std::string> objects;
  std::size_t triangles = 0;

  /// Being hidden, a collider or left out by a rule is a matter of an object, so such a group speaks for its material
  /// only if there is no other.
  auto rank() const {
    const MeshKind kind = reading.taken.kind;
    return std::pair(kind != MeshKind::collision && kind < MeshKind::hidden && !reading.taken.ignoredByRule, triangles);
  }
};

auto outcomeOf(const MeshClass& taken) {
  return std::tuple(taken.kind, taken.surface.name, taken.blocks, taken.hides, taken.givesCover, taken.door,
                    taken.liquid, taken.walkable, taken.cost);
}

/// A visible mesh with a collider is listed as if it stopped bodies itself, since the collider is listed beside it.
Reading read(const Mesh& mesh, const Settings& settings) {
  Reading reading{mesh.material, {}, explainClass(mesh, settings)};
  if (mesh.role != Role::visual) {
    reading.taken = classOf(mesh, settings);
    return reading;
  }
  Mesh whole = mesh;
  whole.role = Role::object;
  reading.taken = classOf(whole, settings);
  return reading;
}

}  // namespace

MaterialList listMaterials(const Level& level, const Settings& settings) {
  std::map<std::string, std::map<decltype(outcomeOf({})), Group>> byMaterial;
  for (const Mesh& mesh : level.meshes) {
    Reading reading = read(mesh, settings);
    Group& group = byMaterial[mesh.material][outcomeOf(reading.taken)];
    if (group.objects.empty()) group.reading = std::move(reading);
    group.objects.insert(mesh.object);
    group.triangles += countTriangles(mesh);
  }

  MaterialList list;
  for (auto& [material, groups] : byMaterial) {
    const auto usual = std::ranges::max_element(groups, {}, [](const auto& entry) { return entry.second.rank(); });
    list.materials.push_back(std::move(usual->second.reading));
    groups.erase(usual);
    for (auto& [outcome, group] : groups) {
      group.reading.objects.assign(group.objects.begin(), group.objects.end());
      list.exceptions.push_back(std::move(group.reading));
    }
  }
  return list;
}

}  // namespace coverbake::app::inline analysis
