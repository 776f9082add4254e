// From floors to convex polygons, by Recast.
#pragma once

#include "bake/nav/floors.hpp"

namespace coverbake::detail {

/// Floors that end up in no polygon are left in no region.
NavTile buildPolygons(Floors& floors, const Grid& grid);

}  // namespace coverbake::detail
