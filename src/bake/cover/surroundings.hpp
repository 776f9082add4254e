// What lies round a point: its view, the windows, drops and doorways that tag it, and the room along its wall.
#pragma once

#include "cover/placed_point.hpp"
#include "cover/shelter.hpp"

namespace coverbake::baker {

Openness measureOpenness(Rays& rays, const Criteria& criteria, const Point& point);

/// As `Point::tags` and `Point::drop`.
struct Outlook {
  std::uint64_t tags = 0;
  float drop = 0;
};

Outlook findOutlook(Rays& rays, const Criteria& criteria, const Point& point, const Obstacle& obstacle);

/// How far the body can move along the wall, on ground and without meeting anything.
Room measureRoom(Rays& rays, const Criteria& criteria, const Pose& pose, Side side);

/// Whether the back of a triangle is over a pose, or towers beside it. A body that sees none is not inside a solid.
bool seesBackFace(Rays& rays, const Criteria& criteria, const Pose& pose);

}  // namespace coverbake::baker
