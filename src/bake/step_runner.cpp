#include "step_runner.hpp"

#include "bake/turned_box.hpp"
#include "core/nav_rules.hpp"
#include "core/occluders.hpp"
#include "corrections/corrections.hpp"
#include "navmesh/navmesh.hpp"
#include "rebake/kept_builds.hpp"
#include "rebake/tile_cache.hpp"
#include "report/progress.hpp"

namespace coverbake::baker {

namespace {

GroundInputs groundInputsOf(const BakeInputs& inputs, TileKey tile) {
  const Vec3 origin = cornerOf(tile.coord);
  const Bounds local = navmeshColumn(BodyMetrics(inputs.settings.bodies[tile.body]));
  const Bounds column{local.min + origin, local.max + origin};
  GroundInputs ground{inputs.level.overlays().over(column, origin)};
  for (const Zone& zone : inputs.settings.zones) {
    if (zone.walkable && zone.cost == 1) continue;
    Bounds reach;
    for (const Vec3 corner : cornersOfTurned(zone.bounds, zone.yaw)) reach.add(corner);
    if (reach.overlaps(column))
      ground.zones.push_back({.bounds = {zone.bounds.min - origin, zone.bounds.max - origin},
                              .yaw = zone.yaw,
                              .cost = zone.cost,
                              .walkable = zone.walkable});
  }
  return ground;
}

float leastIslandIn(const Settings& settings, TileKey tile) {
  const Body& body = settings.bodies[tile.body];
  const Bounds near = columnOf(tile.coord).grown(snapReach(body));
  const auto endsNear = [&](const Link& link) { return near.contains(link.from) || near.contains(link.to); };
  const bool mayBeLinked = body.drop || body.mantle || body.vault || std::ranges::any_of(settings.links, endsNear);
  return mayBeLinked ? 0 : settings.minIslandArea;
}

}  // namespace

void StepRunner::build(BuildTile* buildTile) {
  TileList tiles = dirty_.tilesFor(Step::build);
  // The heavy tiles go first, so that no thread is left with one of them at the end.
  std::ranges::stable_sort(tiles, std::greater(), [&](const TileResults* tile) {
    return std::bit_width(inputs_.level.countNear(tile->key.coord));
  });

  Progress progress(inputs_.options, stage::cover, tiles.size());
  inputs_.workers.forEach(tiles.size(), [&](std::size_t i) {
    TileResults& tile = *tiles[i];
    const auto [body, coord] = tile.key;
    const TileJob job{inputs_.settings,
                      body,
                      coord,
                      inputs_.corrections.manualIn(tile.key),
                      extras_.traces,
                      extras_.keepsFootprints,
                      groundInputsOf(inputs_, tile.key),
                      leastIslandIn(inputs_.settings, tile.key)};
    tile.cacheKey = cacheKeyOf(job, inputs_.level.reachHash(coord));
    auto cached = kept_ != nullptr ? kept_->find(tile.cacheKey) : std::nullopt;
    if (!cached && cache_ != nullptr) cached = cache_->loadBuild(tile.cacheKey);
    if (cached) {
      tile.built = *std::move(cached);
    } else {
      tile.built = buildTile(job, inputs_.level.near(coord), inputs_.device);
      if (cache_ != nullptr) cache_->saveBuild(tile.cacheKey, tile.built);
      statistics_.addBuild(tile.built.cost);
    }
    if (kept_ != nullptr) kept_->keep(tile.cacheKey, tile.built);
    inputs_.corrections.reservePinnedIds(tile.built.points);
    if (const auto& region = extras_.traceRegion) {
      std::erase_if(tile.built.log.traced,
                    [&](const TracedCandidate& each) { return !region->contains(each.position); });
      tile.built.log.traced.shrink_to_fit();
    }
    progress.advance();
  });
  statistics_.finishBuilds();
}

void StepRunner::eachColumn(Vector<std::byte> (*findOccluders)(const TiledLevel&, TileCoord)) {
  // A tile with fewer triangles than this is quicker to pack again than to read from the cache.
  constexpr std::size_t kWorthCaching = 500;
  const TiledLevel& level = inputs_.level;
  const std::vector<TileCoord> columns = dirty_.columnsForSight();
  std::vector<std::shared_ptr<const Occluders>> results(columns.size());
  Progress progress(inputs_.options, stage::sight, columns.size());
  inputs_.workers.forEach(columns.size(), [&](std::size_t i) {
    const bool cached = cache_ != nullptr && level.countNear(columns[i]) >= kWorthCaching;
    auto packed = cached ? cache_->loadSight(columns[i]) : std::nullopt;
    if (!packed) {
      packed = findOccluders(level, columns[i]);
      if (cached) cache_->saveSight(columns[i], *packed);
    }
    if (!packed->empty()) results[i] = level.art().withModels(*std::move(packed));
    progress.advance();
  });

  for (const TileCoord column : inputs_.unbaked) sight_[column] = nullptr;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    std::shared_ptr<const Occluders>& kept = sight_[columns[i]];
    if (!results[i])
      sight_.erase(columns[i]);
    else if (!kept || !std::ranges::equal(kept->packed(), results[i]->packed()))
      kept = results[i];
    // A game queries a live level's snapshots, and no query should have to build a tile's tree.
    if (results[i] && extras_.keepsFootprints) kept->prepare();
  }
  statistics_.finish(stage::sight);
}

}  // namespace coverbake::baker
