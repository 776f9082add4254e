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

/// Whether the edge of the ground runs straight on to both sides of a floor, which looks out over it.
bool isOnStraightEdge(const CompactHeightfield& floors, CompactHeightfield::Place place, int direction) {
  return std::ranges::all_of(std::array{1, 3}, [&](int turn) {
    const CompactHeightfield::Place side = floors.beside(place, (direction + turn) % 4);
    if (!isGround(floors, side.floor)) return false;
    const int ahead = floors.beside(side, direction).floor;
    return ahead != CompactHeightfield::kNone && !isGround(floors, ahead);
  });
}

/// Whether the cells ahead of a floor are empty from the bottom of the body to its middle, as far as a probe looks.
bool looksOverCliff(const CompactHeightfield& floors, const Criteria& criteria, int column, int floor, int direction) {
  const Grid& grid = floors.grid();
  constexpr float kIntoCell = 0.6F;  // A probe starts no more than this share of the way across its own cell.
  const int cells = static_cast<int>(kProbeRadii * criteria.radius / grid.cell + kIntoCell);
  const int x = column % grid.width + CompactHeightfield::kStepX[direction] * cells;
  const int z = column / grid.width + CompactHeightfield::kStepZ[direction] * cells;
  if (std::min(x, z) < 0 || std::max(x, z) >= grid.width) return false;
  const int feet = floors.field().spans[floor].y;
  const LevelRange body{feet + static_cast<int>(criteria.bottom / grid.cellHeight) - 1,
                        feet + static_cast<int>(criteria.midBody / grid.cellHeight) + 2};
  for (int cell = 0; cell < cells; ++cell)
    if (!floors.isEmpty(column = floors.step(column, direction), body)) return false;
  return true;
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

void probeEdges(const Navmesh& navmesh, std::size_t band, const Islets& islets, const Criteria& criteria,
                Probes& probes) {
  const CompactHeightfield& floors = *navmesh.bands[band];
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
  const auto poseOf = [&](Look look) {
    return Pose{placeOf(floors, grid, look.column, look.floor),
                {static_cast<float>(CompactHeightfield::kStepX[look.direction]), 0,
                 static_cast<float>(CompactHeightfield::kStepZ[look.direction])}};
  };
  for (const CompactHeightfield::Place place : floors.closed()) {
    forEachWayTo(place, [&](Look look) {
      // The sites are about two cells apart, so along a straight edge every other probe would find the same one again.
      const int along = look.direction % 2 == 0 ? look.column / grid.width : look.column % grid.width;
      if (along % 2 == 0 && isOnStraightEdge(floors, {look.column, look.floor}, look.direction)) return;
      if (navmesh.holdsAllCover && looksOverCliff(floors, criteria, look.column, look.floor, look.direction))
        probes.overCliffs.push_back(poseOf(look));
      else
        looks.push_back(look);
    });
  }
  for (const CompactHeightfield::Place place : floors.risers()) {
    if (!isGround(floors, place.floor)) continue;
    forEachWayTo(place, [&](Look look) {
      if (risesSteeply(floors, look.column, look.floor, look.direction, leastRise)) looks.push_back(look);
    });
  }

  std::ranges::sort(looks, {}, [](Look look) { return look.floor * 4 + look.direction; });
  for (const Look look : looks)
    (islets.holds(band, look.floor) ? probes.onIslets : probes.toCast).push_back(poseOf(look));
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
      probes.toCast.push_back({start + (end - start) * along, -leftOf(normalized(flat(end - start)))});
  }
}

void probeArea(const CompactHeightfield& floors, const Grid& grid, Probes& probes) {
  constexpr int kDirections = 12;
  constexpr float kOffAxis = 0.3F;  // A fraction of the step between directions.
  floors.forEach([&](int column, int floor) {
    if (!isGround(floors, floor) || !grid.inTile(column)) return;
    if (column % grid.width % Grid::kRadius != 0 || column / grid.width % Grid::kRadius != 0) return;
    for (int i = 0; i < kDirections; ++i)
      probes.toCast.push_back(
          {placeOf(floors, grid, column, floor), heading((static_cast<float>(i) + kOffAxis) * 2 * kPi / kDirections)});
  });
}

}  // namespace

Probes walkEdges(const Navmesh& navmesh, const Islets& islets, const Criteria& criteria) {
  const Method method = criteria.method;
  Probes probes;
  if (method == Method::fast) probeSegments(navmesh.polygons, criteria, probes);
  for (std::size_t band = 0; band < navmesh.bands.size(); ++band) {
    probeEdges(navmesh, band, islets, criteria, probes);
    if (method == Method::area) probeArea(*navmesh.bands[band], navmesh.bands[band]->grid(), probes);
  }
  return probes;
}

}  // namespace coverbake::baker
