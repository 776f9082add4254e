#include "navmesh/polygons.hpp"

#include <map>

#include "navmesh/detail.hpp"
#include "navmesh/outlines.hpp"

namespace coverbake::baker {
namespace {

constexpr int kLeastRegion = 8;  // Cells.
constexpr int kDetailError = 6;  // Levels by which the surface may stray.
constexpr int kCorners = NavPolygon::kMaxCorners;

[[noreturn]] void refuseTooManyPolygons() {
  throw Failure(Failure::Blame::input,
                {"too-many-storeys", "the storeys over one place need more polygons than a tile's navmesh can hold",
                 "bake the upper and the lower storeys as separate levels, or ignore their smallest props by a rule"});
}

/// Shows each band the regions of the floors that are one step beyond it, under numbers that are not its own. The
/// outlines on both sides of a cut then have the same corners.
void shareRegions(const Bands& bands, const std::vector<int>& firstRegions) {
  for (const auto& band : bands) {
    for (const auto [column, floor] : band->fringe()) {
      rcCompactSpan& span = band->field().spans[floor];
      const auto owner =
          std::ranges::upper_bound(bands, span.y, {}, [](const auto& each) { return each->range().end; });
      const int twin = owner != bands.end() ? (*owner)->floorAt(column, span.y) : CompactHeightfield::kNone;
      if (twin == CompactHeightfield::kNone) continue;
      const int region = firstRegions[owner - bands.begin()] + (*owner)->field().spans[twin].reg;
      span.reg = static_cast<std::uint16_t>(region | RC_BORDER_REG);
      band->field().areas[floor] = (*owner)->field().areas[twin];
    }
  }
}

/// Has Recast cut the outlines of a band's regions into convex polygons.
void buildPolygons(const CompactHeightfield& floors, std::span<const Region> regions, rcPolyMesh& mesh) {
  std::vector<std::vector<OutlineCorner>> outlines;
  std::vector<rcContour> contours;
  for (const Region& region : regions) {
    std::vector<OutlineCorner>& corners = outlines.emplace_back(outlineOf(floors, region));
    if (corners.size() < 3) continue;
    contours.push_back({corners[0].data(), static_cast<int>(corners.size()), nullptr, 0,
                        floors.field().spans[region.first.floor].reg, floors.field().areas[region.first.floor]});
  }
  if (contours.empty()) return;

  rcContext context(false);
  rcContourSet set;
  set.width = set.height = floors.grid().cells;
  set.borderSize = Grid::kBorder;
  set.conts = contours.data();
  set.nconts = static_cast<int>(contours.size());
  const bool built = rcBuildPolyMesh(&context, set, kCorners, mesh);
  // The set would free what it points to.
  set.conts = nullptr;
  set.nconts = 0;
  if (!built) refuseTooManyPolygons();
}

PolygonsOfRegions addBand(NavTile& nav, const CompactHeightfield& floors, std::span<const Region> regions) {
  rcPolyMesh mesh;
  buildPolygons(floors, regions, mesh);
  if (nav.polygons.size() + mesh.npolys >= NavPolygon::kPortal ||
      nav.vertices.size() + mesh.nverts >= NavPolygon::kNone)
    refuseTooManyPolygons();

  const auto firstVertex = static_cast<std::uint16_t>(nav.vertices.size());
  const auto firstPolygon = static_cast<std::uint16_t>(nav.polygons.size());
  for (int i = 0; i < mesh.nverts; ++i) std::copy_n(&mesh.verts[i * 3], 3, nav.vertices.emplace_back().begin());
  PolygonsOfRegions polygons(regions.size() + 1, NavPolygon::kNone);
  for (int i = 0; i < mesh.npolys; ++i) {
    polygons[mesh.regs[i]] = static_cast<std::uint16_t>(nav.polygons.size());
    NavPolygon& polygon = nav.polygons.emplace_back();
    std::copy_n(&mesh.polys[i * 2 * kCorners], kCorners, polygon.corners.begin());
    std::copy_n(&mesh.polys[(i * 2 + 1) * kCorners], kCorners, polygon.neighbours.begin());
    for (int corner = 0; corner < polygon.cornerCount(); ++corner) {
      polygon.corners[corner] += firstVertex;
      if (polygon.neighbours[corner] < NavPolygon::kPortal) polygon.neighbours[corner] += firstPolygon;
    }
    const Region& region = regions[mesh.regs[i] - 1];
    if (region.highest - region.lowest > kDetailError)
      addDetail(nav, polygon, mesh.regs[i], floors, kDetailError * floors.grid().cellHeight);
    polygon.cost = floors.costOf(region.first.floor);
    if (const ClassedPart* mark = floors.markOf(region.first.floor)) {
      polygon.area = mark->door ? Area::door : Area::diggable;
      polygon.object = mark->object;
    }
  }
  return polygons;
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

std::vector<PolygonsOfRegions> addPolygons(NavTile& nav, const Bands& bands) {
  const bool isCut = bands.size() > 1;
  std::vector<std::vector<Region>> regions;
  std::vector<int> firstRegions{0};
  for (const auto& band : bands) {
    // What looks like a speck to one band may be the end of a stair in the next.
    regions.push_back(partition(*band, isCut ? 0 : kLeastRegion));
    firstRegions.push_back(firstRegions.back() + static_cast<int>(regions.back().size()));
  }
  if (firstRegions.back() >= RC_BORDER_REG) refuseTooManyPolygons();
  if (isCut) shareRegions(bands, firstRegions);
  std::vector<PolygonsOfRegions> polygons(bands.size());
  for (std::size_t band = 0; band < bands.size(); ++band) polygons[band] = addBand(nav, *bands[band], regions[band]);
  if (isCut) joinBands(nav);
  return polygons;
}

}  // namespace coverbake::baker
