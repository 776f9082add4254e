// The grid scan: how much of a body the obstacle ahead hides, and what that obstacle is.
#pragma once

#include "core/body_metrics.hpp"
#include "rays/rays.hpp"

namespace coverbake::baker {

struct Shelter {
  float share = 0;             ///< Of the rays that were blocked.
  const Part* part = nullptr;  ///< What blocked most of them.
  std::array<Shield, 3> shields{};
  float distance = 0;           ///< To `part`, along the most central ray that met it.
  float toMidBody = kInfinity;  ///< To the nearest thing that is at least mid-body high.
  Vec3 ahead;
  std::array<Vec3, 3> faces;  ///< Where that ray and two others met it.

  /// A whole body hidden is enough for any setting.
  bool isEnough(float minShelter) const { return share > minShelter || share >= 1; }
};

Shelter scanCrouched(Rays& rays, const BodyMetrics& metrics, const Pose& pose);

/// The share of a standing body's upper half that is hidden.
float scanUpperBody(Rays& rays, const BodyMetrics& metrics, const Pose& pose);

/// Where the cover ends above the feet, up to the metrics's cap. Narrow slits do not end it.
float measureHeight(Rays& rays, const BodyMetrics& metrics, const Pose& pose);

/// How far the shelter's rays run inside the obstacle. 0 for a sheet that has no back.
float measureThickness(Rays& rays, const BodyMetrics& metrics, const Shelter& shelter);

}  // namespace coverbake::baker
