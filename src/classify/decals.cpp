// Finds decals by where they lie, so that a poster or a stain never decides what its wall is made of.
#include <map>
#include <set>

#include "classify/rules.hpp"
#include "mesh/instance.hpp"
#include "mesh/sampling.hpp"
#include "steps.hpp"

namespace coverbake::inline classifier {
namespace {

constexpr float kNearestGap = 0.0005F;  // Metres. A sheet that is any nearer is a copy of the wall, and not on it.
constexpr float kWidestGap = 0.03F;     // Metres.
constexpr float kParallelCosine = 0.98F;
constexpr float kSteepCosine = 0.7F;
constexpr std::size_t kMostTriangles = 512;
constexpr std::size_t kProbesPerTriangle = 8;

/// A place on a sheet that may be a decal.
struct Probe {
  Vec3 place, normal;
  Mesh* sheet = nullptr;
  bool isBacked = false;
};

void addProbes(Mesh& sheet, std::size_t triangle, std::size_t count, std::vector<Probe>& probes) {
  const auto [a, b, c] = cornersOf(sheet, triangle);
  for (std::size_t i = 1; i <= count; ++i)
    probes.push_back({spreadOverTriangle(i, a, b, c), normalized(cross(b - a, c - a)), &sheet});
}

bool liesOn(const Probe& probe, Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 normal = normalized(cross(b - a, c - a));
  const float gap = dot(probe.place - a, normal);
  const auto isInside = [&](Vec3 from, Vec3 to) { return dot(cross(to - from, probe.place - from), normal) >= 0; };
  return gap > kNearestGap && gap < kWidestGap && dot(normal, probe.normal) > kParallelCosine && isInside(a, b) &&
         isInside(b, c) && isInside(c, a);
}

/// Marks each probe that has the front of an opaque surface just behind it.
void findBacking(std::span<Mesh* const> meshes, std::vector<Probe>& probes, const Settings& settings) {
  const auto alongX = [](const Probe& probe) { return probe.place.x; };
  std::ranges::sort(probes, {}, alongX);
  std::vector<Probe*> near;
  for (const Mesh* mesh : meshes) {
    const Bounds reach = looseBounds(*mesh).grown(kWidestGap);
    near.clear();
    for (auto probe = std::ranges::lower_bound(probes, reach.min.x, {}, alongX);
         probe != probes.end() && probe->place.x <= reach.max.x; ++probe)
      if (!probe->isBacked && probe->sheet != mesh && reach.contains(probe->place)) near.push_back(&*probe);
    if (near.empty() || !classOf(*mesh, settings).hides) continue;

    PlacedMesh(*mesh).forEachTriangle([&](Vec3 a, Vec3 b, Vec3 c) {
      Bounds box;
      for (const Vec3 corner : {a, b, c}) box.add(corner);
      box = box.grown(kWidestGap);
      auto probe = std::ranges::lower_bound(near, box.min.x, {}, [](const Probe* each) { return each->place.x; });
      for (; probe != near.end() && (*probe)->place.x <= box.max.x; ++probe)
        if (box.contains((*probe)->place) && liesOn(**probe, a, b, c)) (*probe)->isBacked = true;
    });
  }
}

/// Whether a surface is open, as a sheet is. The normals of a closed solid cancel, and it is no decal.
bool isOpen(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices) {
  constexpr float kClosedResidue = 0.01F;
  Vec3 sum;
  float area = 0;
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Vec3 a = vertices[indices[i]];
    const Vec3 normal = cross(vertices[indices[i + 1]] - a, vertices[indices[i + 2]] - a);
    sum = sum + normal;
    area += length(normal);
  }
  return length(sum) > kClosedResidue * area;
}

}  // namespace

void findDecals(std::span<Mesh* const> candidates, const Settings& settings) {
  // One probe on each sheet rules out nearly all of them. Only the rest are probed all over.
  std::vector<Mesh*> meshes;
  std::vector<Probe> first;
  std::map<const Geometry*, bool> openness;
  const auto isSheet = [&](const Mesh& mesh) {
    if (!mesh.instance) return isOpen(mesh.vertices, mesh.indices);
    const auto [open, isNew] = openness.try_emplace(mesh.instance->geometry.get());
    if (isNew) open->second = isOpen(open->first->vertices, open->first->indices);
    return open->second;
  };
  for (Mesh* mesh : candidates) {
    if (mesh->role != Role::object && mesh->role != Role::visual) continue;
    meshes.push_back(mesh);
    if (countTriangles(*mesh) > kMostTriangles || !isSheet(*mesh)) continue;
    addProbes(*mesh, 0, 1, first);
    if (std::abs(first.back().normal.y) > kSteepCosine) first.pop_back();
  }
  if (first.empty()) return;
  findBacking(meshes, first, settings);
  std::erase_if(first, [](const Probe& probe) { return !probe.isBacked; });
  if (first.empty()) return;

  std::vector<Probe> all;
  for (const Probe& probe : first)
    for (std::size_t triangle = 0; triangle < countTriangles(*probe.sheet); ++triangle)
      addProbes(*probe.sheet, triangle, kProbesPerTriangle, all);
  findBacking(meshes, all, settings);
  std::set<const Mesh*> standingFree;
  for (const Probe& probe : all)
    if (!probe.isBacked) standingFree.insert(probe.sheet);
  for (const Probe& probe : first)
    if (!standingFree.contains(probe.sheet)) {
      probe.sheet->role = Role::decal;
      setGuess(*probe.sheet, guessKind(*probe.sheet));
    }
}

}  // namespace coverbake::inline classifier
