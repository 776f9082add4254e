#include "tiles/overlays.hpp"

namespace coverbake::baker {
namespace {

/// A triangle's least corner comes first.
float westOf(const Triangle& triangle) { return triangle.corners[0].x; }

}  // namespace

Bounds Overlays::add(const TiledMesh& tiled) {
  if (!tiled.part.ignored || !tiled.part.affectsGround()) return {};
  Sheet& sheet = sheets_[&tiled];
  tiled.forEachTriangle([&](const Triangle& triangle, std::uint32_t /*index*/) {
    sheet.triangles.push_back(triangle);
    sheet.widest = std::max(sheet.widest, triangle.bounds().max.x - westOf(triangle));
    for (const Vec3 corner : triangle.corners) sheet.bounds.add(corner);
  });
  std::ranges::sort(sheet.triangles, {}, westOf);
  return sheet.bounds;
}

Bounds Overlays::remove(const TiledMesh& tiled) {
  const auto removed = sheets_.extract(&tiled);
  return removed ? removed.mapped().bounds : Bounds{};
}

std::vector<Triangle> Overlays::over(const Bounds& region, Vec3 origin) const {
  std::vector<Triangle> found;
  for (const auto& [tiled, sheet] : sheets_) {
    if (!sheet.bounds.overlaps(region)) continue;
    for (auto triangle = std::ranges::lower_bound(sheet.triangles, region.min.x - sheet.widest, {}, westOf);
         triangle != sheet.triangles.end() && westOf(*triangle) <= region.max.x; ++triangle)
      if (triangle->bounds().overlaps(region))
        for (Vec3& corner : found.emplace_back(*triangle).corners) corner = corner - origin;
  }
  std::ranges::sort(found, {}, [](const Triangle& triangle) {
    const auto [a, b, c] = triangle.corners;
    return std::tuple(triangle.part->hash, a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z);
  });
  return found;
}

}  // namespace coverbake::baker
