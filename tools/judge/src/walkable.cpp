#include "walkable.hpp"

#include <stdexcept>
#include <string>
#include <utility>

#include "human.hpp"

namespace judge {

void requireRecast(bool succeeded, const char* step) {
  if (!succeeded) throw std::runtime_error(std::string("Recast failed to ") + step);
}

Heightfield findWalkable(const Level& level, float cellSize, float cellHeight, float clearance) {
  constexpr float kRounding = 1e-3F;  // Without it, 0.3 m can be two cells of 0.1 m.
  const int height = static_cast<int>(std::ceil(human::kHeight / cellHeight - kRounding));
  const int climb = static_cast<int>(std::floor(human::kClimb / cellHeight + kRounding));
  const int erosion = static_cast<int>(std::ceil(clearance / cellSize - kRounding));

  rcContext context(false);
  const vec3 min = level.min - 1.0F;
  const vec3 max = level.max + 3.0F;  // A body must have headroom on the highest roof.
  int columns = 0;
  int rows = 0;
  rcCalcGridSize(&min.x, &max.x, cellSize, &columns, &rows);
  rcHeightfield solid;
  requireRecast(rcCreateHeightfield(&context, solid, columns, rows, &min.x, &max.x, cellSize, cellHeight),
                "make the heightfield");

  std::vector<unsigned char> areas(level.materialOf.size());
  const float* vertices = &level.vertices[0].x;
  const int vertexCount = static_cast<int>(level.vertices.size());
  rcMarkWalkableTriangles(&context, human::kSlopeDegrees, vertices, vertexCount, level.indices.data(),
                          level.triangleCount(), areas.data());
  requireRecast(rcRasterizeTriangles(&context, vertices, vertexCount, level.indices.data(), areas.data(),
                                     level.triangleCount(), solid, climb),
                "rasterise the level");
  rcFilterLowHangingWalkableObstacles(&context, climb, solid);
  rcFilterLedgeSpans(&context, height, climb, solid);
  rcFilterWalkableLowHeightSpans(&context, height, solid);

  Heightfield walkable(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  requireRecast(rcBuildCompactHeightfield(&context, height, climb, solid, *walkable), "compact the heightfield");
  requireRecast(rcErodeWalkableArea(&context, erosion, *walkable), "erode the walkable area");
  return walkable;
}

SpanGraph::SpanGraph(Heightfield field) : field_(std::move(field)), cells_(field_->spanCount) {
  for (int z = 0; z < field_->height; ++z) {
    for (int x = 0; x < field_->width; ++x) {
      const rcCompactCell& column = field_->cells[x + z * field_->width];
      for (unsigned layer = 0; layer < column.count; ++layer) cells_[column.index + layer] = {x, z};
    }
  }
}

vec3 SpanGraph::position(int span) const {
  return {field_->bmin[0] + (static_cast<float>(cells_[span].x) + 0.5F) * field_->cs,
          field_->bmin[1] + static_cast<float>(field_->spans[span].y) * field_->ch,
          field_->bmin[2] + (static_cast<float>(cells_[span].z) + 0.5F) * field_->cs};
}

int SpanGraph::neighbour(int span, int direction) const {
  const int layer = rcGetCon(field_->spans[span], direction);
  if (layer == RC_NOT_CONNECTED) return kNone;
  const int x = cells_[span].x + rcGetDirOffsetX(direction);
  const int z = cells_[span].z + rcGetDirOffsetY(direction);
  const int next = static_cast<int>(field_->cells[x + z * field_->width].index) + layer;
  return isWalkable(next) ? next : kNone;
}

std::vector<vec3> standingPlaces(const Level& level) {
  constexpr float kCellSize = 0.1F;
  constexpr float kCellHeight = 0.05F;
  constexpr float kClearance = 0.4F;
  constexpr size_t kSmallestIsland = 2500;  // These cells make 25 square metres.
  const SpanGraph graph(findWalkable(level, kCellSize, kCellHeight, kClearance));

  std::vector<bool> reached(graph.size());
  std::vector<vec3> places;
  for (int seed = 0; seed < graph.size(); ++seed) {
    if (reached[seed] || !graph.isWalkable(seed)) continue;
    reached[seed] = true;
    std::vector<int> island{seed};
    for (size_t i = 0; i < island.size(); ++i) {
      for (int direction = 0; direction < 4; ++direction) {
        const int next = graph.neighbour(island[i], direction);
        if (next == SpanGraph::kNone || reached[next]) continue;
        reached[next] = true;
        island.push_back(next);
      }
    }
    if (island.size() < kSmallestIsland) continue;
    for (int span : island) {
      if (graph.isEven(span)) places.push_back(graph.position(span));
    }
  }
  return places;
}

}  // namespace judge
