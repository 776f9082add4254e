// Everything that a point says of itself, beyond where it is.
#pragma once

#include "cover/muzzles.hpp"
#include "cover/placed_point.hpp"
#include "cover/scan.hpp"

namespace coverbake::baker {

/// The point is in the pose's coordinates, and has no id.
PlacedPoint describe(Rays& rays, const BodyMetrics& metrics, const Pose& pose, const Shelter& shelter,
                     const Firing& firing, float minShelter);

}  // namespace coverbake::baker
