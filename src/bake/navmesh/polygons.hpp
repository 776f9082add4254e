// From floors to convex polygons, by Recast.
#pragma once

#include "navmesh/bands.hpp"

namespace coverbake::baker {

/// Adds to a navmesh that is on the bands' grid. Throws a `Failure` if the tile gets more polygons than a file can
/// hold.
void addPolygons(NavTile& nav, const Bands& bands);

}  // namespace coverbake::baker
