// The `navmesh` stage: from triangles to the polygons that a body can walk on.
#pragma once

#include <memory>

#include "navmesh/compact_heightfield.hpp"

namespace coverbake::baker {

struct Navmesh {
  NavTile polygons;
  /// The cells that the polygons came from. It is null if the tile has only open ground, which has no edges to walk.
  std::unique_ptr<CompactHeightfield> heightfield;
};

/// The space that a tile's navmesh depends on, measured from the tile's corner.
Bounds navmeshColumn(const BodyMetrics& metrics);

/// `triangles` are measured from the tile's corner, and may reach further than the navmesh needs.
Navmesh buildNavmesh(std::span<const Triangle> triangles, const BodyMetrics& metrics);

}  // namespace coverbake::baker
