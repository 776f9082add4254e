// The heights inside polygons that lie on uneven ground.
#pragma once

#include "navmesh/compact_heightfield.hpp"

namespace coverbake::baker {

/// Halves the polygon's triangles where they miss the floors of its region by most, until they miss none by more than
/// `tolerance` metres. Paths need no more than to tell one storey from the next, so this samples sparsely and lets
/// hairline cracks be, which makes it far cheaper than Recast's detail mesh.
void addDetail(NavTile& nav, NavPolygon& polygon, int region, const CompactHeightfield& floors, float tolerance);

}  // namespace coverbake::baker
