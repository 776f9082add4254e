#include "navmesh/polygons.hpp"

#include <new>

#include "navmesh/detail.hpp"

namespace coverbake::baker {
namespace {

constexpr int kLeastRegion = 8;         // Cells. Smaller specks are dropped, unless they touch the tile's edge.
constexpr int kMergeRegionsUpTo = 400;  // Cells.
constexpr float kOutlineError = 1.1F;   // Cells by which a simplified outline may stray.
constexpr int kDetailError = 6;         // Levels by which the surface may stray.
constexpr int kCorners = NavPolygon::kMaxCorners;

/// Recast fails only for want of memory, or of indices.
void must(bool done) {
  if (!done) throw std::bad_alloc();
}

/// At least the number of unbroken runs of floor in any one row. Recast's quick partition has room for only as many
/// as the row has cells, and writes past its array if many storeys make more.
int mostRunsInRow(const CompactHeightfield& floors, const Grid& grid) {
  constexpr int kEast = 2;
  const rcCompactHeightfield& field = floors.field();
  std::vector<int> runs(grid.width);
  for (int row = 0; row < grid.width; ++row)
    runs[row] = static_cast<int>(field.cells[row * grid.width + Grid::kBorder].count);
  for (const auto [column, floor] : floors.closed()) {
    const int next = floors.neighbour(column, floor, kEast);
    if (next != CompactHeightfield::kNone && field.areas[next] != RC_NULL_AREA &&
        field.areas[next] != field.areas[floor])
      ++runs[column / grid.width];
  }
  return std::ranges::max(runs);
}

struct Region {
  int lowest = Grid::kTop, highest = 0;
  const Part* mark = nullptr;
};

std::vector<Region> regionsOf(const CompactHeightfield& floors) {
  const rcCompactHeightfield& field = floors.field();
  std::vector<Region> regions(field.maxRegions + 1);
  for (int floor = 0; floor < field.spanCount; ++floor) {
    const rcCompactSpan& span = field.spans[floor];
    if (span.reg >= regions.size()) continue;
    Region& region = regions[span.reg];
    region.lowest = std::min<int>(region.lowest, span.y);
    region.highest = std::max<int>(region.highest, span.y);
    region.mark = floors.markOf(floor);
  }
  return regions;
}

}  // namespace

void addPolygons(NavTile& nav, CompactHeightfield& floors, const Grid& grid) {
  rcCompactHeightfield& field = floors.field();
  if (std::all_of(field.areas, field.areas + field.spanCount, [](auto area) { return area == RC_NULL_AREA; })) return;

  rcContext context(false);
  rcContourSet outlines;
  rcPolyMesh mesh;
  if (mostRunsInRow(floors, grid) < grid.width) {
    must(rcBuildRegionsMonotone(&context, field, Grid::kBorder, kLeastRegion, kMergeRegionsUpTo));
  } else {
    must(rcBuildDistanceField(&context, field));
    must(rcBuildRegions(&context, field, Grid::kBorder, kLeastRegion, kMergeRegionsUpTo));
  }
  must(rcBuildContours(&context, field, kOutlineError, 0, outlines));
  if (outlines.nconts == 0) return;
  must(rcBuildPolyMesh(&context, outlines, kCorners, mesh));

  const std::vector<Region> regions = regionsOf(floors);
  const auto firstVertex = static_cast<std::uint16_t>(nav.vertices.size());
  const auto firstPolygon = static_cast<std::uint16_t>(nav.polygons.size());
  for (int i = 0; i < mesh.nverts; ++i) std::copy_n(&mesh.verts[i * 3], 3, nav.vertices.emplace_back().begin());
  for (int i = 0; i < mesh.npolys; ++i) {
    NavPolygon& polygon = nav.polygons.emplace_back();
    std::copy_n(&mesh.polys[i * 2 * kCorners], kCorners, polygon.corners.begin());
    std::copy_n(&mesh.polys[(i * 2 + 1) * kCorners], kCorners, polygon.neighbours.begin());
    for (int corner = 0; corner < polygon.cornerCount(); ++corner) {
      polygon.corners[corner] += firstVertex;
      if (polygon.neighbours[corner] < NavPolygon::kPortal) polygon.neighbours[corner] += firstPolygon;
    }
    if (const Region& region = regions[mesh.regs[i]];
        mesh.regs[i] == 0 || region.highest - region.lowest > kDetailError)
      addDetail(nav, polygon, mesh.regs[i], floors, grid, kDetailError * grid.cellHeight);
    if (mesh.areas[i] == CompactHeightfield::kGround) continue;
    // A polygon that mends a seam between regions is in none, but has their area.
    const Part* mark = mesh.regs[i] != 0 ? regions[mesh.regs[i]].mark : nullptr;
    for (int floor = 0; mark == nullptr && floor < field.spanCount; ++floor)
      if (field.areas[floor] == mesh.areas[i]) mark = floors.markOf(floor);
    polygon.area = mark->door ? Area::door : Area::diggable;
    polygon.object = mark->object;
  }
}

}  // namespace coverbake::baker
