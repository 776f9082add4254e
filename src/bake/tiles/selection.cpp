#include "tiles/selection.hpp"

namespace coverbake::baker {

void validate(const BakeOptions& options) {
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw Failure(Failure::Blame::settings, {"bad-option", message, ""});
  };
  require(!options.bounds || !options.bounds->empty(), "the bounds' first corner must not be past their second");
  if (!options.shard) return;
  require(options.shard->index >= 1 && options.shard->index <= options.shard->count,
          "a shard's number must be from 1 to the count of shards");
  require(!options.cache.empty(), "a shard needs a cache to leave its tiles in");
}

std::vector<TileCoord> selectTiles(std::vector<TileCoord> tiles, const TiledLevel& level, const BakeOptions& options) {
  // Points just outside the bounds have a say in the spacing of those inside.
  constexpr float kSpacingReach = kTileSize / 2;
  if (options.bounds)
    std::erase_if(tiles,
                  [&](TileCoord tile) { return !columnOf(tile).overlaps(options.bounds->grown(kSpacingReach)); });
  if (!options.shard) return tiles;

  // A shard is a strip of the level. The strips have about equal work.
  constexpr std::uint64_t kEmptyTileWork = 100;  // In triangles.
  const auto workOf = [&](TileCoord tile) { return kEmptyTileWork + level.countNear(tile); };
  std::uint64_t total = 0;
  for (const TileCoord tile : tiles) total += workOf(tile);
  std::vector<TileCoord> strip;
  std::uint64_t before = 0;
  for (const TileCoord tile : tiles) {
    const double middle =
        (static_cast<double>(before) + static_cast<double>(workOf(tile)) / 2) / static_cast<double>(total);
    if (static_cast<int>(middle * options.shard->count) + 1 == options.shard->index) strip.push_back(tile);
    before += workOf(tile);
  }
  return strip;
}

}  // namespace coverbake::baker
