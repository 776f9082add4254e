// From floors to convex polygons, by Recast.
#pragma once

#include "nav/floors.hpp"

namespace coverbake::baker {

/// Adds to a navmesh that is on the floors' grid.
void addPolygons(NavTile& nav, Floors& floors, const Grid& grid);

}  // namespace coverbake::baker
