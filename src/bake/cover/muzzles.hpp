// The ways to fire past cover, and the corners that they lean round.
#pragma once

#include "cover/criteria.hpp"
#include "rays/rays.hpp"

namespace coverbake::baker {

/// The line ahead that a gun needs clear, at an offset from the feet.
inline Ray lineOfFire(const BodyMetrics& metrics, const Pose& pose, float leftward, float up) {
  return {pose.at(leftward, up), pose.facing, metrics.fireLine};
}

/// Whether that line is clear.
inline bool openAhead(Rays& rays, const BodyMetrics& metrics, const Pose& pose, float leftward, float up) {
  return !rays.blocked(lineOfFire(metrics, pose, leftward, up));
}

/// Whether nothing stops a body from leaning out that far.
inline bool canReach(Rays& rays, const BodyMetrics& metrics, const Pose& pose, float leftward, float up) {
  const float elbowRoom = 0.04F * metrics.widthScale;
  return !rays.blocked({pose.at(0, up), pose.left() * std::copysign(1.0F, leftward), std::abs(leftward) + elbowRoom},
                       layer::solid);
}

/// Whether there is ground under a lean.
inline bool hasGroundUnder(Rays& rays, const BodyMetrics& metrics, const Pose& pose, float leftward) {
  return rays.blocked({pose.at(leftward, metrics.climb), -kUp, 2 * metrics.climb + kCoincident}, layer::solid);
}

struct Firing {
  std::array<std::optional<Vec3>, 3> muzzles;  ///< One for each `Side`.
  std::uint32_t actions = 0;                   ///< The leans and the pop-up.
};

Firing findFiring(Rays& rays, const Criteria& criteria, const Pose& pose);

/// How far to the left, or to the right if negative, the body should move to lean round the corner on one side.
struct CornerShift {
  float toCorner;
  std::optional<float> toMiddle;  ///< Set if the obstacle is too narrow for a body at each corner.
};

/// `open` is a leftward offset at which the line ahead is clear at height `up`.
std::optional<CornerShift> findCorner(Rays& rays, const Criteria& criteria, const Pose& pose, float open, float up);

}  // namespace coverbake::baker
