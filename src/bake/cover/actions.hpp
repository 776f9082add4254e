// What a character can do at a point, besides leaning out and popping up.
#pragma once

#include "cover/shelter.hpp"

namespace coverbake::baker {

/// Gives the bits for firing blind, throwing and vaulting. It reads the point's pose, muzzles and measures.
std::uint32_t findActions(Rays& rays, const Criteria& criteria, const Point& point, const Obstacle& obstacle);

}  // namespace coverbake::baker
