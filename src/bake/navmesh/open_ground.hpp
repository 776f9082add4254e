// The navmesh of what is plainly open ground, found from its triangles without any voxels.
#pragma once

#include "navmesh/grid.hpp"
#include "tiles/triangle.hpp"

namespace coverbake::baker {

/// Gives the navmesh of each unbroken sheet that spans the tile with nothing on it. Leaves only the triangles that
/// still need voxels: none of those sheets, and none that is too far above or below walkable ground to matter.
NavTile takeOpenGround(std::vector<Triangle>& triangles, const Grid& grid, const BodyMetrics& metrics);

}  // namespace coverbake::baker
