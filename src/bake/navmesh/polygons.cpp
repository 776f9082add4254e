#include "navmesh/polygons.hpp"

#include <map>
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

/// Shows each band the regions of the floors that are one step beyond it. The outlines on both sides of a cut then
/// have the same corners. They are marked as Recast marks the tile's border, so it gives them no outlines of their own.
void shareRegions(const Bands& bands) {
  constexpr int kBorderRegions = 4;
  std::vector<int> firstRegions{kBorderRegions};
  for (const auto& band : bands) firstRegions.push_back(firstRegions.back() + band->field().maxRegions);

  for (const auto& band : bands) {
    for (const auto [column, floor] : band->fringe()) {
      rcCompactSpan& span = band->field().spans[floor];
      const auto owner =
          std::ranges::upper_bound(bands, span.y, {}, [](const auto& each) { return each->range().end; });
      const int twin = owner != bands.end() ? (*owner)->floorAt(column, span.y) : CompactHeightfield::kNone;
      if (twin == CompactHeightfield::kNone) continue;
      const int region = (*owner)->field().spans[twin].reg;
      const bool renumbered = region != 0 && region < RC_BORDER_REG;
      span.reg = static_cast<std::uint16_t>(renumbered ? (firstRegions[owner - bands.begin()] + region) | RC_BORDER_REG
                                                       : region);
      band->field().areas[floor] = (*owner)->field().areas[twin];
    }
  }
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

void addBand(NavTile& nav, CompactHeightfield& floors, rcContext& context) {
  rcContourSet outlines;
  rcPolyMesh mesh;
  must(rcBuildContours(&context, floors.field(), kOutlineError, 0, outlines));
  if (outlines.nconts == 0) return;
  // Recast would remove each corner at which two regions meet the tile's border. That is its slowest step, and it
  // would leave the bands on the two sides of a cut with different corners.
  for (const rcContour& outline : std::span(outlines.conts, outlines.nconts))
    for (int corner = 0; corner < outline.nverts; ++corner) outline.verts[corner * 4 + 3] &= ~RC_BORDER_VERTEX;
  must(rcBuildPolyMesh(&context, outlines, kCorners, mesh));
  if (nav.polygons.size() + mesh.npolys >= NavPolygon::kPortal ||
      nav.vertices.size() + mesh.nverts >= NavPolygon::kNone)
    throw Failure(
        Failure::Blame::input,
        {"too-many-storeys", "the storeys over one place need more polygons than a tile's navmesh can hold",
         "bake the upper and the lower storeys as separate levels, or ignore their smallest props by a rule"});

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
    const Region& region = regions[mesh.regs[i]];
    if (region.highest - region.lowest > kDetailError)
      addDetail(nav, polygon, mesh.regs[i], floors, kDetailError * floors.grid().cellHeight);
    if (mesh.areas[i] == CompactHeightfield::kGround) continue;
    polygon.area = region.mark->door ? Area::door : Area::diggable;
    polygon.object = region.mark->object;
  }
}

/// Recast gives no outline to a region of one cell. In a corner of the tile, that cell can be all of a narrow way that
/// runs diagonally between two other tiles.
void addLoneCorners(NavTile& nav, const CompactHeightfield& floors) {
  const Grid& grid = floors.grid();
  const rcCompactHeightfield& field = floors.field();
  for (const int z : {0, grid.cells - 1}) {
    for (const int x : {0, grid.cells - 1}) {
      const int column = x + Grid::kBorder + (z + Grid::kBorder) * grid.width;
      const rcCompactCell cell = field.cells[column];
      for (int floor = cell.index; floor < cell.index + cell.count; ++floor) {
        const auto regionToward = [&](int direction) -> int {
          const int next = floors.neighbour(column, floor, direction);
          return next != CompactHeightfield::kNone ? field.spans[next].reg : 0;
        };
        // Recast's directions are in the order of the tile's borders, and of a polygon's sides.
        NavPolygon polygon;
        polygon.corners.fill(NavPolygon::kNone);
        polygon.neighbours.fill(NavPolygon::kNone);
        const std::array onBorder{x == 0, z > 0, x > 0, z == 0};
        bool bridges =
            field.areas[floor] == CompactHeightfield::kGround && floors.range().contains(field.spans[floor].y);
        for (int side = 0; side < 4; ++side) {
          bridges = bridges && (regionToward(side) != 0) == onBorder[side];
          if (onBorder[side]) polygon.neighbours[side] = NavPolygon::kPortal + side;
        }
        if (!bridges) continue;
        for (int corner = 0; corner < 4; ++corner) {
          polygon.corners[corner] = static_cast<std::uint16_t>(nav.vertices.size());
          nav.vertices.push_back({static_cast<std::uint16_t>(x + corner / 2), field.spans[floor].y,
                                  static_cast<std::uint16_t>(z + (corner + 1) / 2 % 2)});
        }
        nav.polygons.push_back(polygon);
      }
    }
  }
}

