// From floors to convex polygons, by Recast.
#pragma once

#include "bake/nav/floors.hpp"

namespace coverbake::detail {

/// Adds to a navmesh that is on the floors' grid.
void addPolygons(NavTile& nav, Floors& floors, const Grid& grid);

}  // namespace coverbake::detail
