// Cuts polygons into triangles.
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

/// Joins a hole to a polygon's outline by a cut of no width, so that `triangulate` can take them as one ring.
/// `otherHoles` are those that are not joined yet, which the cut must not cross.
void bridgeHole(std::span<const Vec3> vertices, std::vector<std::uint32_t>& outline, std::vector<std::uint32_t> hole,
                std::span<const std::vector<std::uint32_t>> otherHoles);

}  // namespace coverbake::importer
