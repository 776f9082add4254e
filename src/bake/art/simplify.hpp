// Takes the triangles that add nothing to its shape out of a dense mesh, such as a scan or a sculpt.
#pragma once

#include "classify/classify.hpp"

namespace coverbake::baker {

/// Gives the indices of fewer triangles, among the same vertices, or nothing if no part of the mesh is dense. Each
/// corner and each middle of a triangle that is taken out lies within `tolerance` metres of the triangles that replace
/// it. Open edges stay as they are, so meshes that met still meet.
///
/// Each tile is simplified by itself, so an edit changes nothing far from it. The triangles do not depend on the mesh's
/// order.
std::optional<std::vector<std::uint32_t>> simplify(std::span<const Vec3> vertices,
                                                   std::span<const std::uint32_t> indices, float tolerance,
                                                   const ForEach& forEach);

/// No mesh with fewer triangles than this is dense.
inline constexpr std::size_t kDenseTriangles = 2048;

}  // namespace coverbake::baker
