// Finds decals by where they lie, so that a poster or a stain never decides what its wall is made of.
#include <map>
#include <set>

#include "classify/rules.hpp"
#include "mesh/instance.hpp"
#include "mesh/sampling.hpp"
#include "probes.hpp"
#include "steps.hpp"

namespace coverbake::inline classifier {
namespace {

constexpr float kNearestGap = 0.0005F;  // Metres. A sheet that is any nearer is a copy of the wall, and not on it.
constexpr float kWidestGap = 0.03F;     // Metres.
constexpr float kParallelCosine = 0.98F;
constexpr float kSteepCosine = 0.7F;
constexpr std::size_t kMostTriangles = 512;
constexpr std::size_t kProbesPerTriangle = 8;

void addProbes(Mesh& sheet, std::size_t triangle, std::size_t count, std::vector<SurfaceProbe>& probes) {
  const auto [a, b, c] = cornersOf(sheet, triangle);
  for (std::size_t i = 1; i <= count; ++i)
    probes.push_back({spreadOverTriangle(i, a, b, c), normalized(cross(b - a, c - a)), &sheet});
}

bool liesOn(const SurfaceProbe& probe, Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 normal = normalized(cross(b - a, c - a));
  const float gap = dot(probe.place - a, normal);
  return gap > kNearestGap && gap < kWidestGap && dot(normal, probe.normal) > kParallelCosine &&
         isOverTriangle(probe.place, normal, a, b, c);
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
  std::vector<SurfaceProbe> first;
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
    // A sheet that was cut along the edge of its picture has many triangles.
    const bool isSimple = countTriangles(*mesh) <= kMostTriangles || mesh->transparency == Transparency::cutOut;
    if (countTriangles(*mesh) == 0 || !isSimple || !isSheet(*mesh)) continue;
    addProbes(*mesh, 0, 1, first);
    if (std::abs(first.back().normal.y) > kSteepCosine) first.pop_back();
  }
  const ProbeSearch backing{Bounds{{}, {}}.grown(kWidestGap),
                            [&](const Mesh& mesh) { return classOf(mesh, settings).hides; }, liesOn};
  runProbes(meshes, first, backing);
  std::erase_if(first, [](const SurfaceProbe& probe) { return probe.found == nullptr; });
  if (first.empty()) return;

  std::vector<SurfaceProbe> all;
  for (const SurfaceProbe& probe : first)
    for (std::size_t triangle = 0; triangle < countTriangles(*probe.from); ++triangle)
      addProbes(*probe.from, triangle, kProbesPerTriangle, all);
  runProbes(meshes, all, backing);
  std::set<const Mesh*> standingFree;
  for (const SurfaceProbe& probe : all)
    if (probe.found == nullptr) standingFree.insert(probe.from);
  for (const SurfaceProbe& probe : first)
    if (!standingFree.contains(probe.from)) {
      probe.from->role = Role::decal;
      setGuess(*probe.from, judge(*probe.from).guess);
    }
}

}  // namespace coverbake::inline classifier
