// The navmesh of what is plainly open ground, found from its triangles without any voxels.
#pragma once

#include "navmesh/grid.hpp"
#include "tiles/triangle.hpp"

namespace coverbake::baker {

/// Adds to `nav` each unbroken sheet that spans the tile with nothing on it. Leaves only the triangles that
/// still need voxels: none of those sheets, and none that is too far above or below walkable ground to matter.
void takeOpenGround(std::vector<Triangle>& triangles, const Grid& grid, const BodyMetrics& metrics, NavTile& nav);

}  // namespace coverbake::baker
