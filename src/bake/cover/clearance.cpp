#include "cover/clearance.hpp"

namespace coverbake::baker {
namespace {

/// Whether the ground goes on all round a place, which is then not on the very edge of a step.
bool isFirm(Rays& rays, const BodyMetrics& metrics, Vec3 feet) {
  constexpr std::array<Vec3, 3> kAround{{{1, 0, 0.2F}, {-0.7F, 0, 0.8F}, {-0.3F, 0, -1}}};
  const float spread = 0.01F * metrics.widthScale;
  const float within = 0.1F * metrics.widthScale;
  return std::ranges::all_of(kAround, [&](Vec3 way) {
    return rays.blocked({feet + way * spread + kUp * within, -kUp, 2 * within}, layer::solid);
  });
}

}  // namespace

Cylinder standingSpace(const BodyMetrics& metrics, Vec3 feet) {
  constexpr float kCrown = 0.97F;  // Of the height, so that a ceiling at just that height does not count.
  const float steepestRise = std::sqrt(1 - metrics.minNormalY * metrics.minNormalY) / metrics.minNormalY;
  const float knee =
      std::min(std::max(metrics.climb, metrics.radius * steepestRise) + metrics.shin / 2, metrics.height / 2);
  return {feet + kUp * knee, metrics.radius, metrics.height * kCrown - knee};
}

std::optional<SurfaceHit> obstruction(Rays& rays, const BodyMetrics& metrics, Vec3 feet) {
  const Cylinder space = standingSpace(metrics, feet);
  if (auto hit = rays.intruder(space, space.radius / 2)) return hit;
  const Vec3 ankle = feet + kUp * (metrics.shin / 2);
  auto hit = rays.surface({ankle, kUp, space.base.y - ankle.y}, layer::solid);
  if (hit) hit->distance = 0;
  return hit;
}

bool canLieDown(Rays& rays, const BodyMetrics& metrics, const Pose& pose) {
  const float behind = metrics.height - metrics.radius;
  const auto heels = groundNear(rays, pose.at(0, 0, -behind), metrics.climb);
  // The heels lie on the same slope as the head does, so nobody lies across the treads of a stair.
  const auto head = groundNear(rays, pose.feet, metrics.shin);
  if (!heels || !head || std::abs(dot(heels->place - head->place, head->hit.normal)) > metrics.shin * 3 / 4)
    return false;
  return std::ranges::none_of(std::array{-metrics.shoulder, 0.0F, metrics.shoulder}, [&](float leftward) {
    const Vec3 back = pose.left() * leftward + kUp * (metrics.proneTop / 2);
    return rays.blocked(Ray::between(pose.feet + back, heels->place + back), layer::solid);
  });
}

Pose roundedPose(const Pose& pose, Vec3 origin) {
  constexpr double kFacingSteps = 100'000;
  return {rounded(pose.feet + origin, kMillimetres) - origin, rounded(pose.facing, kFacingSteps)};
}

BakeRejection settle(Rays& rays, const BodyMetrics& metrics, Vec3 origin, Pose& pose) {
  constexpr std::array kStepsBack{0.0F, 0.12F, 0.26F, -0.07F};  // Metres for a human.
  // Rubble has facets that are steeper than the ground as a whole.
  const float minFacetNormalY = metrics.minNormalY * 0.8F;
  BakeRejection first;
  for (const float back : kStepsBack) {
    const Pose tried = pose.shifted(0, -back * metrics.widthScale);
    const auto ground = groundNear(rays, tried.feet, metrics.climb + metrics.shin / 2);
    if (!ground || std::abs(ground->hit.normal.y) < minFacetNormalY || !isFirm(rays, metrics, ground->place)) {
      if (!first) first = {RejectReason::noGround, 0, 0, ground ? ground->hit.part->object : NameId::none};
      continue;
    }
    const Pose standing = roundedPose({ground->place, pose.facing}, origin);
    if (const auto hit = obstruction(rays, metrics, standing.feet)) {
      if (!first) first = {RejectReason::noRoom, hit->distance, metrics.radius, hit->part->object};
      continue;
    }
    pose = standing;
    return {};
  }
  return first;
}

}  // namespace coverbake::baker
