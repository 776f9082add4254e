// Tests of whether a body can stand, or lie, at a place.
#pragma once

#include "bake/reject_reason.hpp"
#include "core/body_metrics.hpp"
#include "rays/rays.hpp"

namespace coverbake::baker {

struct Ground {
  Vec3 place;
  SurfaceHit hit;
};

/// The highest surface within `within` metres above or below `p`.
inline std::optional<Ground> groundNear(Rays& rays, Vec3 p, float within) {
  const Ray down{p + kUp * within, -kUp, 2 * within};
  const auto hit = rays.surface(down, layer::solid);
  return hit ? std::optional(Ground{down.at(hit->distance), *hit}) : std::nullopt;
}

/// The space that must be empty for a body to stand. It starts above a step, and above the steepest ground.
Cylinder standingSpace(const BodyMetrics& metrics, Vec3 feet);

/// What is in the way of a standing body. Below its `standingSpace`, only its axis has to be clear. It is the nearest
/// such thing, or any that is within half a radius of the axis.
std::optional<SurfaceHit> obstruction(Rays& rays, const BodyMetrics& metrics, Vec3 feet);

/// Whether there is ground and room for a body to lie down behind its position, with its head toward the cover.
bool canLieDown(Rays& rays, const BodyMetrics& metrics, const Pose& pose);

/// Rounds a pose as the file will hold it. `origin` is what its coordinates are measured from.
Pose roundedPose(const Pose& pose, Vec3 origin);

/// Puts the pose on firm ground where the body fits, and rounds it. A wall that leans, or has a foot, needs the body to
/// stand further back. If no place will do, it gives why the first would not.
BakeRejection settle(Rays& rays, const BodyMetrics& metrics, Vec3 origin, Pose& pose);

}  // namespace coverbake::baker
