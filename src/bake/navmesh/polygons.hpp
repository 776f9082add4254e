// From floors to convex polygons, by Recast.
#pragma once

#include "navmesh/bands.hpp"

namespace coverbake::baker {

/// Whether Recast's monotone partition can take a band. It has room for only as many unbroken runs of floor in a row as
/// the row has cells, and writes past its array if many furnished storeys make more.
bool canPartition(const CompactHeightfield& floors);

/// Adds to a navmesh that is on the bands' grid. Throws a `Failure` if the tile gets more polygons than a file can
/// hold.
void addPolygons(NavTile& nav, const Bands& bands);

}  // namespace coverbake::baker
