// Keeps built tiles and sight records on disk, under keys that are hashes of what they were made from.
#pragma once

#include "rebake/store.hpp"
#include "tile_results.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {

/// The tile's cache key: a hash of its triangles and of every setting that affects it.
std::uint64_t cacheKeyOf(const TileJob& job, std::uint64_t triangleHash);

class TileCache {
 public:
  TileCache(const std::filesystem::path& folder, const Settings& settings, const TiledLevel& level)
      : store_(folder), settings_(settings), level_(level) {}

  std::optional<TileBuild> loadBuild(std::uint64_t key) const;
  void saveBuild(std::uint64_t key, const TileBuild& built);

  /// Loads whatever records there are, and gives the columns of the tiles that have changed since they were cast.
  std::vector<Bounds> loadSight(TileResults& tile) const;
  void saveSight(const TileResults& tile);

  Store& store() { return store_; }

 private:
  std::uint64_t sightKey(const TileResults& tile) const;
  std::vector<TileCoord> inSightOf(const TileResults& tile) const;

  Store store_;
  const Settings& settings_;
  const TiledLevel& level_;
};

}  // namespace coverbake::baker
