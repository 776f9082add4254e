// Finds the islands that no way leads to from the space that is played.
#pragma once

#include "inputs.hpp"

namespace coverbake::baker {

/// For each of the level's tiles, this gives the ids of the islands whose points there are isolated. The space that is
/// played is taken to be each body's island with the most points, and any that runs into a tile that was not baked.
/// With seeds, nothing is isolated, since what they do not reach has no points.
std::vector<std::vector<std::uint32_t>> findIsolated(TileSpan tiles, const BakeInputs& inputs);

}  // namespace coverbake::baker
