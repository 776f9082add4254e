// The height, width, thickness and arc of the cover at a pose.
#pragma once

#include "cover/shelter.hpp"

namespace coverbake::baker {

/// Where the cover ends above the feet, up to the body's `heightCap`. A narrow slit does not end it.
float measureHeight(Rays& rays, const Criteria& criteria, const Pose& pose);

/// How wide the cover is at mid-body, up to a cap. A narrow slit does not end it.
float measureWidth(Rays& rays, const Criteria& criteria, const Pose& pose);

/// How far the scan's rays run inside the obstacle, up to a cap. It is 0 for a sheet that has no back.
float measureThickness(Rays& rays, const Criteria& criteria, const Pose& pose, const Obstacle& obstacle);

/// The share of fire that the obstacle stops, together with the layers behind it. `thickness` is the obstacle's own.
float measureProtection(Rays& rays, const Criteria& criteria, const Pose& pose, const Obstacle& obstacle,
                        float thickness);

/// The degrees to the right and to the left of straight ahead from which the cover nearby hides the body.
std::array<float, 2> measureArc(Rays& rays, const Criteria& criteria, const Pose& pose);

}  // namespace coverbake::baker
