#include "probes.hpp"

#include "mesh/instance.hpp"

namespace coverbake::inline classifier {

void runProbes(std::span<Mesh* const> meshes, std::span<SurfaceProbe> probes, const ProbeSearch& search) {
  if (probes.empty()) return;
  const auto alongX = [](const SurfaceProbe& probe) { return probe.place.x; };
  const auto widened = [&](const Bounds& box) {
    return Bounds{box.min + search.margin.min, box.max + search.margin.max};
  };
  std::ranges::sort(probes, {}, alongX);
  std::vector<SurfaceProbe*> near;
  for (const Mesh* mesh : meshes) {
    const Bounds reach = widened(looseBounds(*mesh));
    near.clear();
    for (auto probe = std::ranges::lower_bound(probes, reach.min.x, {}, alongX);
         probe != probes.end() && probe->place.x <= reach.max.x; ++probe)
      if (probe->found == nullptr && probe->from != mesh && reach.contains(probe->place)) near.push_back(&*probe);
    if (near.empty() || !search.counts(*mesh)) continue;

    PlacedMesh(*mesh).forEachTriangle([&](Vec3 a, Vec3 b, Vec3 c) {
      Bounds box;
      for (const Vec3 corner : {a, b, c}) box.add(corner);
      box = widened(box);
      auto probe =
          std::ranges::lower_bound(near, box.min.x, {}, [](const SurfaceProbe* each) { return each->place.x; });
      for (; probe != near.end() && (*probe)->place.x <= box.max.x; ++probe)
        if (box.contains((*probe)->place) && search.meets(**probe, a, b, c)) (*probe)->found = mesh;
    });
  }
}

bool isOverTriangle(Vec3 place, Vec3 direction, Vec3 a, Vec3 b, Vec3 c) {
  const auto isInside = [&](Vec3 from, Vec3 to) { return dot(cross(to - from, place - from), direction) >= 0; };
  return isInside(a, b) && isInside(b, c) && isInside(c, a);
}

}  // namespace coverbake::inline classifier
