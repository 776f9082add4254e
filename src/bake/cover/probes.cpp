#include "cover/probes.hpp"

#include <map>

#include "bake/nav_shape.hpp"

namespace coverbake::baker {
namespace {

/// Doors are walked through, but not stood in.
bool isGround(const CompactHeightfield& floors, int floor) {
  return floor != CompactHeightfield::kNone && floors.field().areas[floor] >= CompactHeightfield::kGround;
}

/// Cell middles are at round numbers, where a ray can slip between two triangles.
Vec3 placeOf(const CompactHeightfield& floors, const Grid& grid, int column, int floor) {
  constexpr Vec3 kOffMiddle{0.013F, 0, 0.021F};  // Cells.
  return grid.middleOf(column, floors.field().spans[floor].y) + kOffMiddle * grid.cell;
}

/// Whether the ground ahead climbs `rise` levels within a few cells, as a steep stair or a kerb does.
bool risesSteeply(const CompactHeightfield& floors, int column, int floor, int direction, int rise) {
  constexpr int kCells = 5;
  constexpr int kFirstRise = 2;  // Levels.
  const rcCompactHeightfield& field = floors.field();
  const int start = field.spans[floor].y;
  for (int cell = 0; cell < kCells; ++cell) {
    floor = floors.neighbour(column, floor, direction);
    if (floor == CompactHeightfield::kNone || field.spans[floor].y < start + kFirstRise) return false;
    if (field.spans[floor].y - start >= rise) return true;
    column = floors.step(column, direction);
  }
  return false;
}

/// The walls of the navmesh, as (start vertex, end vertex).
std::multimap<std::uint16_t, std::uint16_t> wallsOf(const NavTile& nav) {
  std::multimap<std::uint16_t, std::uint16_t> walls;
  for (const NavPolygon& polygon : nav.polygons) {
    const int corners = polygon.area == Area::ground ? polygon.cornerCount() : 0;
    for (int i = 0; i < corners; ++i) {
      const std::uint16_t across = polygon.neighbours[i];
      if (across == NavPolygon::kNone || (across < NavPolygon::kPortal && nav.polygons[across].area == Area::diggable))
        walls.emplace(polygon.corners[i], polygon.corners[(i + 1) % corners]);
    }
  }
  return walls;
}

void probeEdges(const CompactHeightfield& floors, const Criteria& criteria, Probes& probes) {
  const Grid& grid = floors.grid();
  const auto leastRise = static_cast<int>(criteria.midBody / grid.cellHeight + Grid::kEpsilon);
  struct Look {
    int floor, direction, column;
  };
  std::vector<Look> looks;
  // A wall's line and points can lie in this tile while the edge of its ground lies just over the border, so the walk
  // goes that far. Further out, the ground ends only because the grid does.
  constexpr int kMargin = Grid::kRadius;
  // Calls `visit` for each ground from which one steps on to `place`.
  const auto forEachWayTo = [&](CompactHeightfield::Place place, const auto& visit) {
    if (!grid.inTile(place.column, kMargin)) return;
    for (int back = 0; back < 4; ++back) {
      const Look look{floors.neighbour(place.column, place.floor, back), (back + 2) % 4,
                      floors.step(place.column, back)};
      if (!isGround(floors, look.floor) || !grid.inTile(look.column, kMargin)) continue;
      // The fast method walks the outline instead, in which a wall along the tile's border looks like a way out.
      if (criteria.method != Method::fast || (grid.inTile(look.column) && !grid.inTile(place.column))) visit(look);
    }
  };
  for (const CompactHeightfield::Place place : floors.closed())
    forEachWayTo(place, [&](Look look) { looks.push_back(look); });
  for (const CompactHeightfield::Place place : floors.risers()) {
    if (!isGround(floors, place.floor)) continue;
    forEachWayTo(place, [&](Look look) {
      if (risesSteeply(floors, look.column, look.floor, look.direction, leastRise)) looks.push_back(look);
    });
  }

  std::ranges::sort(looks, {}, [](Look look) { return look.floor * 4 + look.direction; });
  for (const auto [floor, direction, column] : looks) {
    const Vec3 outward{static_cast<float>(CompactHeightfield::kStepX[direction]), 0,
                       static_cast<float>(CompactHeightfield::kStepZ[direction])};
    probes.push_back({placeOf(floors, grid, column, floor), outward});
  }
}

void probeSegments(const NavTile& nav, const Criteria& criteria, Probes& probes) {
  const float shortest = 2 * criteria.radius;
  const float stepBack = criteria.cornerInset + criteria.radius;
  for (auto walls = wallsOf(nav); !walls.empty();) {
    const Vec3 start = nav.vertex(walls.begin()->first);
    Vec3 end = start;
    for (auto wall = walls.begin(); wall != walls.end() && distance(start, end) < shortest;) {
      const std::uint16_t reached = wall->second;
      end = nav.vertex(reached);
      walls.erase(wall);
      wall = walls.find(reached);
    }
    const float size = distance(start, end);
    if (size < shortest) continue;
    const float inset = std::min(stepBack / size, 0.5F);
    for (const float along : {inset, 0.5F, 1 - inset})
      probes.push_back({start + (end - start) * along, -leftOf(normalized(flat(end - start)))});
  }
}

void probeArea(const CompactHeightfield& floors, const Grid& grid, Probes& probes) {
  constexpr int kDirections = 12;
  constexpr float kOffAxis = 0.3F;  // A fraction of the step between directions.
  floors.forEach([&](int column, int floor) {
    if (!isGround(floors, floor) || !grid.inTile(column)) return;
    if (column % grid.width % Grid::kRadius != 0 || column / grid.width % Grid::kRadius != 0) return;
    for (int i = 0; i < kDirections; ++i)
      probes.push_back(
          {placeOf(floors, grid, column, floor), heading((static_cast<float>(i) + kOffAxis) * 2 * kPi / kDirections)});
  });
}

}  // namespace

Probes walkEdges(const Navmesh& navmesh, const Criteria& criteria) {
  const Method method = criteria.method;
  Probes probes;
  if (method == Method::fast) probeSegments(navmesh.polygons, criteria, probes);
  for (const auto& band : navmesh.bands) {
    probeEdges(*band, criteria, probes);
    if (method == Method::area) probeArea(*band, band->grid(), probes);
  }
  return probes;
}

}  // namespace coverbake::baker
