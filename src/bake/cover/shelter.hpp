// How much of a body the obstacle ahead hides, and what that obstacle is.
#pragma once

#include "cover/criteria.hpp"
#include "rays/rays.hpp"

namespace coverbake::baker {

/// Casts a grid of rays straight ahead from the hiding body, and gives the share of them that is blocked.
float scanShelter(Rays& rays, const Criteria& criteria, const Pose& pose);

/// Metres to the nearest thing ahead that is at least mid-body high. It looks no further once one is `nearEnough`.
float distanceToMidBody(Rays& rays, const Criteria& criteria, const Pose& pose, float nearEnough);

/// The share of a standing body's upper half that is hidden.
float scanUpperBody(Rays& rays, const Criteria& criteria, const Pose& pose);

/// High cover hides more than this share of a standing body's upper half.
inline constexpr float kLeastUpperBodyShare = 0.5F;

/// Whether the cover ahead hides a standing body's upper half too.
bool hidesStandingBody(Rays& rays, const Criteria& criteria, const Pose& pose);

/// Whether the runtime would call the body hidden from a standing threat, `degrees` to the left of straight ahead. Only
/// what is within `reach` metres counts.
bool hidesSilhouette(Rays& rays, const Criteria& criteria, const Pose& pose, float degrees, float reach);

/// What the grid's rays meet.
struct Obstacle {
  const ClassedPart* part = nullptr;  ///< What blocks most of them. It is null if nothing blocks any.
  std::array<Shield, 3> shields{};
  float distance = 0;         ///< Metres to `part`, along the most central ray that meets it.
  std::array<Vec3, 3> faces;  ///< Where that ray and two others meet it.
};

/// `share` is what `scanShelter` found.
Obstacle identifyObstacle(Rays& rays, const Criteria& criteria, const Pose& pose, float share);

}  // namespace coverbake::baker
