// Keeps built tiles and their occluders on disk, under keys that are hashes of what they were made from.
#pragma once

#include "rebake/store.hpp"
#include "tile_results.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {

/// The tile's cache key: a hash of its triangles and of every setting that affects it.
std::uint64_t cacheKeyOf(const TileJob& job, std::uint64_t triangleHash);

class TileCache {
 public:
  TileCache(const std::filesystem::path& folder, const TiledLevel& level) : store_(folder), level_(level) {}

  std::optional<TileBuild> loadBuild(std::uint64_t key) const;
  void saveBuild(std::uint64_t key, const TileBuild& built);

  std::optional<Vector<std::byte>> loadSight(TileCoord column) const;
  void saveSight(TileCoord column, std::span<const std::byte> packed);

  Store& store() { return store_; }

 private:
  std::uint64_t sightKey(TileCoord column) const;

  Store store_;
  const TiledLevel& level_;
};

}  // namespace coverbake::baker
