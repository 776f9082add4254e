// Joins the tiles' patches into islands, and finds those that the seeds can reach.
#pragma once

#include <functional>

#include "bake/tile_state.hpp"

namespace coverbake::detail {

/// Sews a tile to those at +X and +Z.
void sewSeams(TileState& tile, const Settings& settings);

/// Sets every tile's `islands`, and gives the tiles for which they changed.
///
/// `unbaked` is given when only part of the level is baked. It says whether a tile was left out; an island that runs
/// into one is taken to be large, and reachable.
std::vector<TileState*> labelIslands(TileStates& tiles, const Settings& settings,
                                     const std::function<bool(TileCoord)>& unbaked);

/// The tile and patch under a place, such as a seed or the end of a link.
struct PatchAt {
  const TileState* tile;
  std::uint16_t patch;
};
std::optional<PatchAt> patchAt(const TileStates& tiles, const Settings& settings, std::uint8_t body, Vec3 place);

}  // namespace coverbake::detail
