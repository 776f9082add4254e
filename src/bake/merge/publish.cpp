#include "merge/publish.hpp"

#include "core/body_metrics.hpp"
#include "geometry/tiled_level.hpp"

namespace coverbake::baker {
namespace {

Island islandOf(const TileState& tile, std::uint16_t polygon) {
  const std::uint16_t patch = polygon == NavPolygon::kNone ? Patches::kNone : tile.patches.ofPolygon[polygon];
  return patch == Patches::kNone ? Island{} : tile.islands[patch];
}

/// Links a point to the nearest one on each side that it can move straight to.
void linkNeighbours(Point& point, const Placed& placed, std::span<const Placed* const> others, const Figure& figure) {
  constexpr float kAlongOneWall = 0.7F;  // The cosine of 45 degrees.
  std::array<float, 2> nearest{kInfinity, kInfinity};
  for (const Placed* other : others) {
    const Vec3 offset = other->point.position - point.position;
    if (std::abs(dot(offset, point.facing)) > 0.5F * figure.wide ||
        dot(other->point.facing, point.facing) < kAlongOneWall)
      continue;
    const float leftward = dot(offset, leftOf(point.facing));
    const float along = std::abs(leftward);
    const unsigned side = leftward > 0 ? 0 : 1;
    if (along < figure.radius || along > std::min(placed.room[side].clear, other->room[1 - side].clear)) continue;
    if (std::abs(offset.y) > figure.climb + along / 2) continue;
    if (along > nearest[side] || (along == nearest[side] && other->point.id > point.neighbours[side])) continue;

    nearest[side] = along;
    point.neighbours[side] = other->point.id;
    const bool gap = (point.actions & (action::leanLeftCrouched << side)) != 0 || placed.room[side].gapAt < along;
    point.actions &= ~((action::slideLeft | action::dashLeft) << side);
    point.actions |= (gap ? action::dashLeft : action::slideLeft) << side;
  }
}

}  // namespace

std::vector<Fate> choose(const TileState& tile, const Settings& settings, const Corrections& corrections) {
  std::vector<Fate> fates = tile.spaced;
  for (std::size_t i = 0; i < fates.size(); ++i) {
    if (fates[i].verdict != Verdict::accepted) continue;
    const Placed& placed = tile.survey.placed[i];
    const Island island = islandOf(tile, placed.polygon);
    if (placed.rank != Rank::manual && island.area < settings.minIslandArea)
      fates[i] = {Verdict::smallIsland, island.area, settings.minIslandArea};
    else if (placed.rank != Rank::manual && !island.reachable)
      fates[i] = {Verdict::unreachable};
    else
      fates[i] = {corrections.verdictOn(placed)};
  }
  return fates;
}

Tile assemble(const TileState& tile, const Settings& settings, const Corrections& corrections,
              const std::optional<Bounds>& region) {
  const Figure figure(settings.bodies[tile.key.body]);
  Tile result{tile.key.body, tile.key.coord};
  result.nav = tile.survey.nav;
  for (std::size_t polygon = 0; polygon < tile.patches.ofPolygon.size(); ++polygon)
    result.islands.push_back(islandOf(tile, static_cast<std::uint16_t>(polygon)).id);

  const auto wanted = [&](const TileState& of, std::size_t i) {
    return of.keeps(i) && (!region || region->contains(of.survey.placed[i].point.position));
  };
  std::vector<std::size_t> kept;
  std::size_t sightSize = 0;
  for (std::size_t i = 0; i < tile.fates.size(); ++i) {
    if (!wanted(tile, i)) continue;
    kept.push_back(i);
    sightSize += sightBytes(tile.survey.placed[i].point);
  }
  if (kept.empty()) return result;
  std::ranges::sort(kept, {}, [&](std::size_t i) { return tile.survey.placed[i].point.id; });

  const Bounds window = columnOf(tile.key.coord).grown(figure.surveyReach);
  std::vector<const Placed*> others;
  for (const TileState* near : tile.around)
    for (std::size_t i = 0; near != nullptr && i < near->fates.size(); ++i)
      if (wanted(*near, i) && window.contains(near->survey.placed[i].point.position))
        others.push_back(&near->survey.placed[i]);

  const std::vector<const ManualPoint*> manual = corrections.manualIn(tile.key);
  result.points.reserve(kept.size());
  result.sight.reserve(sightSize);
  for (const std::size_t i : kept) {
    const Placed& placed = tile.survey.placed[i];
    Point& point = result.points.emplace_back(placed.point);
    point.island = islandOf(tile, placed.polygon).id;
    linkNeighbours(point, placed, others, figure);
    corrections.amend(point, i < manual.size() ? manual[i] : nullptr);
    result.places.push_back({placed.polygon, static_cast<std::uint32_t>(result.sight.size())});
    const std::vector<std::uint8_t>& tables = tile.sight.at(sightKeyOf(placed)).tables;
    result.sight.insert(result.sight.end(), tables.begin(), tables.end());
  }
  return result;
}

}  // namespace coverbake::baker
