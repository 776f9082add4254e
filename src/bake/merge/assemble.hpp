// The last step: puts what the other steps found into the form that a `World` holds.
#pragma once

#include "inputs.hpp"
#include "sight/occluders.hpp"

namespace coverbake::baker {

/// Gives the tile's navmesh and the points that it keeps, each linked to its neighbours and with the designers' tags.
/// Gives null for a tile that has nothing within the bake's bounds.
std::shared_ptr<const Tile> assembleTile(const TileResults& tile, const BakeInputs& inputs);

/// Gathers the assembled tiles.
World assembleWorld(const BakeInputs& inputs, const SightGrid& sight);

}  // namespace coverbake::baker
