// Boxes that are turned about the vertical, as zones and anchors are.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "coverbake/math.hpp"

namespace coverbake::baker {

/// Turns a vector anticlockwise as seen from above, as `Box::yaw` does.
Vec3 turned(Vec3 v, float degrees);

/// Says whether a place is inside `bounds`, once that is turned about its middle.
bool containsTurned(const Bounds& bounds, float yaw, Vec3 place);

/// The corners of such a box. Bits 0, 1 and 2 of a corner's index are set on the high side of X, Y and Z.
std::array<Vec3, 8> cornersOfTurned(const Bounds& bounds, float yaw);

/// The convex hull of some places as seen from above, with their range of heights.
class PlanHull {
 public:
  /// `places` must not be empty.
  explicit PlanHull(std::vector<Vec3> places);

  /// The least box of this yaw that holds the places.
  Box boxAt(float yaw) const;

  /// The boxes that cover the least ground, or hardly more. Their yaws are within 45 degrees of 0, and the least
  /// turned comes first. A round shape has many.
  std::vector<Box> tightestBoxes() const;

 private:
  Vec3 origin_;                ///< The corners are measured from here, so that far levels lose no precision.
  std::vector<Vec3> corners_;  ///< They are level, and in order round the hull.
  Bounds bounds_;
};

}  // namespace coverbake::baker
