#include "probes.hpp"

namespace judge {
namespace {

constexpr float kWaist = 1;
constexpr float kHead = 1.65F;
constexpr float kOffAxis = 0.1F;  // Rings of rays start at this angle, in radians, so that none runs along a wall.

bool hitsBack(const Rays& rays, vec3 feet, vec3 direction) {
  constexpr float kFar = 500;
  const auto hit = rays.castAtFace(feet + kUp * kWaist, direction, kFar);
  return hit && glm::dot(hit->normal, direction) > 0;
}

Shelter scan(const Rays& rays, const Pose& pose, float bottom, float top, float reach) {
  constexpr float kColumns[] = {-0.22F, -0.11F, 0, 0.11F, 0.22F};
  constexpr int kRows = 6;
  Shelter shelter;
  for (float column : kColumns) {
    for (int row = 0; row < kRows; ++row) {
      const float height = bottom + (top - bottom) * static_cast<float>(row) / (kRows - 1);
      const auto hit = rays.castAtFace(pose.feet + leftOf(pose.facing) * column + kUp * height, pose.facing, reach);
      if (!hit) continue;
      shelter.blocked += 1.0F / (kRows * std::size(kColumns));
      ++shelter.hitsByMaterial[hit->material];
    }
  }
  return shelter;
}

}  // namespace

bool bodyFits(const Rays& rays, vec3 feet, float radius) {
  constexpr float kShin = 0.3F;
  constexpr float kShinToCrown = 1.4F;
  constexpr int kRing = 12;
  if (rays.blocked(feet + kUp * kShin, kUp, kShinToCrown)) return false;
  for (float height : {0.65F, kWaist, 1.35F, kHead}) {
    for (int i = 0; i < kRing; ++i) {
      const vec3 direction = heading(static_cast<float>(i) * 2 * kPi / kRing + kOffAxis);
      if (rays.blocked(feet + kUp * height, direction, radius)) return false;
    }
  }
  return true;
}

bool seesBacksAbove(const Rays& rays, vec3 feet) {
  constexpr int kSpiral = 16;
  constexpr float kGoldenAngle = 2.39996F;
  constexpr float kFirstSlope = 0.05F;
  constexpr float kSlopeStep = 0.12F;
  int backs = 0;
  for (int i = 0; i < kSpiral; ++i) {
    const auto turn = static_cast<float>(i);
    backs +=
        hitsBack(rays, feet, glm::normalize(heading(turn * kGoldenAngle) + kUp * (kFirstSlope + kSlopeStep * turn)));
  }
  return backs >= kSpiral * 3 / 4;
}

bool seesBacksAround(const Rays& rays, vec3 feet) {
  constexpr int kRing = 8;
  int backs = 0;
  for (int i = 0; i < kRing; ++i)
    backs += hitsBack(rays, feet, heading(static_cast<float>(i) * 2 * kPi / kRing + kOffAxis));
  return backs >= kRing / 2;
}

Shelter lowerShelter(const Rays& rays, const Pose& pose, float top, float reach) {
  constexpr float kAnkle = 0.2F;
  return scan(rays, pose, kAnkle, top, reach);
}

Shelter upperShelter(const Rays& rays, const Pose& pose, float reach) { return scan(rays, pose, kWaist, kHead, reach); }

float topOfCover(const Rays& rays, const Pose& pose, float reach) {
  constexpr float kStep = 0.025F;
  constexpr float kWidestSlit = 0.16F;
  float top = kKnee;
  for (float height = kKnee; height < kTallestCover + kStep / 2 && height - top < kWidestSlit; height += kStep) {
    if (rays.blocked(pose.feet + kUp * height, pose.facing, reach)) top = height;
  }
  return top;
}

bool canFire(const Rays& rays, const Pose& pose, const Muzzle& muzzle) {
  constexpr float kMostForward = 0.35F;
  constexpr float kLowest = 0.6F;
  constexpr float kShortestLean = 0.3F;
  constexpr float kLongestLean = 0.85F;
  constexpr float kDeepestStep = human::kClimb + 0.05F;

  const vec3 offset = muzzle.position - pose.feet;
  if (std::abs(glm::dot(offset, pose.facing)) > kMostForward || offset.y < kLowest || offset.y > kHead) return false;
  const float sideways = glm::dot(offset, leftOf(pose.facing));
  if (muzzle.side == Side::Over) {
    if (std::abs(sideways) > kShortestLean) return false;
  } else {
    const float lean = sideways * leanOf(muzzle.side);
    if (lean < kShortestLean || lean > kLongestLean) return false;
    if (!rays.ground({muzzle.position.x, pose.feet.y, muzzle.position.z}, kDeepestStep)) return false;
  }
  return !rays.blockedBetween(pose.feet + kUp * offset.y, muzzle.position) &&
         !rays.blocked(muzzle.position, pose.facing, kFireLine);
}

}  // namespace judge