/// Links the polygons that have a side in common, but are in different bands.
void joinBands(NavTile& nav) {
  constexpr int kSameLevel = 2;  // Recast takes corners this many levels apart for one.
  struct PolygonSide {
    std::uint16_t polygon;
    int corner, level;
  };
  std::multimap<std::array<std::uint16_t, 4>, PolygonSide> walls;
  for (std::size_t index = 0; index < nav.polygons.size(); ++index) {
    NavPolygon& polygon = nav.polygons[index];
    for (int corner = 0; corner < polygon.cornerCount(); ++corner) {
      if (polygon.neighbours[corner] != NavPolygon::kNone) continue;
      const auto [fromX, fromY, fromZ] = nav.vertices[polygon.corners[corner]];
      const auto [toX, toY, toZ] = nav.vertices[polygon.corners[(corner + 1) % polygon.cornerCount()]];
      const PolygonSide side{static_cast<std::uint16_t>(index), corner, (fromY + toY) / 2};
      const auto [first, last] = walls.equal_range({toX, toZ, fromX, fromZ});
      const auto twin = std::find_if(first, last, [&](const auto& wall) {
        return wall.second.polygon != side.polygon && std::abs(wall.second.level - side.level) <= kSameLevel;
      });
      if (twin == last) {
        walls.insert({{fromX, fromZ, toX, toZ}, side});
        continue;
      }
      polygon.neighbours[corner] = twin->second.polygon;
      nav.polygons[twin->second.polygon].neighbours[twin->second.corner] = side.polygon;
      walls.erase(twin);
    }
  }
}

}  // namespace

bool canPartition(const CompactHeightfield& floors) {
  constexpr int kEast = 2;
  const rcCompactHeightfield& field = floors.field();
  const int width = floors.grid().width;
  // A run starts at the tile's border, or east of a floor that is closed, marked or in another band.
  std::vector<int> runs(width);
  for (int row = 0; row < width; ++row) runs[row] = static_cast<int>(field.cells[row * width + Grid::kBorder].count);
  for (const auto* places : {&floors.closed(), &floors.fringe()}) {
    for (const auto [column, floor] : *places) {
      const int next = floors.neighbour(column, floor, kEast);
      if (next != CompactHeightfield::kNone && field.areas[next] != RC_NULL_AREA &&
          field.areas[next] != field.areas[floor])
        ++runs[column / width];
    }
  }
  return std::ranges::max(runs) < width;
}

void addPolygons(NavTile& nav, const Bands& bands) {
  rcContext context(false);
  const bool isCut = bands.size() > 1;
  // What looks like a speck to one band may be the end of a stair in the next.
  for (const auto& band : bands)
    must(rcBuildRegionsMonotone(&context, band->field(), Grid::kBorder, isCut ? 0 : kLeastRegion, kMergeRegionsUpTo));
  if (isCut) shareRegions(bands);
  for (const auto& band : bands) {
    addBand(nav, *band, context);
    addLoneCorners(nav, *band);
  }
  if (isCut) joinBands(nav);
}

}  // namespace coverbake::baker
