// Where to start looking for cover: the one stage in which the three methods differ.
#pragma once

#include "nav/floors.hpp"

namespace coverbake::baker {

/// Each probe is a place on the navmesh, good to a cell, and a direction in which to look for a wall.
using Probes = std::vector<Pose>;

/// Along the border of the navmesh as it is before its outline is simplified, looking out of every cell.
/// That border has no segments to end, so curved walls and tile seams need no care, and an edit moves only the
/// probes beside it. The foot of a steep rise counts as border too.
void probeEdges(const Floors& floors, const Grid& grid, Probes& probes);

/// At three places on each wall of the simplified outline, with short segments chained to the next.
void probeSegments(const NavTile& nav, const Figure& figure, Probes& probes);

/// From all over the ground, in every direction.
void probeArea(const Floors& floors, const Grid& grid, Probes& probes);

}  // namespace coverbake::baker
