// Everything that a point says of itself, beyond where it is.
#pragma once

#include "bake/cover/muzzles.hpp"
#include "bake/cover/placed.hpp"
#include "bake/cover/scan.hpp"

namespace coverbake::detail {

/// The point is in the pose's coordinates, and has no id.
Placed describe(Rays& rays, const Figure& figure, const Pose& pose, const Shelter& shelter, const Firing& firing,
                float minShelter);

}  // namespace coverbake::detail
