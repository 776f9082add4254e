// Joins the pieces of many tiles into whole cover lines.
//
// A run is all the pieces that follow one another, through inner corners and changes of height too. A run that holds no
// point is dropped, so lines follow the islands, the seeds and the test for sealed ground just as points do.
#pragma once

#include "inputs.hpp"

namespace coverbake::baker {

/// Gives the lines that cross each tile.
std::vector<TileLines> joinLines(TileSpan tiles, const BakeInputs& inputs);

/// Every tile that a run through one of these tiles crosses. A tile may come more than once.
TileList tilesAlongRuns(const TileList& tiles);

/// The line of the tile or of its neighbours that a point stands on, or null.
SharedLine lineUnder(const TileResults& tile, const Point& point, float bodyRadius);

}  // namespace coverbake::baker
