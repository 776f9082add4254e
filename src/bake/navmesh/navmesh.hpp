// The `navmesh` stage: from triangles to the polygons that a body can walk on.
#pragma once

#include "navmesh/polygons.hpp"

namespace coverbake::baker {

struct Navmesh {
  NavTile polygons;
  /// The cells that the polygons came from. There are none for open ground, which has no edges to walk.
  Bands bands;
  std::vector<PolygonsOfRegions> polygonsOfRegions;  ///< By band.
  bool holdsAllCover =
      false;  ///< Whether the cells have all that stops sight near the ground. They lack reeds, for one.

  /// Whether a place is on ground that is closed, such as the bed of a river.
  bool isOutOfBounds(Vec3 feet) const;
};

/// The space that a tile's navmesh depends on, measured from the tile's corner.
Bounds navmeshColumn(const BodyMetrics& metrics);

/// `scenery` is measured from the tile's corner, and may reach further than the navmesh needs.
Navmesh buildNavmesh(const Scenery& scenery, const GroundInputs& ground, const BodyMetrics& metrics, Rays& rays);

}  // namespace coverbake::baker
