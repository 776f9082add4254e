#include "fights.hpp"

#include <algorithm>

#include "probes.hpp"
#include "walkable.hpp"

namespace judge {
namespace {

constexpr float kLongestRange = 100;

/// Whether a muzzle is within a lean of the body's axis, with nothing between, and over ground.
bool canHold(const Rays& rays, vec3 feet, vec3 muzzle) {
  constexpr float kLowest = 0.6F, kHighest = 1.65F;
  constexpr float kLongestLean = 0.95F;
  constexpr float kDeepestStep = human::kClimb + 0.05F;
  const float up = muzzle.y - feet.y;
  return up >= kLowest && up <= kHighest && flatLength(muzzle - feet) <= kLongestLean &&
         !rays.blockedBetween(feet + kUp * up, muzzle) && rays.ground({muzzle.x, feet.y, muzzle.z}, kDeepestStep);
}

}  // namespace

int countSeen(const Rays& rays, const Pose& pose, vec3 eye, float shoulder, float top) {
  int seen = 0;
  for (float side : {-shoulder, 0.0F, shoulder})
    for (float height : {0.3F, 0.6F, top})
      seen += !rays.blockedBetween(pose.feet + leftOf(pose.facing) * side + kUp * height, eye);
  return seen;
}

bool hides(const Rays& rays, const Stance& stance, const Fight& fight, float crouch) {
  constexpr float kGroundError = 0.15F;
  constexpr float kLeastRadius = 0.25F;
  const auto isHiddenFrom = [&](vec3 eye) { return countSeen(rays, stance.pose, eye, human::kShoulder, crouch) <= 1; };
  return rays.ground(stance.pose.feet, kGroundError) && bodyFits(rays, stance.pose.feet, kLeastRadius) &&
         std::ranges::all_of(fight.eyes, isHiddenFrom);
}

bool hasShot(const Rays& rays, const Stance& stance, const Fight& fight) {
  return std::ranges::any_of(stance.muzzles, [&](vec3 muzzle) {
    return canHold(rays, stance.pose.feet, muzzle) &&
           std::ranges::any_of(fight.eyes, [&](vec3 eye) { return !rays.blockedBetween(muzzle, eye); });
  });
}

std::vector<Fight> stageFights(const Level& level, size_t count) {
  constexpr float kShortestRange = 4;
  constexpr size_t kMostThreats = 3;
  constexpr size_t kTriesPerFight = 50;
  constexpr int kTriesForThreats = 300;

  const Rays rays(level);
  RandomPlaces places(level, 2);
  std::vector<Fight> fights;
  for (size_t tries = 0; tries < kTriesPerFight * count && fights.size() < count && !places.empty(); ++tries) {
    Fight fight{places.next()};
    const size_t threats = 1 + fights.size() % kMostThreats;
    for (int look = 0; look < kTriesForThreats && fight.eyes.size() < threats; ++look) {
      const vec3 eye = places.next() + kUp * human::kEye;
      const float range = glm::distance(fight.from, eye);
      if (range < kShortestRange || range > kLongestRange) continue;
      if (!rays.blockedBetween(fight.from + kUp * human::kChest, eye)) fight.eyes.push_back(eye);
    }
    if (fight.eyes.size() == threats) fights.push_back(std::move(fight));
  }
  return fights;
}

std::vector<SightLine> stageSightLines(const Level& level, size_t count) {
  constexpr float kShortestRange = 3;
  constexpr float kCrouchedChest = 0.7F;
  constexpr float kShift = 0.1F;
  constexpr int kMostTries = 2'000'000;

  const Rays rays(level);
  RandomPlaces places(level, 3);
  std::vector<SightLine> lines;
  for (int tries = 0; tries < kMostTries && lines.size() < count && !places.empty(); ++tries) {
    const vec3 eye = places.next() + kUp * human::kEye;
    const vec3 chest = places.next() + kUp * (lines.size() % 4 < 2 ? kCrouchedChest : human::kChest);
    if (flatLength(chest - eye) < kShortestRange || glm::distance(eye, chest) > kLongestRange) continue;

    const bool isClear = lines.size() % 2 == 0;
    const vec3 left = glm::normalize(leftOf(chest - eye)) * kShift;
    const vec3 shifts[] = {vec3(0), left, -left, kUp * kShift, kUp * -kShift};
    const auto agrees = [&](vec3 shift) { return rays.blockedBetween(eye + shift, chest + shift) != isClear; };
    if (std::all_of(std::begin(shifts), std::end(shifts), agrees)) lines.push_back({eye, chest, isClear});
  }
  return lines;
}

}  // namespace judge
