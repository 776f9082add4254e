// Keeps the parts of a tile's ledge links that have navmesh at both ends, and says what each joins.
#pragma once

#include "inputs.hpp"

namespace coverbake::baker {

Landings landLinks(const TileResults& tile, const BakeInputs& inputs);

}  // namespace coverbake::baker
