#include "cache/tile_cache.hpp"

#include "cache/entries.hpp"
#include "core/body_metrics.hpp"

namespace coverbake::baker {

bool TileCache::loadSurvey(TileState& tile) const {
  const auto bytes = store_.read(tile.surveyKey);
  auto survey = bytes ? decodeSurvey(*bytes) : std::nullopt;
  if (!survey) return false;
  tile.survey = *std::move(survey);
  return true;
}

void TileCache::saveSurvey(const TileState& tile) { store_.write(tile.surveyKey, encode(tile.survey)); }

// The surroundings are in the entry, not in its key, so that after an edit most of its rays still serve.
std::uint64_t TileCache::sightKey(const TileState& tile) const {
  return Hash(tile.surveyKey, settings_.sightRange).value();
}

std::vector<TileCoord> TileCache::inSightOf(const TileState& tile) const {
  const float reach = settings_.sightRange + Figure(settings_.bodies[tile.key.body]).surveyReach;
  const int rings = static_cast<int>(std::ceil(reach / kTileSize));
  std::vector<TileCoord> tiles;
  for (int x = -rings; x <= rings; ++x)
    for (int z = -rings; z <= rings; ++z) tiles.push_back({tile.key.coord.x + x, tile.key.coord.z + z});
  return tiles;
}

std::vector<Bounds> TileCache::loadSight(TileState& tile) const {
  if (tile.survey.placed.empty()) return {};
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

void TileCache::saveSight(const TileState& tile) {
  std::vector<std::uint64_t> surroundings;
  for (const TileCoord coord : inSightOf(tile)) surroundings.push_back(level_.ownHash(coord));
  store_.write(sightKey(tile), encode(surroundings, tile.sight));
}

}  // namespace coverbake::baker
