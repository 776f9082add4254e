#include "navmesh/ground_rules.hpp"

#include "bake/turned_box.hpp"

namespace coverbake::baker {
namespace {

/// The middles of cells are at round numbers, where a ray can slip between two triangles.
constexpr Vec3 kOffMiddle{0.002F, 0, 0.003F};  // Metres.

void combine(GroundTerms& terms, bool closed, float cost) {
  terms = {terms.closed || closed, std::max(terms.cost, cost)};
}

}  // namespace

GroundRules::GroundRules(std::span<const Triangle> triangles, const GroundInputs& inputs, float lowest,
                         const Grid& grid, const BodyMetrics& metrics, Rays& rays)
    : grid_(grid), metrics_(metrics), rays_(rays), zones_(inputs.zones) {
  for (const std::span<const Triangle> some : {triangles, std::span(inputs.overlays)}) {
    for (const Triangle& triangle : some) {
      const ClassedPart& part = *triangle.part;
      if (!part.affectsGround()) continue;
      // A sea that lies under the whole tile, or that all of it can be waded in, changes nothing.
      const bool onlyDrowns = part.liquid == Liquid::water && part.walkable && part.cost == 1;
      if (triangle.bounds().max.y < lowest + (onlyDrowns ? metrics.wade : -grid.cellHeight)) continue;
      if ((layerOf(part) & layer::solid) != 0) {
        for (const Vec3 corner : triangle.corners) solids_.add(corner);
        hasDeadlySolids_ = hasDeadlySolids_ || part.liquid == Liquid::deadly;
      } else {
        volumes_.try_emplace({part.liquid, part.walkable, part.cost}, grid).first->second.add(triangle, false);
      }
    }
  }
}

// Rays decide, since a road may lie on mud more closely than levels can tell.
GroundTerms GroundRules::ofSolids(Vec3 feet, float headroom) const {
  GroundTerms terms;
  const Vec3 ankle = feet + kOffMiddle + kUp * grid_.cellHeight;
  if (!solids_.overlaps({ankle - kUp * (2 * metrics_.climb), ankle + kUp * headroom})) return terms;
  if (const auto ground = rays_.surface({ankle, -kUp, 2 * metrics_.climb}, layer::solid))
    terms = {!ground->part->walkable || ground->part->liquid == Liquid::deadly, ground->part->cost};
  if (hasDeadlySolids_ && !terms.closed)
    if (const auto roof = rays_.surface({ankle, kUp, headroom + metrics_.climb}, layer::solid))
      terms.closed = roof->part->liquid == Liquid::deadly;
  return terms;
}

// Gives how many levels of the volume are over the floor, if a body there is in it. A surface that is out of the body's
// reach counts if it faces up, since the body is then under it.
std::optional<int> GroundRules::depthIn(const Heightfield& volume, int column, int floor, int ceiling) const {
  std::optional<int> depth;
  for (const SolidSpan* span = volume.lowest(column); span != nullptr && span->bottom <= ceiling;
       span = volume.above(*span)) {
    if (span->top < floor) continue;
    const bool withinReach = span->bottom < floor + grid_.headroom;
    if (!withinReach && (span->faces & SolidSpan::kUpward) == 0) break;
    depth = span->top - floor;
  }
  return depth;
}

GroundTerms GroundRules::at(int column, int floor, int ceiling) const {
  const Vec3 feet = grid_.middleOf(column, floor);
  GroundTerms terms = ofSolids(feet, static_cast<float>(ceiling - floor) * grid_.cellHeight);
  for (const auto& [effect, volume] : volumes_) {
    const auto [liquid, walkable, cost] = effect;
    const std::optional<int> depth = depthIn(volume, column, floor, ceiling);
    if (!depth) continue;
    const bool drowns =
        liquid == Liquid::water && static_cast<float>(*depth) * grid_.cellHeight > metrics_.wade + Grid::kEpsilon;
    combine(terms, drowns || liquid == Liquid::deadly || !walkable, cost);
  }
  // A floor is up to a level above the real ground, on which a zone may rest.
  for (const Zone& zone : zones_)
    if (containsTurned(zone.bounds, zone.yaw, feet + kUp * Grid::kEpsilon) ||
        containsTurned(zone.bounds, zone.yaw, feet - kUp * grid_.cellHeight))
      combine(terms, !zone.walkable, zone.cost);
  return terms;
}

}  // namespace coverbake::baker
