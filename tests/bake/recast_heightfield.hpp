// What `CompactHeightfield` computes, by stock Recast.
#pragma once

#include <memory>
#include <stdexcept>

#include "navmesh/compact_heightfield.hpp"

namespace coverbake::test {

inline std::unique_ptr<rcCompactHeightfield> recastHeightfield(std::span<const baker::Triangle> triangles,
                                                               const baker::Grid& grid, const BodyMetrics& metrics) {
  const auto must = [](bool done) {
    if (!done) throw std::runtime_error("Recast failed");
  };
  const Vec3 low{-grid.border(), grid.heightOf(0), -grid.border()};
  const Vec3 high{kTileSize + grid.border(), grid.heightOf(RC_SPAN_MAX_HEIGHT), kTileSize + grid.border()};
  rcContext context(false);
  rcHeightfield solid;
  must(rcCreateHeightfield(&context, solid, grid.width, grid.width, &low.x, &high.x, grid.cell, grid.cellHeight));
  // Recast's merging depends on the order. If walkable triangles came last, one at the foot of a wall would make its
  // top walkable.
  for (const bool walkable : {true, false}) {
    for (const baker::Triangle& triangle : triangles) {
      const auto& [a, b, c] = triangle.corners;
      if (triangle.walkable(metrics.minNormalY) == walkable)
        must(rcRasterizeTriangle(&context, &a.x, &b.x, &c.x, walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, solid,
                                 grid.climb));
    }
  }
  rcFilterLowHangingWalkableObstacles(&context, grid.climb, solid);
  // These two ask for more than the height given, where ours ask for at least that.
  rcFilterLedgeSpans(&context, grid.headroom - 1, grid.climb, solid);
  rcFilterWalkableLowHeightSpans(&context, grid.headroom - 1, solid);
  auto field = std::make_unique<rcCompactHeightfield>();
  must(rcBuildCompactHeightfield(&context, grid.headroom, grid.climb, solid, *field));
  must(rcErodeWalkableArea(&context, baker::Grid::kRadius, *field));
  return field;
}

}  // namespace coverbake::test
