// Points that face along a high wall rather than into it. Round a tank or an obtuse corner, the wall itself is in the
// way of a lean that looks straight ahead. So the body turns toward the bend until a lean is clear.
#pragma once

#include "cover/criteria.hpp"
#include "rays/rays.hpp"

namespace coverbake::baker {

/// Whether a site's wall is high and upright enough to hide a body that faces along it.
bool isAtHighWall(Rays& rays, const Criteria& criteria, const Pose& site);

/// Gives the pose that is turned the least from a site toward one side, and has a clear lean on that side. It gives
/// nothing where the wall goes on straight, or where an ordinary corner is near.
std::optional<Pose> findAngledPose(Rays& rays, const Criteria& criteria, const Pose& site, Side side);

/// A shot along a wall must clear more of it than one that is square to it.
Criteria forAngledFire(Criteria criteria);

}  // namespace coverbake::baker
