#include "navmesh/navmesh.hpp"

#include "navmesh/open_ground.hpp"
#include "navmesh/reach.hpp"

namespace coverbake::baker {

Bounds navmeshColumn(const BodyMetrics& metrics) {
  const float border = Grid(metrics, 0, 0).border();
  return {{-border, -kInfinity, -border}, {kTileSize + border, kInfinity, kTileSize + border}};
}

bool Navmesh::isOutOfBounds(Vec3 feet) const {
  return std::ranges::any_of(bands, [feet](const auto& band) { return band->isOutOfBounds(feet); });
}

Navmesh buildNavmesh(const Scenery& scenery, const GroundInputs& ground, const BodyMetrics& metrics, Rays& rays) {
  const Bounds column = navmeshColumn(metrics);
  const auto withModels = scenery.models.empty() ? std::vector<Triangle>() : trianglesInReach(scenery, column, metrics);
  const std::span<const Triangle> triangles = scenery.models.empty() ? scenery.triangles : withModels;
  std::vector<Triangle> inColumn;
  Bounds walkable;
  for (const Triangle& triangle : triangles) {
    const Bounds bounds = triangle.bounds();
    if (!triangle.part->blocks || !bounds.overlaps(column)) continue;
    inColumn.push_back(triangle);
    if (!triangle.walkable(metrics.minNormalY)) continue;
    walkable.add(bounds.min);
    walkable.add(bounds.max);
  }
  if (walkable.empty()) return {};

  const Grid grid(metrics, walkable.min.y, walkable.max.y);
  const GroundRules rules(triangles, ground, walkable.min.y, grid, metrics, rays);
  Navmesh navmesh{{static_cast<std::uint16_t>(grid.cells), grid.heightOf(0), grid.cellHeight}};
  if (rules.empty()) takeOpenGround(inColumn, grid, metrics, navmesh.polygons);
  if (inColumn.empty()) return navmesh;

  navmesh.bands = voxelise(inColumn, walkable, grid, rules, metrics, rays);
  navmesh.holdsAllCover = scenery.models.empty() && std::ranges::none_of(triangles, [](const Triangle& triangle) {
                            return triangle.part->hides && (!triangle.part->blocks || triangle.part->diggable);
                          });
  navmesh.polygonsOfRegions = addPolygons(navmesh.polygons, navmesh.bands);
  return navmesh;
}

}  // namespace coverbake::baker
