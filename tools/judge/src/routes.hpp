// Runs under fire: how much of the exposure that could be avoided does a path avoid?
#pragma once

#include "rays.hpp"

namespace judge {

/// A run of 6 to 25 m to a place out of a threat's sight, on which the shortest way is much worse than the best.
/// A way costs its length, and a metre of it in the threat's sight costs five.
struct Route {
  vec3 from;
  vec3 to;
  vec3 eye;
  float bestCost;
  float shortestCost;
};

std::vector<Route> stageRoutes(const Level& level, size_t count);

/// The cost of a path for a route, or nothing if the path misses the route's ends or goes through a wall.
std::optional<float> costOfPath(const Rays& rays, const Route& route, const std::vector<vec3>& corners);

}  // namespace judge
