#include "step_runner.hpp"

#include "merge/corrections.hpp"
#include "rebake/tile_cache.hpp"
#include "report/progress.hpp"
#include "sight/sight_layer.hpp"

namespace coverbake::baker {

void StepRunner::build(BuildTile* buildTile) {
  TileList tiles = dirty_.tilesFor(Step::build);
  // The heavy tiles go first, so that no thread is left with one of them at the end.
  constexpr std::size_t kHeavyTriangles = 1000;
  std::stable_partition(tiles.begin(), tiles.end(), [&](const TileResults* tile) {
    return inputs_.level.countNear(tile->key.coord) > kHeavyTriangles;
  });

  Progress progress(inputs_.options, stage::cover, tiles.size());
  inputs_.workers.forEach(tiles.size(), [&](std::size_t i) {
    TileResults& tile = *tiles[i];
    const auto [body, coord] = tile.key;
    const TileJob job{inputs_.settings,       body, coord, inputs_.corrections.manualIn(tile.key), extras_.traces,
                      extras_.keepsFootprints};
    tile.cacheKey = cacheKeyOf(job, inputs_.level.reachHash(coord));
    if (auto cached = cache_ != nullptr ? cache_->loadBuild(tile.cacheKey) : std::nullopt) {
      tile.built = *std::move(cached);
    } else {
      tile.built = buildTile(job, inputs_.level.near(coord), inputs_.device);
      if (cache_ != nullptr) cache_->saveBuild(tile.cacheKey, tile.built);
      statistics_.addBuild(tile.built.cost);
    }
    inputs_.corrections.reservePinnedIds(tile.built.points);
    if (const auto& region = extras_.traceRegion) {
      std::erase_if(tile.built.traced, [&](const Candidate& each) { return !region->contains(each.position); });
      tile.built.traced.shrink_to_fit();
    }
    progress.advance();
  });
  statistics_.finishBuilds();
}

void StepRunner::updateSight() {
  const TileList tiles = dirty_.tilesFor(Step::sight);
  std::vector<std::unique_ptr<SightJob>> jobs(tiles.size());
  inputs_.workers.forEach(tiles.size(), [&](std::size_t i) {
    const std::vector<Bounds> sinceCached = cache_ != nullptr ? cache_->loadSight(*tiles[i]) : std::vector<Bounds>();
    jobs[i] = std::make_unique<SightJob>(*tiles[i], inputs_.settings, cache_ != nullptr ? sinceCached : dirty_.edits());
  });
  std::vector<const SightJob*> busy;
  for (const auto& job : jobs) {
    if (job->idle()) continue;
    busy.push_back(job.get());
    dirty_.noteChanged(Step::sight, &job->tile());
  }
  Progress progress(inputs_.options, stage::sight, busy.size());
  statistics_.addRays(castSight(busy, inputs_.level, inputs_.device, inputs_.workers, [&] { progress.advance(); }));
  if (cache_ != nullptr)
    inputs_.workers.forEach(busy.size(), [&](std::size_t i) { cache_->saveSight(busy[i]->tile()); });
  statistics_.finish(stage::sight);
}

}  // namespace coverbake::baker
