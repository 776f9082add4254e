// Finds the ground: its height on a polygon, and the polygon under a place.
#include "core/geometry.hpp"
#include "core/nav_rules.hpp"
#include "runtime/graph.hpp"

namespace coverbake::runtime {
namespace {

/// Metres within which a place counts as a cover point's own. Text files round positions to a millimetre.
constexpr float kAtPoint = 0.005F;

/// Picks the triangle that holds a place, as seen from above, or else the one that it is least outside of.
class HeightFinder {
 public:
  explicit HeightFinder(Vec3 place) : place_(place), height_(place.y) {}

  bool found() const { return leastWeight_ >= 0; }
  float height() const { return height_; }

  void offer(Vec3 a, Vec3 b, Vec3 c) {
    constexpr float kLeastArea = 1e-6F;  // Square metres. A triangle that stands on its edge has no one height.
    const float area = leftness(a, b, c);
    if (std::abs(area) < kLeastArea) return;
    const float ofA = leftness(b, c, place_) / area;
    const float ofB = leftness(c, a, place_) / area;
    const float least = std::min({ofA, ofB, 1 - ofA - ofB});
    if (least <= leastWeight_) return;
    leastWeight_ = least;
    height_ =
        std::clamp(c.y + ofA * (a.y - c.y) + ofB * (b.y - c.y), std::min({a.y, b.y, c.y}), std::max({a.y, b.y, c.y}));
  }

 private:
  Vec3 place_;
  float height_, leastWeight_ = -kInfinity;
};

}  // namespace

Vec3 nearestWithin(std::span<const Vec3> outline, Vec3 p) {
  Vec3 nearest = p;
  float least = kInfinity;
  Vec3 last = outline.back();
  for (const Vec3 corner : outline) {
    if (leftness(last, corner, p) < 0) {
      const Vec3 onSide = nearestFromAbove(last, corner, p);
      if (const Vec3 offset = flat(onSide - p); dot(offset, offset) < least) {
        least = dot(offset, offset);
        nearest = onSide;
      }
    }
    last = corner;
  }
  return nearest;
}

Vec3 Graph::onGround(PolygonId polygon, Vec3 p) {
  const TileGraph& graph = tile(polygon.tile);
  const Bounds& bounds = graph.bounds[polygon.index];
  if (bounds.min.y == bounds.max.y) return {p.x, bounds.min.y, p.z};

  const Tile& source = *world().tiles[polygon.tile];
  const NavPolygon& stored = source.nav.polygons[polygon.index];
  const std::span<const Vec3> corners = graph.shapes[polygon.index].outline();
  const auto vertex = [&](std::size_t index) {
    if (index < corners.size()) return corners[index];
    return cornerOf(source.coord) + source.nav.detailVertices[stored.firstDetailVertex + index - corners.size()];
  };
  HeightFinder finder({p.x, corners[0].y, p.z});
  for (std::size_t i = 0; i < stored.detailTriangleCount && !finder.found(); ++i) {
    const auto& triangle = source.nav.detailTriangles[stored.firstDetailTriangle + i];
    finder.offer(vertex(triangle[0]), vertex(triangle[1]), vertex(triangle[2]));
  }
  for (std::size_t i = 2; stored.detailTriangleCount == 0 && i < corners.size() && !finder.found(); ++i)
    finder.offer(corners[0], corners[i - 1], corners[i]);
  return {p.x, finder.height(), p.z};
}

Place Graph::nearestOn(PolygonId polygon, Vec3 p) {
  return {polygon, onGround(polygon, nearestWithin(tile(polygon.tile).shapes[polygon.index].outline(), p))};
}

std::optional<Place> Graph::locate(std::uint8_t body, Vec3 feet, const GroundFilter& filter) {
  std::optional<Place> atPoint;
  forEachPoint(world(), body, feet, kAtPoint, [&](TileIndex index, std::uint32_t point) {
    const PolygonId id{index, world().tiles[index]->places[point].polygon};
    if (!atPoint && id.index != NavPolygon::kNone && filter.allows(polygon(id))) atPoint = nearestOn(id, feet);
  });
  return atPoint ? atPoint : snap(body, feet, filter);
}

std::optional<Place> Graph::snap(std::uint8_t body, Vec3 feet, const GroundFilter& filter) {
  const Body& size = world().bodies[body];
  std::optional<Place> best;
  float bestGap = kInfinity;
  const float reach = std::min(snapReach(size), kTileSize);
  const Bounds region{feet - Vec3{reach, kSnapBelow * size.height, reach},
                      feet + Vec3{reach, kSnapAbove * size.height, reach}};
  forEachPolygon(body, region, [&](PolygonId id) {
    if (!filter.allows(polygon(id))) return;
    const Place place = nearestOn(id, feet);
    if (const float gap = snapCost(size, place.position - feet).value_or(kInfinity); gap < bestGap) {
      best = place;
      bestGap = gap;
    }
  });
  return best;
}

}  // namespace coverbake::runtime
