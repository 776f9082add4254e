#include "merge/sealed.hpp"

#include "bake/parallel.hpp"
#include "core/geometry.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {
namespace {

constexpr std::size_t kSealRays = 64;
constexpr float kChangeMargin = 0.05F;

/// Spread so that the first eight are a fair sample of them all.
Ray sealRay(const BodyMetrics& metrics, const Pose& pose, float range, std::size_t index) {
  static const auto directions = [] {
    constexpr float kGoldenAngle = 2.399963F;
    std::array<Vec3, kSealRays> all;
    for (std::size_t i = 0; i < kSealRays; ++i) {
      const std::size_t rank = i % 8 * 8 + (i / 8 * 3 + i) % 8;
      all[i] = heading(kGoldenAngle * static_cast<float>(i) + 0.3F) + kUp * (0.04F + 0.03F * static_cast<float>(rank));
    }
    return all;
  }();
  return {pose.at(0, metrics.chest), turnedToFace(directions[index], pose.facing), range};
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
      if (!tile.filtered[i] && tile.built.points[i].rank != Rank::manual) squares[square].push_back({t, i});
  }
  std::vector<std::vector<Suspect>> groups;
  groups.reserve(squares.size());
  for (auto& entry : squares) groups.push_back(std::move(entry.second));
  return groups;
}

}  // namespace

bool isSealed(Rays& rays, const BodyMetrics& metrics, const Pose& pose, float range) {
  constexpr std::size_t kBatch = 8;
  constexpr std::size_t kSealedFrom = 42;
  std::size_t backs = 0;
  for (std::size_t first = 0; first < kSealRays; first += kBatch) {
    std::array<Ray, kBatch> batch;
    for (std::size_t i = 0; i < kBatch; ++i) batch[i] = sealRay(metrics, pose, range, first + i);
    std::array<RayHit, kBatch> hits;
    rays.cast(batch, hits, layer::solid);
    for (std::size_t i = 0; i < kBatch; ++i) {
      if (!hits[i].back) continue;
      // It may be one side of a two-sided wall.
      const Vec3 direction = batch[i].direction;
      const auto hit =
          rays.surface({batch[i].at(hits[i].distance - kChangeMargin), direction, 2 * kChangeMargin}, layer::solid);
      if (hit && dot(hit->normal, direction) > 0) ++backs;
    }
    if (backs * 4 <= first + kBatch) return false;
    if (first > 0 && backs == first + kBatch) return true;
  }
  return backs >= kSealedFrom;
}

std::vector<Rejections> rejectSealedPoints(TileSpan tiles, const BakeInputs& inputs) {
  std::vector<Rejections> outcomes;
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
    const auto scene = inputs.device.makeScene(inputs.level.within(seen), Tree::rough);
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
