// Finds a level's doorways, whose height says how large its people are.
#pragma once

#include <vector>

#include "scene/footing.hpp"

namespace coverbake::importer {

/// The height in metres of each upright opening that has a wall over it and on both sides, is open down to the foot of
/// those walls, and has the proportions of a door. It goes by the triangles' edges, so it misses arches.
std::vector<float> findDoorways(std::span<const BoundedMesh> level);

}  // namespace coverbake::importer
