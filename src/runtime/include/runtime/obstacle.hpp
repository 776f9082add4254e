// Boxes and capsules, against lines of sight and against bodies.
#pragma once

#include "core/memory.hpp"
#include "coverbake/path.hpp"

namespace coverbake::runtime {

/// Whether every number is finite and in range, and no size is below zero.
bool isValid(const Obstacles& obstacles);

/// Either kind, as a box with rounded edges and an upright axis. For a capsule that box is only a line.
class Obstacle {
 public:
  explicit Obstacle(const Box& box);
  explicit Obstacle(const Capsule& capsule);

  const Bounds& bounds() const { return bounds_; }
  Vec3 center() const { return center_; }
  /// A level unit vector along its length.
  Vec3 axis() const { return axis_; }
  bool isBox() const { return isBox_; }

  bool contains(Vec3 p) const;

  /// Whether a line of sight passes through it. One that ends inside is aimed at it, and is not blocked.
  bool blocksSight(Vec3 from, Vec3 to) const;

  /// Metres from its outline, seen from above, to the feet of a body. Infinite if the body is over or under it.
  float gapTo(const Body& body, Vec3 feet) const;

  /// Metres that it reaches from its centre along a level unit vector.
  float reachAlong(Vec3 direction) const;

 private:
  Vec3 toLocal(Vec3 p) const;

  Vec3 center_, axis_;
  Vec3 half_;  ///< Along the axis, up, and across.
  float rounding_ = 0;
  Vec3 arm_;  ///< From a capsule's centre to one of its ends.
  Bounds bounds_;
  bool isBox_ = false;
};

/// Replaces the contents of `near` with the obstacles that reach into `region`, but for any that `asker` stands in.
/// The boxes come first.
void gatherObstacles(const Obstacles& obstacles, const Body& body, Vec3 asker, const Bounds& region,
                     Vector<Obstacle>& near);

/// Whether any part of the axis of a standing body is inside the danger.
bool endangers(const Danger& danger, const Body& body, Vec3 feet);

}  // namespace coverbake::runtime
