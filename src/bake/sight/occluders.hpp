// The `sight` stage: what stops sight in each tile, for the runtime to test lines against.
#pragma once

#include <map>

#include "tiles/tiled_level.hpp"

namespace coverbake::baker {

/// All bodies share these. A tile in which nothing stops sight has no entry. One that a bounded bake left out has null.
using SightGrid = std::map<TileCoord, std::shared_ptr<const Occluders>>;

/// Packs the triangles that stop sight in a tile's column. It depends on nothing else.
Vector<std::byte> findOccluders(const TiledLevel& level, TileCoord tile);

}  // namespace coverbake::baker
