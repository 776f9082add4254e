// A rough measure of the ground to stand on that a level would offer if some axis were up.
#pragma once

#include <span>

#include "coverbake/level.hpp"

namespace coverbake::importer {

struct BoundedMesh {
  const Mesh* mesh;
  Bounds bounds;
};

/// Square metres, seen from above, of level surfaces with room over them.
struct Footing {
  float upright = 0;  ///< These face up.
  float flipped = 0;  ///< These face down, and would be ground if every triangle were reversed.
};

/// Drops a grid of lines through `region` along `up`, which is one of the six axis directions. Surfaces more than
/// `reach` metres above or below the region are left out.
Footing measureFooting(std::span<const BoundedMesh> level, const Bounds& region, Vec3 up, float reach = kInfinity);

}  // namespace coverbake::importer
