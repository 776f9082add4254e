#include "merge/sealed.hpp"

#include "bake/parallel.hpp"
#include "core/geometry.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {
namespace {

constexpr std::size_t kFanRays = 8;

/// Counts the rays of a fan that meet the back of a triangle. The rays are evenly spaced round the body, and climb by
/// `rise` metres in each metre.
std::size_t countBacks(Rays& rays, Vec3 origin, Vec3 facing, float turn, float rise, float range) {
  std::size_t backs = 0;
  for (std::size_t i = 0; i < kFanRays; ++i) {
    const Vec3 direction =
        turnedToFace(heading((static_cast<float>(i) + turn) * 2 * kPi / kFanRays) + kUp * rise, facing);
    const RayHit end = rays.cast({origin, direction, range}, layer::solid);
    if (!end.back) continue;
    // It may be one side of a two-sided wall.
    constexpr float kAroundHit = 0.05F;
    const auto hit =
        rays.surface({origin + direction * (end.distance - kAroundHit), direction, 2 * kAroundHit}, layer::solid);
    if (hit && dot(hit->normal, direction) > 0) ++backs;
  }
  return backs;
}

/// A point to test, as its tile's place in the list and its own in the tile.
struct Suspect {
  std::size_t tile, point;
};

/// Groups the points by squares of the level. Each square gets a scene of its own, which bounds the memory.
std::vector<std::vector<Suspect>> suspectsBySquare(TileSpan tiles) {
  constexpr int kSquareShift = 4;  // A square is 16 tiles wide.
  std::map<TileCoord, std::vector<Suspect>> squares;
  for (std::size_t t = 0; t < tiles.size(); ++t) {
    const TileResults& tile = *tiles[t];
    const TileCoord square{tile.key.coord.x >> kSquareShift, tile.key.coord.z >> kSquareShift};
    for (std::size_t i = 0; i < tile.filtered.size(); ++i)
      if (const PlacedPoint& placed = tile.built.points[i];
          !tile.filtered[i] && placed.mayBeSealed && placed.rank != Rank::manual)
        squares[square].push_back({t, i});
  }
  std::vector<std::vector<Suspect>> groups;
  groups.reserve(squares.size());
  for (auto& entry : squares) groups.push_back(std::move(entry.second));
  return groups;
}

}  // namespace

bool isSealed(Rays& rays, const BodyMetrics& metrics, const Pose& pose, float range) {
  const auto backsAt = [&](float turn, float rise) {
    return countBacks(rays, pose.at(0, metrics.chest), pose.facing, turn, rise, range);
  };
  constexpr float kGoldenTurn = 0.381966F;
  // A house is often a shell of walls under a solid roof, whose underside faces the ground within.
  if (rays.blocked({pose.at(0, metrics.chest), kUp, range}, layer::solid) && backsAt(kGoldenTurn, 0) == kFanRays &&
      backsAt(2 * kGoldenTurn, 0) == kFanRays)
    return true;

  // The first two fans are a fair sample of them all, and settle most points.
  constexpr std::array kRises{1.35F, 0.4F, 0.85F, 1.85F, 0.15F, 1.1F, 0.6F, 1.6F};
  constexpr std::size_t kLeastBacks = kRises.size() * kFanRays * 2 / 3;
  constexpr std::size_t kLeastLevelBacks = 3;
  std::size_t backs = 0;
  for (std::size_t fans = 1; fans <= kRises.size() && backs < kLeastBacks; ++fans) {
    backs += backsAt(kGoldenTurn * static_cast<float>(fans + 1), kRises[fans - 1]);
    if (backs * 4 < fans * kFanRays) return false;
    if (fans > 1 && backs == fans * kFanRays) backs = kLeastBacks;
  }
  return backs >= kLeastBacks && backsAt(kGoldenTurn, 0) >= kLeastLevelBacks;
}

std::vector<BakeRejections> rejectSealedPoints(TileSpan tiles, const BakeInputs& inputs) {
  std::vector<BakeRejections> outcomes;
  outcomes.reserve(tiles.size());
  for (const TileResults* tile : tiles) outcomes.push_back(tile->filtered);

  const float range = inputs.settings.sightRange;
  const auto groups = suspectsBySquare(tiles);
  inputs.workers.forEach(groups.size(), [&](std::size_t group) {
    const auto pointOf = [&](Suspect suspect) -> const Point& {
      return tiles[suspect.tile]->built.points[suspect.point].point;
    };
    Bounds seen;
    for (const Suspect suspect : groups[group]) seen.add(pointOf(suspect).position);
    seen = {seen.min - Vec3{range + 1, 0, range + 1}, seen.max + Vec3{range + 1, kMaxCoordinate, range + 1}};
    const auto scene = inputs.device.makeScene(inputs.level.within(seen));
    Rays rays(*scene);
    for (const Suspect suspect : groups[group]) {
      const Point& point = pointOf(suspect);
      if (isSealed(rays, BodyMetrics(inputs.settings.bodies[point.body]), {point.position, point.facing}, range))
        outcomes[suspect.tile][suspect.point] = {RejectReason::sealed};
    }
  });
  return outcomes;
}

}  // namespace coverbake::baker
