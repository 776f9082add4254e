// From floors to convex polygons, by Recast.
#pragma once

#include "navmesh/bands.hpp"

namespace coverbake::baker {

/// One polygon of each region of a band, by the number that its floors bear. It is `NavPolygon::kNone` if there is
/// none.
using PolygonsOfRegions = std::vector<std::uint16_t>;

/// Adds to a navmesh that is on the bands' grid. Throws a `Failure` if the tile gets more polygons than a file can
/// hold.
std::vector<PolygonsOfRegions> addPolygons(NavTile& nav, const Bands& bands);

}  // namespace coverbake::baker
