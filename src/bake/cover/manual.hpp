// Places the points that a designer put down or pinned.
#pragma once

#include "cover/search.hpp"

namespace coverbake::baker {

/// Gives a point for each of the job's manual points, in their order, even if it is poor cover.
std::vector<PlacedPoint> placeManualPoints(const CoverSearch& search);

}  // namespace coverbake::baker
