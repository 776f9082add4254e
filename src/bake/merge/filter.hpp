// Rejects the points that stand on the wrong island, or that a designer has ruled out.
#pragma once

#include "inputs.hpp"

namespace coverbake::baker {

BakeRejections filterPoints(const TileResults& tile, const BakeInputs& inputs);

}  // namespace coverbake::baker
