// A tile's navmesh, changed so that stock Detour joins all of it.
#pragma once

#include "runtime/graph.hpp"

namespace coverbake::detour {

/// Detour links one side of a polygon to at most four polygons in the next tile, so a long side that faces many short
/// ones would be one-way. This gives the tile with such polygons split.
NavTile withShortBorders(runtime::Graph& graph, TileIndex tile);

}  // namespace coverbake::detour
