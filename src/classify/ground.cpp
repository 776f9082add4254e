// A word does not take away the only ground that there is.
#include <map>
#include <set>

#include "classify/rules.hpp"
#include "mesh/instance.hpp"
#include "mesh/sampling.hpp"
#include "probes.hpp"
#include "steps.hpp"

namespace coverbake::inline classifier {
namespace {

constexpr float kFloorCosine = 0.7F;
constexpr std::size_t kProbesPerFloor = 16;

// These are in metres.
constexpr float kDeepestFooting = 0.12F;  // A prop may be sunk this far into its floor. What floats lies deeper.
constexpr float kWidestFootGap = 0.05F;
constexpr float kLowestProp = 0.3F;
constexpr float kFarBelow = 1000;

/// How far the place lies above the triangle, if that is a floor straight below or above it.
std::optional<float> heightOver(Vec3 place, Vec3 a, Vec3 b, Vec3 c) {
  const Vec3 normal = normalized(cross(b - a, c - a));
  if (normal.y < kFloorCosine || !isOverTriangle(place, kUp, a, b, c)) return std::nullopt;
  return dot(place - a, normal) / normal.y;
}

/// Spreads probes evenly over the part of a mesh that faces up. It adds none if there is no such part.
void addFloorProbes(Mesh& mesh, std::vector<SurfaceProbe>& probes) {
  const auto floorArea = [](Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = cross(b - a, c - a);
    return normal.y > kFloorCosine * length(normal) ? double{normal.y} : 0;
  };
  const PlacedMesh placed(mesh);
  double whole = 0;
  placed.forEachTriangle([&](Vec3 a, Vec3 b, Vec3 c) { whole += floorArea(a, b, c); });
  double passed = 0;
  std::size_t added = 0;
  placed.forEachTriangle([&](Vec3 a, Vec3 b, Vec3 c) {
    passed += floorArea(a, b, c);
    while (added < kProbesPerFloor && (static_cast<double>(added) + 0.5) * whole < passed * kProbesPerFloor)
      probes.push_back({spreadOverTriangle(++added, a, b, c), kUp, &mesh});
  });
}

/// The floors that have other ground under less than a quarter of them.
std::vector<Mesh*> withNothingUnder(std::span<Mesh* const> floors, std::span<Mesh* const> meshes,
                                    const Settings& settings) {
  std::vector<SurfaceProbe> probes;
  for (Mesh* floor : floors) addFloorProbes(*floor, probes);
  runProbes(meshes, probes,
            {{{0, -kWidestFootGap, 0}, {0, kFarBelow, 0}},
             [&](const Mesh& mesh) { return classOf(mesh, settings).blocks; },
             [](const SurfaceProbe& probe, Vec3 a, Vec3 b, Vec3 c) {
               return heightOver(probe.place, a, b, c).value_or(-kInfinity) > -kWidestFootGap;
             }});
  std::map<Mesh*, std::size_t> backed;
  for (const SurfaceProbe& probe : probes) backed[probe.from] += probe.found != nullptr ? 1 : 0;
  std::vector<Mesh*> bare;
  for (const auto& [floor, count] : backed)
    if (count < kProbesPerFloor / 4) bare.push_back(floor);
  return bare;
}

/// The materials of the floors that something stands on. One floor speaks for the other modules of its street.
std::set<std::string_view> materialsStoodOn(std::span<Mesh* const> floors, std::span<Mesh* const> meshes,
                                            const Settings& settings) {
  std::vector<SurfaceProbe> feet;
  for (Mesh* mesh : meshes) {
    const Bounds box = looseBounds(*mesh);
    if (box.max.y - box.min.y >= kLowestProp && !classOf(*mesh, settings).ignored)
      feet.push_back({flat(box.min + box.max) / 2 + kUp * box.min.y, kUp, mesh});
  }
  std::map<std::string_view, std::vector<Mesh*>> byMaterial;
  for (Mesh* floor : floors) byMaterial[floor->material].push_back(floor);

  std::set<std::string_view> stoodOn;
  for (const auto& [material, modules] : byMaterial) {
    for (SurfaceProbe& foot : feet) foot.found = nullptr;
    runProbes(modules, feet,
              {{{0, -kDeepestFooting, 0}, {0, kWidestFootGap, 0}},
               [](const Mesh& /*any*/) { return true; },
               [](const SurfaceProbe& foot, Vec3 a, Vec3 b, Vec3 c) {
                 const float height = heightOver(foot.place, a, b, c).value_or(kInfinity);
                 return height >= -kDeepestFooting && height <= kWidestFootGap;
               }});
    if (std::ranges::any_of(feet, &SurfaceProbe::found)) stoodOn.insert(material);
  }
  return stoodOn;
}

}  // namespace

void keepOnlyGround(std::span<Mesh* const> meshes, std::span<Doubt> doubts, const Settings& settings) {
  std::vector<Mesh*> removed;
  std::map<const Mesh*, Doubt*> doubtOf;
  for (std::size_t i = 0; i < meshes.size(); ++i) {
    const Guess& guess = *meshes[i]->guess;
    if (doubts[i].outcome != Doubt::Outcome::believed || !(isAbsent(guess.kind) || guess.deadly)) continue;
    removed.push_back(meshes[i]);
    doubtOf[meshes[i]] = &doubts[i];
  }
  const std::vector<Mesh*> bare = withNothingUnder(removed, meshes, settings);
  if (bare.empty()) return;
  const std::set<std::string_view> stoodOn = materialsStoodOn(bare, meshes, settings);
  for (Mesh* floor : bare) {
    if (!stoodOn.contains(floor->material)) continue;
    setGuess(*floor, {.surface = floor->guess->surface, .reason = "things stand on it, and no ground lies under it"});
    doubtOf[floor]->outcome = Doubt::Outcome::overruled;
  }
}

}  // namespace coverbake::inline classifier
