#include "bake/nav_shape.hpp"

#include "core/nav_rules.hpp"
#include "tiles/triangle.hpp"

namespace coverbake::baker {

float Outline::area() const { return std::abs(flatArea(corners())); }

PolygonFinder::PolygonFinder(const NavTile& nav) : nav_(nav), bounds_(nav.polygons.size()) {
  for (std::size_t i = 0; i < bounds_.size(); ++i) {
    const NavPolygon& polygon = nav.polygons[i];
    if (polygon.area == Area::diggable) continue;
    const Outline outline(nav, polygon);
    for (const Vec3 corner : outline.corners()) bounds_[i].add(corner);
    for (int v = 0; v < polygon.detailVertexCount; ++v)
      bounds_[i].add(nav.detailVertices[polygon.firstDetailVertex + v]);
  }
}

float PolygonFinder::heightAt(const NavPolygon& polygon, const Outline& outline, Vec3 onPolygon) const {
  const std::span<const Vec3> corners = outline.corners();
  float height = onPolygon.y;
  float least = kInfinity;
  for (int t = 0; t < polygon.detailTriangleCount && least > 0; ++t) {
    std::array<Vec3, 3> triangle;
    for (std::size_t c = 0; c < 3; ++c) {
      const std::size_t index = nav_.detailTriangles[polygon.firstDetailTriangle + t][c];
      triangle[c] = index < corners.size() ? corners[index]
                                           : nav_.detailVertices[polygon.firstDetailVertex + index - corners.size()];
    }
    const Vec3 nearest = nearestFromAbove(triangle, onPolygon);
    if (const float gap = length(flat(nearest - onPolygon)); gap < least) {
      least = gap;
      height = nearest.y;
    }
  }
  return height;
}

template <class CostOf>
NearPolygon PolygonFinder::cheapest(Vec3 p, Vec3 spread, const CostOf& costOf) const {
  NearPolygon best;
  for (std::size_t i = 0; i < bounds_.size(); ++i) {
    if (!bounds_[i].overlaps({p - spread, p + spread})) continue;
    const Outline outline(nav_, nav_.polygons[i]);
    Vec3 spot = nearestFromAbove(outline.corners(), p);
    const float gap = length(flat(spot - p));
    if (gap > spread.x) continue;
    spot.y = heightAt(nav_.polygons[i], outline, spot);
    if (const std::optional<float> cost = costOf(spot - p); cost && *cost < best.cost)
      best = {static_cast<std::uint16_t>(i), gap, *cost};
  }
  return best;
}

NearPolygon PolygonFinder::nearest(Vec3 p, float across, float rise) const {
  return cheapest(p, {across, rise, across}, [&](Vec3 offset) {
    return std::abs(offset.y) <= rise ? std::optional(length(flat(offset)) + std::abs(offset.y)) : std::nullopt;
  });
}

NearPolygon PolygonFinder::snap(Vec3 p, const Body& body) const {
  const Vec3 spread{snapReach(body), body.height * kSnapBelow, snapReach(body)};
  return cheapest(p, spread, [&](Vec3 offset) { return snapCost(body, offset); });
}

}  // namespace coverbake::baker
