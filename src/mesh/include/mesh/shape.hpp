// What a mesh's shape says about it, where its names and its material leave that open.
#pragma once

#include <span>

#include "coverbake/level.hpp"

namespace coverbake::inline meshes {

struct MeshShape {
  Bounds bounds;
  float width = 0;        ///< Across the upright cylinder that holds it, so turning the mesh hardly changes it.
  float area = 0;         ///< Square metres.
  Vec3 meanNormal;        ///< It is weighted by area, so it is zero for a closed surface and a unit for a flat one.
  float thickness = 0;    ///< Metres: twice the volume over the area. It is 0 if open, and negative if inside out.
  float levelShare = 0;   ///< The share of the area that is level, whichever way it faces.
  float steepShare = 0;   ///< The share of the area that is steeper than 45 degrees.
  float inwardShare = 0;  ///< The share of the area that faces the middle of the bounds.
  float alignment = 0;    ///< It is 1 if all triangles are parallel, whichever way they face, and less as they differ.
  float radialShare = 0;  ///< The share of the area that is steep, and lies in planes through the middle of the bounds.
  float bulk = 0;         ///< It is `thickness`, but a solid has it even if it lacks its bottom or its back.

  Vec3 size() const { return bounds.max - bounds.min; }
};

MeshShape measureShape(const Mesh& mesh);

/// Whether most of the mesh is separate, flat, upright pieces that are no wider than `widest` metres.
bool isMadeOfCards(const Mesh& mesh, float widest);

/// Whether most of the mesh is separate pieces whose bulk is more than `least` metres.
bool isMadeOfSolids(const Mesh& mesh, float least);

/// The indices of each connected piece. With `weld`, vertices that have the same place count as one.
std::vector<std::vector<std::uint32_t>> connectedPieces(std::span<const Vec3> vertices,
                                                        std::span<const std::uint32_t> indices, bool weld);

}  // namespace coverbake::inline meshes
