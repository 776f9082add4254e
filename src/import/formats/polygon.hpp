// Polygons into triangles.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "coverbake/math.hpp"

namespace coverbake::importer {

/// Appends triangles that cover the polygon with these `corners`, which may be concave, and keep its winding.
/// One that is not flat folds where Assimp folds it, so that a level is the same in every format.
void triangulate(std::span<const Vec3> vertices, std::span<const std::uint32_t> corners,
                 std::vector<std::uint32_t>& indices);

}  // namespace coverbake::importer
