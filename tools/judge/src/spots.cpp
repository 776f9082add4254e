#include "spots.hpp"

#include "probes.hpp"
#include "walkable.hpp"

namespace judge {
namespace {

constexpr int kDirections = 16;
constexpr float kHand = 0.1F;  // A spot has this much to spare in every measure, so that nobody could dispute it.

bool firesEasily(const Rays& rays, const Pose& pose, Side side, vec3 muzzle) {
  const vec3 left = leftOf(pose.facing);
  for (vec3 slack : {vec3(0), left * kHand, left * -kHand, kUp * kHand, kUp * -kHand}) {
    if (!canFire(rays, pose, {side, muzzle + slack})) return false;
    if (rays.blocked(muzzle + slack, pose.facing, kFireLine + 1)) return false;
  }
  return true;
}

/// The direction square to the wall that is close ahead, unless another of the directions is nearer to it.
std::optional<vec3> facingOfWall(const Rays& rays, vec3 feet, vec3 direction) {
  constexpr float kHip = 0.7F;
  constexpr float kClose = 0.7F;
  constexpr float kMostNormalY = 0.5F;
  const auto wall = rays.cast(feet + kUp * kHip, direction, kClose);
  if (!wall || std::abs(wall->normal.y) > kMostNormalY) return std::nullopt;
  vec3 facing = glm::normalize(vec3(wall->normal.x, 0, wall->normal.z));
  if (glm::dot(facing, direction) < 0) facing = -facing;
  if (glm::dot(facing, direction) < std::cos(kPi / kDirections)) return std::nullopt;
  return facing;
}

std::optional<Spot> spotAt(const Rays& rays, const Pose& pose, float crouch) {
  constexpr float kSureReach = 0.8F;
  constexpr float kLean = 0.6F;
  constexpr float kLeaningRadius = 0.25F;
  if (lowerShelter(rays, pose, crouch + kHand, kSureReach).blocked < kWholly) return std::nullopt;
  if (firesEasily(rays, pose, Side::Over, pose.feet + kUp * human::kMuzzle)) return Spot{pose, true};

  if (upperShelter(rays, pose, kSureReach).blocked < kWholly) return std::nullopt;
  for (Side side : {Side::Left, Side::Right}) {
    const vec3 leaning = pose.feet + leftOf(pose.facing) * (kLean * leanOf(side));
    if (firesEasily(rays, pose, side, leaning + kUp * human::kMuzzle) && bodyFits(rays, leaning, kLeaningRadius)) {
      return Spot{pose, false};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<Spot> findSpots(const Level& level, const Rays& rays, float crouch) {
  constexpr float kGroundError = 0.2F;
  constexpr float kRoomyRadius = 0.35F;
  std::vector<Spot> spots;
  for (vec3 place : standingPlaces(level)) {
    const auto feet = rays.ground(place, kGroundError);
    if (!feet) continue;
    for (int i = 0; i < kDirections; ++i) {
      const auto facing = facingOfWall(rays, *feet, heading(static_cast<float>(i) * 2 * kPi / kDirections));
      if (!facing) continue;
      const auto spot = spotAt(rays, {*feet, *facing}, crouch);
      if (spot && bodyFits(rays, *feet, kRoomyRadius) && !seesBacksAbove(rays, *feet)) spots.push_back(*spot);
    }
  }
  return spots;
}

}  // namespace judge
