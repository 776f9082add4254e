// The baseline baker: a walk along a navmesh's edges, written the obvious way. It builds one stock Recast mesh, on one
// thread, and casts one ray at a time.
#pragma once

#include "human.hpp"
#include "level.hpp"

namespace judge {

std::vector<Point> bakeBaseline(const Level& level, float crouch);

}  // namespace judge
