// The last word on each placed point, and the tile that a World holds.
#pragma once

#include "merge/corrections.hpp"

namespace coverbake::baker {

/// The fates of a tile's points after spacing, its islands and the corrections.
std::vector<Fate> choose(const TileState& tile, const Settings& settings, const Corrections& corrections);

/// The navmesh, and the kept points with their sight and their neighbours. It reads the fates of the tiles around.
/// With a `region`, only the points in it.
Tile assemble(const TileState& tile, const Settings& settings, const Corrections& corrections,
              const std::optional<Bounds>& region);

}  // namespace coverbake::baker
