#include "score.hpp"

#include <algorithm>

#include "probes.hpp"
#include "spots.hpp"

namespace judge {
namespace {

constexpr float kShortReach = 0.7F;
constexpr float kLongReach = 1.3F;

/// Cover is seldom of one height, so any height that is measured across the body's width will do.
bool heightIsRight(const Rays& rays, const Point& point) {
  constexpr float kShoulder = 0.2F;
  constexpr float kTolerance = 0.12F;
  float least = INFINITY;
  float most = 0;
  for (float side : {-kShoulder, 0.0F, kShoulder}) {
    const Pose pose{point.pose.feet + leftOf(point.pose.facing) * side, point.pose.facing};
    for (float reach : {kShortReach, kReach, kLongReach}) {
      const float top = topOfCover(rays, pose, reach);
      if (top > kKnee) least = std::min(least, top);
      most = std::max(most, top);
    }
  }
  const float claimed = std::min(point.height, kTallestCover);
  return claimed >= std::min(least, most) - kTolerance && claimed <= most + kTolerance;
}

/// Any name will do for a material that the level does not name.
bool materialIsRight(const Level& level, const Point& point, const Shelter& lower, const Shelter& upper) {
  constexpr int kFewestHits = 3;
  std::map<int, int> hits = lower.hitsByMaterial;
  for (const auto& [material, count] : upper.hitsByMaterial) hits[material] += count;
  return std::any_of(hits.begin(), hits.end(), [&](const auto& entry) {
    const std::string& name = level.materials[entry.first];
    return entry.second >= kFewestHits && (name.empty() || name == point.material);
  });
}

/// The first thing that is wrong with a point, or nothing if it is true.
std::optional<std::string> faultOf(const Level& level, const Rays& rays, const Point& point, const Shelter& lower) {
  constexpr float kFacingTolerance = 0.01F;
  constexpr float kGroundTolerance = 0.15F;
  constexpr float kTightRadius = 0.25F;
  constexpr float kFullWall = 1.9F;

  const auto [feet, facing] = point.pose;
  if (std::abs(facing.y) > kFacingTolerance || std::abs(glm::length(facing) - 1) > kFacingTolerance) {
    return "its facing is not a level unit vector";
  }
  if (!rays.ground(feet, kGroundTolerance)) return "it is not on the ground";
  if (seesBacksAbove(rays, feet) && seesBacksAround(rays, feet)) return "it is inside a solid";
  if (!bodyFits(rays, feet, kTightRadius)) return "the body does not fit";
  if (lower.blocked < kMostly) return "it gives no shelter";

  const Shelter upper = upperShelter(rays, point.pose);
  if (point.type == "high" && upper.blocked < kMostly) return "it is not high";
  if (point.type == "low" && upper.blocked > kWholly && topOfCover(rays, point.pose, kShortReach) > kFullWall) {
    return "it is not low";
  }
  if (!heightIsRight(rays, point)) return "its height is wrong";
  if (!materialIsRight(level, point, lower, upper)) return "its material is wrong";
  for (const Muzzle& muzzle : point.muzzles) {
    if (!canFire(rays, point.pose, muzzle)) return std::string("it cannot fire ") + nameOf(muzzle.side);
  }
  return std::nullopt;
}

/// A set of poses that can be searched by place.
class PoseGrid {
 public:
  void add(const Pose& pose) { cells_[cellOf(pose.feet)].push_back(pose); }

  /// Whether a pose on the same storey is within a distance, of at most `kCellSize`, and an angle.
  bool hasNear(const Pose& pose, float metres, float degrees) const {
    constexpr float kSameStorey = 0.8F;
    const auto isNear = [&](const Pose& other) {
      return flatLength(other.feet - pose.feet) <= metres && std::abs(other.feet.y - pose.feet.y) < kSameStorey &&
             (degrees >= 180 || glm::dot(other.facing, pose.facing) >= std::cos(radians(degrees)));
    };
    const auto [x, z] = cellOf(pose.feet);
    for (int dx = -1; dx <= 1; ++dx) {
      for (int dz = -1; dz <= 1; ++dz) {
        const auto cell = cells_.find({x + dx, z + dz});
        if (cell != cells_.end() && std::any_of(cell->second.begin(), cell->second.end(), isNear)) return true;
      }
    }
    return false;
  }

 private:
  static constexpr float kCellSize = 2;

  static std::pair<int, int> cellOf(vec3 place) {
    return {static_cast<int>(std::floor(place.x / kCellSize)), static_cast<int>(std::floor(place.z / kCellSize))};
  }

  std::map<std::pair<int, int>, std::vector<Pose>> cells_;
};

}  // namespace

Score scorePoints(const Level& level, const std::vector<Point>& points, float crouch) {
  constexpr float kThinShelter = 0.79F;
  constexpr float kStackedMetres = 0.3F;
  constexpr float kServingMetres = 1;
  constexpr float kServingDegrees = 45;

  const Rays rays(level);
  Score score{.points = static_cast<int>(points.size())};
  PoseGrid all;
  PoseGrid fighting;
  for (const Point& point : points) {
    if (all.hasNear(point.pose, kStackedMetres, 180)) {
      ++score.stacked;
      score.flaws.push_back({point.pose.feet, "a stacked point"});
    }
    all.add(point.pose);

    const Shelter lower = lowerShelter(rays, point.pose, crouch);
    if (lower.blocked < kThinShelter) {
      ++score.thin;
      score.flaws.push_back({point.pose.feet, "a thin point"});
    }
    if (const auto fault = faultOf(level, rays, point, lower)) {
      score.flaws.push_back({point.pose.feet, "a false point: " + *fault});
      continue;
    }
    ++score.truePoints;
    if (!point.muzzles.empty()) fighting.add(point.pose);
  }

  for (const Spot& spot : findSpots(level, rays, crouch)) {
    ++(spot.isLow ? score.lowSpots : score.cornerSpots);
    if (fighting.hasNear(spot.pose, kServingMetres, kServingDegrees)) {
      ++(spot.isLow ? score.lowFound : score.cornersFound);
    } else {
      score.flaws.push_back({spot.pose.feet, spot.isLow ? "missed low cover" : "a missed corner"});
    }
  }
  return score;
}

}  // namespace judge
