// Settles which of the points that are too close together stay.
#pragma once

#include "inputs.hpp"

namespace coverbake::baker {

/// Reads the points of the tile and of its neighbours. Two tiles always agree about the points near their seam, and an
/// edit changes no outcome more than a few metres away.
BakeRejections spacePoints(const TileResults& tile, const BakeInputs& inputs);

}  // namespace coverbake::baker
