#include "rebake/tile_cache.hpp"

#include "rebake/entries.hpp"
#include "steps.hpp"
#include "support/hash.hpp"

namespace coverbake::baker {

std::uint64_t cacheKeyOf(const TileJob& job, std::uint64_t triangleHash) {
  const Settings& settings = job.settings;
  const Body& body = settings.bodies[job.body];
  Hash key(triangleHash, job.coord.x, job.coord.z, job.body, std::string_view(body.name), body.radius, body.height,
           body.climb, body.slope, settings.method, settings.spacing, settings.minShelter, settings.hidingPlaces,
           settings.terrainCover);
  constexpr float kUnset = -1;
  for (const std::optional<float> measure :
       {body.crouch, body.prone, body.standoff, body.lean, body.minWidth, body.high, body.standingMuzzle,
        body.crouchedMuzzle, body.proneMuzzle, body.wade, body.drop, body.mantle})
    key.add(measure.value_or(kUnset));
  for (const float height : body.low.value_or(std::array{kUnset, kUnset})) key.add(height);
  for (const ManualPoint* manual : job.manual) key.add(manual->position, manual->facing, manual->id);
  key.add(body.vault, job.leastIsland);
  for (const auto& [corners, part] : job.ground.overlays) key.add(corners[0], corners[1], corners[2], part->hash);
  for (const Zone& zone : job.ground.zones)
    key.add(zone.bounds.min, zone.bounds.max, zone.yaw, zone.cost, zone.walkable);
  return key.value();
}

std::optional<TileBuild> TileCache::loadBuild(std::uint64_t key) const {
  const auto bytes = store_.read(key);
  return bytes ? decodeTileBuild(*bytes) : std::nullopt;
}

void TileCache::saveBuild(std::uint64_t key, const TileBuild& built) { store_.write(key, encode(built)); }

std::uint64_t TileCache::sightKey(TileCoord column) const {
  return Hash(stage::sight, level_.reachHash(column), column.x, column.z).value();
}

// The store checks each entry against its checksum, and whoever loads the baked file checks what the bytes say.
std::optional<Vector<std::byte>> TileCache::loadSight(TileCoord column) const {
  const auto bytes = store_.read(sightKey(column));
  if (!bytes) return std::nullopt;
  return Vector<std::byte>(bytes->begin(), bytes->end());
}

void TileCache::saveSight(TileCoord column, std::span<const std::byte> packed) {
  store_.write(sightKey(column), packed);
}

}  // namespace coverbake::baker
