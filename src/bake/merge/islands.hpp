// Joins the components of the tiles' navmeshes into islands, and finds those that the seeds can reach.
#pragma once

#include "inputs.hpp"

namespace coverbake::baker {

Components findComponents(const TileResults& tile, const BakeInputs& inputs);

/// Stitches a tile to its neighbours at +X and +Z.
std::array<Stitches, 2> stitchBorders(const TileResults& tile, const BakeInputs& inputs);

/// Gives the island of each component of each tile. An island that runs into a tile that was not baked is taken to be
/// large and reachable.
///
/// `tiles` may be only a group of the level's, if an edit left the group's outer tiles and its `exitsOf` as they were.
std::vector<std::vector<Island>> findIslands(TileSpan tiles, const BakeInputs& inputs);

/// What `WorldData::oneWays` holds.
Vector<std::array<std::uint32_t, 2>> listOneWays(const BakeInputs& inputs);

/// All that the rest of the level can tell of a group of tiles: for each way out of the group, the island that it would
/// be on if there were no other tiles.
using IslandExits = std::vector<Island>;

/// Gives nothing if a seed or a link may be near the group, since those reach past its borders.
std::optional<IslandExits> exitsOf(TileSpan group, const Settings& settings);

}  // namespace coverbake::baker
