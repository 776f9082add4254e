#include "sight/line_of_sight.hpp"

#include "core/tiles.hpp"
#include "coverbake/damage.hpp"

namespace coverbake {
namespace runtime {
namespace {

/// Metres at each end of a line that nothing blocks, so that a line may end on a surface.
constexpr float kEndClearance = 0.002F;

/// Steps along one axis from tile to tile.
struct AxisWalk {
  std::int32_t left = 0, direction = 0;  ///< The borders still to cross, and +1 or -1.
  float next = kInfinity, interval = 0;  ///< Fractions of the line: at the next border, and between two borders.

  AxisWalk(float from, float to, std::int32_t firstTile, std::int32_t lastTile)
      : left(std::abs(lastTile - firstTile)), direction(lastTile > firstTile ? 1 : -1) {
    if (left == 0) return;
    next = (static_cast<float>(firstTile + (direction > 0 ? 1 : 0)) * kTileSize - from) / (to - from);
    interval = kTileSize / std::abs(to - from);
  }

  std::int32_t cross() {
    next = --left > 0 ? next + interval : kInfinity;
    return direction;
  }
};

}  // namespace

Absentees absenteesOf(const Damage* damage, std::span<const NameId> openDoors) {
  return {damage != nullptr ? damage->destroyed() : std::span<const NameId>{}, openDoors};
}

std::span<const SightTile> LineOfSight::tilesAt(TileCoord coord) {
  const auto wrap = [](std::int32_t value) { return static_cast<std::uint32_t>(value) % kMemoSide; };
  Lookup& lookup = lookups_[wrap(coord.x) * kMemoSide + wrap(coord.z)];
  if (lookup.coord != coord) {
    const auto first = std::ranges::lower_bound(world_.sight, coord, {}, &SightTile::coord);
    const auto elsewhere = [coord](const SightTile& tile) { return tile.coord != coord; };
    lookup = {coord, {first, std::find_if(first, world_.sight.end(), elsewhere)}};
  }
  return lookup.tiles;
}

Visibility LineOfSight::testTile(TileCoord coord, SightLine line) {
  const Vec3 corner = cornerOf(coord);
  line.origin = line.origin - corner;
  Visibility visibility = Visibility::clear;
  for (const SightTile& tile : tilesAt(coord)) {
    if (!tile.occluders) {
      visibility = Visibility::unknown;
    } else if (const auto blocker = tile.occluders->findBlocker(line, absent_)) {
      blockers_[blockersFound_++ % kRecentBlockers] = {*blocker, corner};
      return Visibility::blocked;
    }
  }
  return visibility;
}

bool LineOfSight::boxBlocks(Vec3 from, Vec3 to) const {
  for (const Obstacle& obstacle : obstacles_) {
    if (!obstacle.isBox()) break;
    if (obstacle.blocksSight(from, to) && !obstacle.contains(from)) return true;
  }
  return false;
}

Visibility LineOfSight::trace(Vec3 from, Vec3 to, bool limited) {
  const float clearance = kEndClearance / std::max(distance(from, to), kEndClearance);
  const SightLine line{from, to - from, clearance, 1 - clearance};
  for (std::size_t age = 1; age <= std::min(blockersFound_, kRecentBlockers); ++age) {
    const auto& [triangle, corner] = blockers_[(blockersFound_ - age) % kRecentBlockers];
    if (SightLine{from - corner, line.step, line.first, line.last}.crosses(triangle)) return Visibility::blocked;
  }
  if (boxBlocks(from, to)) return Visibility::blocked;
  if (!hasTriangles(world_)) return Visibility::unknown;

  TileCoord coord = tileAt(from);
  const TileCoord last = tileAt(to);
  AxisWalk x(from.x, to.x, coord.x, last.x);
  AxisWalk z(from.z, to.z, coord.z, last.z);
  for (Visibility visibility = Visibility::clear;;) {
    if (limited && effort_.exhausted()) return Visibility::searchLimit;
    effort_.spend();
    const Visibility here = testTile(coord, line);
    if (here == Visibility::blocked) return here;
    if (here == Visibility::unknown) visibility = here;
    if (coord == last) {
      metUnloadedTile_ = metUnloadedTile_ || visibility == Visibility::unknown;
      return visibility;
    }
    if (z.left == 0 || (x.left > 0 && x.next < z.next))
      coord.x += x.cross();
    else
      coord.z += z.cross();
  }
}

}  // namespace runtime

Visibility testSight(const World& world, const SightQuery& query) {
  using namespace runtime;
  if (!inRange(query.from) || !inRange(query.to) || !isValid({query.boxes})) return Visibility::invalid;
  for (const Box& box : query.boxes)
    if (const Obstacle solid(box); solid.blocksSight(query.from, query.to) && !solid.contains(query.from))
      return Visibility::blocked;
  Effort effort(query.limit, kUnlimited);
  return LineOfSight(world.data(), absenteesOf(query.damage, query.openDoors), {}, effort)
      .testWithinLimit(query.from, query.to);
}

std::string_view toString(Visibility visibility) {
  constexpr std::array<std::string_view, 5> kWords{"clear", "blocked", "unknown", "search-limit", "invalid"};
  return kWords[static_cast<std::size_t>(visibility)];
}

}  // namespace coverbake
