// Every place that is fighting cover beyond doubt, found by brute force and without a navmesh's edges.
#pragma once

#include "human.hpp"
#include "rays.hpp"

namespace judge {

struct Spot {
  Pose pose;
  bool isLow;  ///< A body can fire over the top. Otherwise this is a corner of high cover.
};

std::vector<Spot> findSpots(const Level& level, const Rays& rays, float crouch);

}  // namespace judge
