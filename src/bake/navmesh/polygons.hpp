// From floors to convex polygons, by Recast.
#pragma once

#include "navmesh/compact_heightfield.hpp"

namespace coverbake::baker {

/// Adds to a navmesh that is on the floors' grid.
void addPolygons(NavTile& nav, CompactHeightfield& floors, const Grid& grid);

}  // namespace coverbake::baker
