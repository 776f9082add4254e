#include "bake/nav/polygons.hpp"

#include <memory>
#include <new>

namespace coverbake::detail {
namespace {

constexpr int kLeastRegion = 8;         // Cells. Smaller specks are dropped, unless they touch the tile's edge.
constexpr int kMergeRegionsUpTo = 400;  // Cells.
constexpr float kOutlineError = 1.1F;   // Cells by which a simplified outline may stray.
constexpr float kDetailStep = 12;       // Cells between samples of uneven ground.
constexpr float kDetailError = 5;       // Levels by which the surface may stray.
constexpr int kCorners = NavPolygon::kMaxCorners;

/// Recast fails only for want of memory, or of indices.
void must(bool done) {
  if (!done) throw std::bad_alloc();
}

struct Region {
  int lowest = Grid::kTop, highest = 0;
  const Part* mark = nullptr;
};

std::vector<Region> regionsOf(const Floors& floors) {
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

/// Detail is the dearest stage, so only polygons of uneven regions get it. This reorders `mesh`.
void addDetail(NavTile& nav, rcPolyMesh& mesh, const Floors& floors, const std::vector<Region>& regions) {
  const std::size_t first = nav.polygons.size() - mesh.npolys;
  std::vector<int> uneven;
  for (int i = 0; i < mesh.npolys; ++i) {
    const Region& region = regions[mesh.regs[i]];
    if (static_cast<float>(region.highest - region.lowest) <= kDetailError) continue;
    std::copy_n(&mesh.polys[i * 2 * kCorners], 2 * kCorners, &mesh.polys[uneven.size() * 2 * kCorners]);
    mesh.regs[uneven.size()] = mesh.regs[i];
    uneven.push_back(i);
  }
  if (uneven.empty()) return;
  mesh.npolys = static_cast<int>(uneven.size());

  rcContext context(false);
  const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail(rcAllocPolyMeshDetail(),
                                                                              rcFreePolyMeshDetail);
  must(detail &&
       rcBuildPolyMeshDetail(&context, mesh, floors.field(), kDetailStep * mesh.cs, kDetailError * mesh.ch, *detail));
  for (std::size_t i = 0; i < uneven.size(); ++i) {
    NavPolygon& polygon = nav.polygons[first + uneven[i]];
    const unsigned* run = &detail->meshes[i * 4];
    const auto corners = static_cast<unsigned>(polygon.cornerCount());
    if (run[1] <= corners || run[3] == 0) continue;
    polygon.firstDetailVertex = static_cast<std::uint32_t>(nav.detailVertices.size());
    polygon.firstDetailTriangle = static_cast<std::uint32_t>(nav.detailTriangles.size());
    polygon.detailVertexCount = static_cast<std::uint8_t>(run[1] - corners);
    polygon.detailTriangleCount = static_cast<std::uint8_t>(run[3]);
    for (unsigned v = run[0] + corners; v < run[0] + run[1]; ++v)
      nav.detailVertices.push_back(
          {detail->verts[v * 3], detail->verts[v * 3 + 1] - mesh.ch, detail->verts[v * 3 + 2]});
    for (unsigned t = run[2]; t < run[2] + run[3]; ++t)
      std::copy_n(&detail->tris[t * 4], 4, nav.detailTriangles.emplace_back().begin());
  }
}

}  // namespace

void addPolygons(NavTile& nav, Floors& floors) {
  rcCompactHeightfield& field = floors.field();
  if (std::all_of(field.areas, field.areas + field.spanCount, [](auto area) { return area == RC_NULL_AREA; })) return;

  rcContext context(false);
  rcContourSet outlines;
  rcPolyMesh mesh;
  must(rcBuildRegionsMonotone(&context, field, Grid::kBorder, kLeastRegion, kMergeRegionsUpTo));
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
    if (mesh.areas[i] == Floors::kGround) continue;
    // A polygon that mends a seam between regions is in none, but has their area.
    const Part* mark = mesh.regs[i] != 0 ? regions[mesh.regs[i]].mark : nullptr;
    for (int floor = 0; mark == nullptr && floor < field.spanCount; ++floor)
      if (field.areas[floor] == mesh.areas[i]) mark = floors.markOf(floor);
    polygon.area = mark->door ? Area::door : Area::diggable;
    polygon.object = mark->object;
  }
  addDetail(nav, mesh, floors, regions);
}

}  // namespace coverbake::detail
