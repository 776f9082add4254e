// Divides a band's ground into regions that have no holes and do not lie over themselves.
#pragma once

#include "navmesh/compact_heightfield.hpp"

namespace coverbake::baker {

struct Region {
  CompactHeightfield::Place first;  ///< The westernmost floor of its first row, which is on its outline.
  int lowest = 0, highest = 0;      ///< The levels of its floors.
};

/// Numbers each floor with its region, counting from 1, and gives the regions in that order. It drops a speck of fewer
/// than `leastCells` that touches nothing.
///
/// This is Recast's monotone partition, and its merging of small regions. It works on whole runs of floor, which makes
/// it several times as fast.
std::vector<Region> partition(CompactHeightfield& floors, int leastCells);

}  // namespace coverbake::baker
