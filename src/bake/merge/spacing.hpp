// Settles which of the points that are too close together stay.
#pragma once

#include "tile_state.hpp"

namespace coverbake::baker {

/// The fates of a tile's placed points, from its own survey and its neighbours'. Two tiles always agree about the
/// points near their seam, and an edit changes no fate more than a few metres away.
std::vector<Fate> spaceOut(const TileState& tile, const Settings& settings);

}  // namespace coverbake::baker
