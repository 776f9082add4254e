// Joins what several sub-levels have into what one world has.
#pragma once

#include <span>

#include "core/world_data.hpp"

namespace coverbake::runtime {

/// Adds a sub-level's links, names and objects to a world's. Of two objects with one name, the first stays.
void joinOutline(WorldData& world, const WorldData& subLevel);

/// Makes a tile that has just been read part of a joined world. Its polygons are marked with the sub-level's number,
/// and its points' custom tags move from the bits that `own` gives them to those that `all` does.
void adopt(Tile& tile, std::uint32_t subLevel, std::span<const String> own, std::span<const String> all);

/// Adds another sub-level's tile of the same column. Gives false if one tile cannot hold them both.
bool joinTile(Tile& tile, const Tile& other);

}  // namespace coverbake::runtime
