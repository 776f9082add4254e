// Surveys and sight records on disk, keyed by what they were made from.
#pragma once

#include "cache/store.hpp"
#include "geometry/tiled_level.hpp"
#include "tile_state.hpp"

namespace coverbake::baker {

class TileCache {
 public:
  TileCache(const std::filesystem::path& folder, const Settings& settings, const TiledLevel& level)
      : store_(folder), settings_(settings), level_(level) {}

  bool loadSurvey(TileState& tile) const;
  void saveSurvey(const TileState& tile);

  /// Loads whatever records there are, and gives the columns of the tiles that have changed since they were cast.
  std::vector<Bounds> loadSight(TileState& tile) const;
  void saveSight(const TileState& tile);

  Store& store() { return store_; }

 private:
  std::uint64_t sightKey(const TileState& tile) const;
  std::vector<TileCoord> inSightOf(const TileState& tile) const;

  Store store_;
  const Settings& settings_;
  const TiledLevel& level_;
};

}  // namespace coverbake::baker
