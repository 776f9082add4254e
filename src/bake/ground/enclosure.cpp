#include "ground/enclosure.hpp"

#include "bake/nav_shape.hpp"
#include "core/geometry.hpp"
#include "merge/components.hpp"

namespace coverbake::baker {
namespace {

/// What ends the navmesh is within this many body radii of its edge.
constexpr float kWallReach = 3;

/// Places on the navmesh are at round numbers, where a ray can slip between two triangles.
constexpr Vec3 kOffGrid{0.002F, 0, 0.003F};  // Metres.

bool meetsBack(Rays& rays, const Ray& ray) {
  const auto hit = rays.surface(ray, layer::solid);
  return hit && dot(hit->normal, ray.direction) > 0;
}

Vec3 middleOf(std::span<const Vec3> corners) {
  Vec3 sum;
  for (const Vec3 corner : corners) sum = sum + corner;
  return sum / static_cast<float>(corners.size());
}

/// The length of a polygon's walls that are seen from behind, less that of its other walls.
std::int64_t backsRound(const NavPolygon& polygon, const Outline& outline, const BodyMetrics& metrics, Rays& rays) {
  constexpr float kCentimetres = 100;
  std::int64_t backs = 0;
  for (std::size_t corner = 0; corner < outline.corners().size(); ++corner) {
    if (polygon.neighbours[corner] != NavPolygon::kNone) continue;
    const auto [a, b] = outline.side(corner);
    const Ray outward{mix(a, b, 0.5F) + kOffGrid + kUp * metrics.chest, -leftOf(normalized(flat(b - a))),
                      kWallReach * metrics.radius};
    backs += std::lround(flatDistance(a, b) * kCentimetres) * (meetsBack(rays, outward) ? 1 : -1);
  }
  return backs;
}

}  // namespace

std::vector<Enclosure> findEnclosures(const NavTile& nav, const Scenery& scenery, const BodyMetrics& metrics,
                                      Rays& rays) {
  const Components components(nav);
  std::vector<Enclosure> enclosures(components.areas.size());
  std::vector<bool> tried(enclosures.size());
  for (std::size_t index = 0; index < nav.polygons.size(); ++index) {
    const std::uint16_t component = components.ofPolygon[index];
    if (component == Components::kNone || !enclosures[component].roofed) continue;
    const Outline outline(nav, nav.polygons[index]);
    const Vec3 chest = middleOf(outline.corners()) + kOffGrid + kUp * metrics.chest;
    // Most tiles of open country cast no ray, and so never build a tree. A look at the triangles keeps it so.
    const Bounds overhead{chest + kUp * (metrics.height - metrics.chest), chest + kUp * kMaxCoordinate};
    const auto isOverhead = [&](const Bounds& box) { return box.overlaps(overhead); };
    const bool mayBeRoofed = tried[component] ||
                             std::ranges::any_of(scenery.triangles, isOverhead, &Triangle::bounds) ||
                             std::ranges::any_of(scenery.models, isOverhead, &PlacedModel::bounds);
    tried[component] = true;
    const bool roofed = mayBeRoofed && meetsBack(rays, {chest, kUp, kMaxCoordinate});
    enclosures[component].add({roofed, roofed ? backsRound(nav.polygons[index], outline, metrics, rays) : 0});
  }
  return enclosures;
}

}  // namespace coverbake::baker
