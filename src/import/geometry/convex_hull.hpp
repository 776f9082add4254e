// Convex hulls, with Qhull.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coverbake/math.hpp"

namespace coverbake::importer {

/// The triangles of the hull of `points`, as indices into them, wound outward. It is empty if the points lie in a
/// plane.
std::vector<std::uint32_t> convexHull(std::span<const Vec3> points);

}  // namespace coverbake::importer
