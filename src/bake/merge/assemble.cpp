#include "merge/assemble.hpp"

#include "corrections/corrections.hpp"
#include "cover/criteria.hpp"
#include "lines/join.hpp"
#include "merge/islands.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {
namespace {

/// Links a point to the nearest one on each side that it can move straight to.
void linkNeighbours(Point& point, const PlacedPoint& placed, std::span<const PlacedPoint* const> others,
                    const BodyMetrics& metrics) {
  constexpr float kAlongOneWall = 0.7F;  // The cosine of 45 degrees.
  const float outOfLine = 0.5F * metrics.widthScale;
  std::array<float, 2> nearest{kInfinity, kInfinity};
  for (const PlacedPoint* other : others) {
    const Vec3 offset = other->point.position - point.position;
    if (std::abs(dot(offset, point.facing)) > outOfLine || dot(other->point.facing, point.facing) < kAlongOneWall)
      continue;
    const float leftward = dot(offset, leftOf(point.facing));
    const float along = std::abs(leftward);
    const unsigned side = leftward > 0 ? 0 : 1;
    if (along < metrics.radius || along > std::min(placed.room[side].clear, other->room[1 - side].clear)) continue;
    if (std::abs(offset.y) > metrics.climb + along / 2) continue;
    if (along > nearest[side] || (along == nearest[side] && other->point.id > point.neighbours[side])) continue;

    nearest[side] = along;
    point.neighbours[side] = other->point.id;
    const bool gap = (point.actions & (action::leanLeftCrouched << side)) != 0 || placed.room[side].gapAt < along;
    point.actions &= ~((action::slideLeft | action::dashLeft) << side);
    point.actions |= (gap ? action::dashLeft : action::slideLeft) << side;
  }
}

/// Gives the result the tile's navmesh and links, without what is inside solids. Returns each polygon's new number.
std::vector<std::uint16_t> addGround(const TileResults& tile, Tile& result) {
  const NavTile& built = tile.built.nav;
  result.nav = built;
  result.nav.polygons.clear();
  std::vector<std::uint16_t> numbers(built.polygons.size(), NavPolygon::kNone);
  for (std::size_t polygon = 0; polygon < built.polygons.size(); ++polygon) {
    const Island island = tile.islandOf(static_cast<std::uint16_t>(polygon));
    if (island.enclosure.isInsideSolid()) continue;
    numbers[polygon] = static_cast<std::uint16_t>(result.nav.polygons.size());
    result.nav.polygons.push_back(built.polygons[polygon]);
    result.islands.push_back(island.id);
  }
  for (NavPolygon& polygon : result.nav.polygons)
    for (std::uint16_t& neighbour : polygon.neighbours)
      if (neighbour < NavPolygon::kPortal) neighbour = numbers[neighbour];

  const auto& [links, ways] = tile.landings;
  for (std::size_t i = 0; i < links.size(); ++i)
    if (!tile.islands[ways[i].from].enclosure.isInsideSolid()) result.links.push_back(links[i]);
  return numbers;
}

Tile assemble(const TileResults& tile, const BakeInputs& inputs) {
  const Corrections& corrections = inputs.corrections;
  const std::optional<Bounds>& region = inputs.options.bounds;
  const BodyMetrics metrics(inputs.settings.bodies[tile.key.body]);
  Tile result{tile.key.body, tile.key.coord};
  const std::vector<std::uint16_t> polygonNumbers = addGround(tile, result);

  TileLines lines = tile.lines;

  const auto wanted = [&](const TileResults& of, std::size_t i) {
    return of.keeps(i) && (!region || region->contains(of.built.points[i].point.position));
  };
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < tile.outcomes.size(); ++i)
    if (wanted(tile, i)) kept.push_back(i);
  std::ranges::sort(kept, {}, [&](std::size_t i) { return tile.built.points[i].point.id; });

  const Bounds window =
      columnOf(tile.key.coord).grown(buildReachOf(inputs.settings, inputs.settings.bodies[tile.key.body]));
  std::vector<const PlacedPoint*> others;
  for (const TileResults* near : tile.around)
    for (std::size_t i = 0; near != nullptr && !kept.empty() && i < near->outcomes.size(); ++i)
      if (wanted(*near, i) && window.contains(near->built.points[i].point.position))
        others.push_back(&near->built.points[i]);

  const TileOverrides overrides = corrections.overridesIn(tile);
  result.points.reserve(kept.size());
  for (const std::size_t i : kept) {
    const PlacedPoint& placed = tile.built.points[i];
    Point& point = result.points.emplace_back(placed.point);
    point.island = tile.islandOf(placed.polygon).id;
    linkNeighbours(point, placed, others, metrics);
    corrections.inherit(point, inputs.level);
    if (const SharedLine line = lineUnder(tile, point, metrics.radius)) {
      point.line = line->id;
      lines.add(line);
    }
    corrections.amend(point, tile.key, i, overrides);
    if (std::ranges::count(tile.isolated, point.island) > 0) point.tags |= tag::isolated;
    result.places.push_back({placed.polygon != NavPolygon::kNone ? polygonNumbers[placed.polygon] : NavPolygon::kNone});
  }
  result.lines.assign(lines.sorted.begin(), lines.sorted.end());
  return result;
}

}  // namespace

std::shared_ptr<const Tile> assembleTile(const TileResults& tile, const BakeInputs& inputs) {
  const std::optional<Bounds>& region = inputs.options.bounds;
  Tile whole = assemble(tile, inputs);
  const bool hasGround = !whole.nav.polygons.empty() && (!region || columnOf(tile.key.coord).overlaps(*region));
  return hasGround || !whole.points.empty() ? std::make_shared<Tile>(std::move(whole)) : nullptr;
}

World assembleWorld(const BakeInputs& inputs, const SightGrid& sight) {
  const Settings& settings = inputs.settings;
  auto world = std::make_shared<WorldData>();
  world->bodies.assign(settings.bodies.begin(), settings.bodies.end());
  world->links.assign(settings.links.begin(), settings.links.end());
  world->oneWays = listOneWays(inputs);
  world->customTags = inputs.corrections.customTags();
  world->sightRange = settings.sightRange;
  world->digCost = settings.digCost;
  world->catalogue = inputs.catalogue;
  for (const auto& [column, occluders] : sight) world->sight.push_back({column, occluders});
  for (const auto& [key, tile] : inputs.tiles)
    if (tile.assembled) world->tiles.push_back(tile.assembled);
  return World(std::move(world));
}

}  // namespace coverbake::baker
