#include "navmesh/outlines.hpp"

namespace coverbake::baker {
namespace {

using Place = CompactHeightfield::Place;

constexpr float kOutlineError = 1.1F;  // Cells by which a simplified outline may stray.
constexpr float kSliverError = 0.5F;   // The same, for a region that is only a cell wide.

/// One side of one cell along an outline, and the corner at which it ends.
struct CellSide {
  int x, z;
  Place place;
  int direction;
  int across;  ///< The region on its other side. It is 0 at a wall, and negative at each border of the tile.
  bool
      bends;  ///< Whether the outline must follow it, as at a wall, rather than run straight to where `across` changes.
};

std::vector<CellSide> trace(const CompactHeightfield& floors, const Region& region) {
  constexpr int kNorth = 3;
  const rcCompactHeightfield& field = floors.field();
  const Grid& grid = floors.grid();
  const int own = field.spans[region.first.floor].reg;
  std::vector<CellSide> sides;
  Place place = region.first;
  int x = place.column % grid.width - Grid::kBorder;
  int z = place.column / grid.width - Grid::kBorder;
  int direction = kNorth;
  do {
    const Place next = floors.beside(place, direction);
    const int nextX = x + CompactHeightfield::kStepX[direction];
    const int nextZ = z + CompactHeightfield::kStepZ[direction];
    const bool isGround = next.floor != CompactHeightfield::kNone && field.areas[next.floor] != RC_NULL_AREA;
    const bool inTile = std::min(nextX, nextZ) >= 0 && std::max(nextX, nextZ) < grid.cells;
    int across = 0;
    if (isGround) across = inTile ? field.spans[next.floor].reg : -1 - direction;
    if (across == own) {
      place = next;
      x = nextX;
      z = nextZ;
      direction = (direction + 3) % 4;
      continue;
    }
    const bool bends = across == 0 || (inTile && field.areas[next.floor] != field.areas[place.floor]);
    sides.push_back({x + static_cast<int>(direction == 1 || direction == 2), z + static_cast<int>(direction < 2), place,
                     direction, across, bends});
    direction = (direction + 1) % 4;
  } while (place.floor != region.first.floor || direction != kNorth);
  return sides;
}

/// A corner is as high as the highest of the four floors round it.
int levelAt(const CompactHeightfield& floors, const CellSide& side) {
  const rcCompactSpan* spans = floors.field().spans;
  const int turned = (side.direction + 1) % 4;
  int level = spans[side.place.floor].y;
  for (const auto& [first, second] : {std::pair{side.direction, turned}, {turned, side.direction}}) {
    const Place next = floors.beside(side.place, first);
    if (next.floor == CompactHeightfield::kNone) continue;
    const Place diagonal = floors.beside(next, second);
    level = std::max<int>(level, spans[next.floor].y);
    if (diagonal.floor != CompactHeightfield::kNone) level = std::max<int>(level, spans[diagonal.floor].y);
  }
  return level;
}

/// Adds to `kept` the corners that the outline needs after `from`, up to and including `to`. This is the
/// Douglas-Peucker algorithm. The indices run on past the end of `sides`.
void simplify(std::span<const CellSide> sides, std::size_t from, std::size_t to, float wallError,
              std::vector<const CellSide*>& kept) {
  const auto at = [&](std::size_t i) -> const CellSide& { return sides[i < sides.size() ? i : i - sides.size()]; };
  const auto cornerAt = [&](std::size_t i) {
    return Vec3{static_cast<float>(at(i).x), 0, static_cast<float>(at(i).z)};
  };
  // The regions on both sides of an outline must choose the same corner, though they go opposite ways along it.
  const bool forward = std::pair(at(from).x, at(from).z) < std::pair(at(to).x, at(to).z);
  const Vec3 start = cornerAt(forward ? from : to);
  const Vec3 along = cornerAt(forward ? to : from) - start;
  const float squared = std::max(dot(along, along), 1.0F);
  std::size_t worst = to;
  const float error = at(to).across == 0 ? wallError : kOutlineError;
  float most = error * error;
  for (std::size_t step = 1; at(to).bends && from + step < to; ++step) {
    const std::size_t i = forward ? from + step : to - step;
    const Vec3 offset = cornerAt(i) - start;
    const Vec3 stray = offset - along * std::clamp(dot(offset, along) / squared, 0.0F, 1.0F);
    if (dot(stray, stray) <= most) continue;
    most = dot(stray, stray);
    worst = i;
  }
  if (worst == to) return kept.push_back(&at(to));
  simplify(sides, from, worst, wallError, kept);
  simplify(sides, worst, to, wallError, kept);
}

}  // namespace

std::vector<OutlineCorner> outlineOf(const CompactHeightfield& floors, const Region& region) {
  const std::vector<CellSide> sides = trace(floors, region);
  // A corner is kept wherever the neighbour changes. An island has none such, and starts from its two extremes.
  std::vector<std::size_t> fixed;
  for (std::size_t i = 0; i < sides.size(); ++i)
    if (sides[i].across != sides[i + 1 < sides.size() ? i + 1 : 0].across) fixed.push_back(i);
  if (fixed.empty()) {
    const auto [least, most] =
        std::ranges::minmax_element(sides, {}, [](const CellSide& side) { return std::pair(side.x, side.z); });
    fixed = {static_cast<std::size_t>(std::min(least, most) - sides.begin()),
             static_cast<std::size_t>(std::max(least, most) - sides.begin())};
  }
  fixed.push_back(fixed.front() + sides.size());

  std::vector<const CellSide*> kept;
  for (std::size_t i = 1; i < fixed.size(); ++i) simplify(sides, fixed[i - 1], fixed[i], kOutlineError, kept);
  // A strip between a wall and the tile's border would be simplified away, and its cover would have no navmesh.
  if (kept.size() < 3 && std::ranges::any_of(sides, [](const CellSide& side) { return side.across < 0; })) {
    kept.clear();
    for (std::size_t i = 1; i < fixed.size(); ++i) simplify(sides, fixed[i - 1], fixed[i], kSliverError, kept);
  }
  std::vector<OutlineCorner> corners;
  const CellSide* previous = kept.back();
  for (const CellSide* side : kept) {
    if (side->x != previous->x || side->z != previous->z)
      corners.push_back({side->x, levelAt(floors, *side), side->z, 0});
    previous = side;
  }
  return corners;
}

}  // namespace coverbake::baker
