#include "rebake/tile_cache.hpp"

#include "core/body_metrics.hpp"
#include "rebake/entries.hpp"

namespace coverbake::baker {

std::uint64_t cacheKeyOf(const TileJob& job, std::uint64_t triangleHash) {
  const Settings& settings = job.settings;
  const Body& body = settings.bodies[job.body];
  Hash key(triangleHash, job.coord.x, job.coord.z, job.body, std::string_view(body.name), body.radius, body.height,
           body.climb, body.slope, settings.method, settings.spacing, settings.minShelter, settings.hidingPlaces);
  for (const ManualPoint* manual : job.manual) key.add(manual->position, manual->facing, manual->id);
  return key.value();
}

std::optional<TileBuild> TileCache::loadBuild(std::uint64_t key) const {
  const auto bytes = store_.read(key);
  return bytes ? decodeTileBuild(*bytes) : std::nullopt;
}

void TileCache::saveBuild(std::uint64_t key, const TileBuild& built) { store_.write(key, encode(built)); }

// The surroundings are in the entry, not in its key, so that after an edit most of its rays still serve.
std::uint64_t TileCache::sightKey(const TileResults& tile) const {
  return Hash(tile.cacheKey, settings_.sightRange).value();
}

std::vector<TileCoord> TileCache::inSightOf(const TileResults& tile) const {
  const float reach = settings_.sightRange + BodyMetrics(settings_.bodies[tile.key.body]).buildReach;
  const int rings = static_cast<int>(std::ceil(reach / kTileSize));
  std::vector<TileCoord> tiles;
  for (int x = -rings; x <= rings; ++x)
    for (int z = -rings; z <= rings; ++z) tiles.push_back({tile.key.coord.x + x, tile.key.coord.z + z});
  return tiles;
}

std::vector<Bounds> TileCache::loadSight(TileResults& tile) const {
  if (tile.built.points.empty()) return {};
  const auto bytes = store_.read(sightKey(tile));
  auto entry = bytes ? decodeSight(*bytes) : std::nullopt;
  const std::vector<TileCoord> tiles = inSightOf(tile);
  if (!entry || entry->surroundings.size() != tiles.size()) return {};

  tile.sight = std::move(entry->records);
  std::vector<Bounds> changes;
  for (std::size_t i = 0; i < tiles.size(); ++i)
    if (entry->surroundings[i] != level_.ownHash(tiles[i])) changes.push_back(columnOf(tiles[i]));
  return changes;
}

void TileCache::saveSight(const TileResults& tile) {
  std::vector<std::uint64_t> surroundings;
  for (const TileCoord coord : inSightOf(tile)) surroundings.push_back(level_.ownHash(coord));
  store_.write(sightKey(tile), encode(surroundings, tile.sight));
}

}  // namespace coverbake::baker
