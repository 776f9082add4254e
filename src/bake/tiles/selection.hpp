// Which tiles a bake takes on, when it is bounded or one shard of many.
#pragma once

#include "coverbake/bake.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {

/// Throws a `Failure` if the bounds or the shard make no sense.
void validate(const BakeOptions& options);

/// `tiles` are sorted, and so is the result.
std::vector<TileCoord> selectTiles(std::vector<TileCoord> tiles, const TiledLevel& level, const BakeOptions& options);

}  // namespace coverbake::baker
