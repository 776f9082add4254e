// Traces and simplifies the outline of a region, by Recast's rules. It visits only the floors along that outline.
#pragma once

#include "navmesh/regions.hpp"

namespace coverbake::baker {

/// A corner as Recast holds it: x, the level and z in the tile's own cells, and then flags, of which we set none.
using OutlineCorner = std::array<int, 4>;

/// Two regions have the same corners along the side that they share. A thin region may be left with fewer than three.
std::vector<OutlineCorner> outlineOf(const CompactHeightfield& floors, const Region& region);

}  // namespace coverbake::baker
