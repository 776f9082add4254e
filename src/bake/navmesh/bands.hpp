// Cuts a tall tile into bands of height. Recast can link only 63 floors in a column, and slows down long before that,
// so each band is voxelised by itself. Nearly every tile has just one.
#pragma once

#include <memory>

#include "navmesh/compact_heightfield.hpp"

namespace coverbake::baker {

/// From the lowest to the highest. A stretch of height that has no ground has no band.
using Bands = std::vector<std::unique_ptr<CompactHeightfield>>;

/// `walkable` is a box round the triangles that can be walked on.
Bands voxelise(std::span<const Triangle> triangles, const Bounds& walkable, const Grid& grid, const GroundRules& rules,
               const BodyMetrics& metrics, Rays& rays);

}  // namespace coverbake::baker
