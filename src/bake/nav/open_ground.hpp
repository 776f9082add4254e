// The navmesh of a tile that is plainly open ground, found from its triangles without any voxels.
#pragma once

#include <optional>

#include "bake/geometry/triangle.hpp"
#include "bake/nav/grid.hpp"

namespace coverbake::detail {

/// Nothing, unless all that is walkable in the tile is unbroken sheets that span it, with nothing on them.
std::optional<NavTile> openGround(std::span<const Triangle> triangles, const Grid& grid, const Figure& figure);

}  // namespace coverbake::detail
