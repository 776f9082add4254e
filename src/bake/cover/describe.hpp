// The last step of the `cover` stage: everything that a point says of itself, beyond what its scan measured.
#pragma once

#include "cover/scan.hpp"

namespace coverbake::baker {

/// Gives the point in the world's coordinates, with its id.
PlacedPoint describePoint(const CoverSearch& search, const ScannedPose& scanned);

}  // namespace coverbake::baker
