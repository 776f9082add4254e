#include "chances.hpp"

#include <algorithm>
#include <array>

#include "probes.hpp"
#include "walkable.hpp"

namespace judge {
namespace {

constexpr float kLongestWalk = 12;
constexpr float kGroundError = 0.3F;

bool isStraightWalk(const Rays& rays, vec3 from, vec3 to) {
  constexpr int kSteps = 24;
  constexpr float kWalkingRadius = 0.28F;
  if (glm::distance(from, to) > kLongestWalk || std::abs(from.y - to.y) > human::kClimb) return false;
  for (int step = 1; step < kSteps; ++step) {
    const auto feet = rays.ground(glm::mix(from, to, static_cast<float>(step) / kSteps), kGroundError);
    if (!feet || !bodyFits(rays, *feet, kWalkingRadius)) return false;
  }
  return true;
}

bool facesUprightObstacle(const Rays& rays, const Pose& pose) {
  constexpr float kMostNormalY = 0.6F;
  return std::ranges::all_of(std::array{0.7F, 0.3F}, [&](float height) {
    const auto hit = rays.cast(pose.feet + kUp * height, pose.facing, kReach);
    return hit && std::abs(hit->normal.y) <= kMostNormalY;
  });
}

/// Whether all of the crouched body is hidden, with a little to spare on each side and on top.
bool isWellHidden(const Rays& rays, const Pose& pose, vec3 eye, float crouch) {
  constexpr float kSpare = 0.05F;
  return countSeen(rays, pose, eye, human::kShoulder + kSpare, crouch + kSpare) == 0;
}

/// Whether a muzzle overhead, or a lean to one side, sees the eye with a hand's width to spare.
bool hasEasyShot(const Rays& rays, const Pose& pose, vec3 eye) {
  constexpr float kLean = 0.6F;
  constexpr float kHand = 0.08F;
  const vec3 left = leftOf(pose.facing);
  const std::array shifts{vec3(0), left * kHand, left * -kHand, kUp * kHand, kUp * -kHand};
  return std::ranges::any_of(kSides, [&](Side side) {
    const vec3 under = pose.feet + left * (kLean * leanOf(side));
    const vec3 muzzle = under + kUp * human::kMuzzle;
    return !rays.blockedBetween(pose.feet + kUp * human::kMuzzle, muzzle) && rays.ground(under, kGroundError) &&
           std::ranges::none_of(shifts, [&](vec3 shift) { return rays.blockedBetween(muzzle + shift, eye); });
  });
}

bool wins(const Rays& rays, vec3 feet, vec3 eye, float crouch) {
  constexpr float kRoomyRadius = 0.33F;
  const Pose pose{feet, glm::normalize(vec3(eye.x - feet.x, 0, eye.z - feet.z))};
  return facesUprightObstacle(rays, pose) && isWellHidden(rays, pose, eye, crouch) && hasEasyShot(rays, pose, eye) &&
         bodyFits(rays, feet, kRoomyRadius) && !seesBacksAbove(rays, feet);
}

std::optional<vec3> nearestWin(const Rays& rays, const std::vector<vec3>& places, vec3 from, vec3 eye, float crouch) {
  constexpr float kNearestThreat = 5;
  constexpr float kVoxelError = 0.2F;
  std::optional<vec3> nearest;
  for (const vec3 place : places) {
    const float furthest = nearest ? glm::distance(*nearest, from) : kLongestWalk;
    if (std::abs(place.y - from.y) > human::kClimb || glm::distance(place, from) > furthest ||
        flatLength(place - eye) < kNearestThreat)
      continue;
    const auto feet = rays.ground(place, kVoxelError);
    if (feet && wins(rays, *feet, eye, crouch) && isStraightWalk(rays, from, *feet)) nearest = feet;
  }
  return nearest;
}

}  // namespace

std::vector<Chance> stageChances(const Level& level, float crouch, size_t count) {
  constexpr float kShortestRange = 8, kLongestRange = 40;
  constexpr int kMostTries = 500'000;
  constexpr size_t kDuelsPerChance = 6;  // A bare level gives fewer chances, rather than taking for ever.

  const Rays rays(level);
  RandomPlaces places(level, 5);
  std::vector<Chance> chances;
  size_t duelsLeft = places.empty() ? 0 : kDuelsPerChance * count;
  for (int tries = 0; tries < kMostTries && duelsLeft > 0 && chances.size() < count; ++tries) {
    const vec3 from = places.next();
    const vec3 eye = places.next() + kUp * human::kEye;
    const float range = glm::distance(from, eye);
    if (range < kShortestRange || range > kLongestRange || rays.blockedBetween(from + kUp * human::kChest, eye))
      continue;
    --duelsLeft;
    if (const auto place = nearestWin(rays, places.all(), from, eye, crouch))
      chances.push_back({{from, {eye}}, *place});
  }
  return chances;
}

bool isNear(const Stance& stance, const Chance& chance) {
  constexpr float kDetour = 3;
  return glm::distance(chance.fight.from, stance.pose.feet) <= glm::distance(chance.fight.from, chance.place) + kDetour;
}

}  // namespace judge
