// Boxes and capsules, against lines of sight and against bodies.
#pragma once

#include <array>
#include <optional>
#include <vector>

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

  /// Whether a line of sight passes through it. One that ends inside is aimed at it, and is not blocked.
  bool blocksSight(Vec3 from, Vec3 to) const;

  /// Metres from its outline, seen from above, to the feet of a body. Infinite if the body is over or under it.
  float gapTo(const Body& body, Vec3 feet) const;

  /// How far from `from` to `to`, as 0 to 1, a body walks before that gap is less than `margin`.
  std::optional<float> firstContact(const Body& body, Vec3 from, Vec3 to, float margin) const;

  /// An octagon that keeps `margin` from its outline, at the height of its underside.
  std::array<Vec3, 8> outline(float margin) const;

 private:
  float gap(Vec3 p) const;
  float flatGap(Vec3 p) const;

  Vec3 center_, axis_;  ///< The axis is level, and of unit length.
  Vec3 half_;           ///< Along the axis, up, and across.
  float rounding_ = 0;
  float rise_ = 0;  ///< From a capsule's centre to its end along the axis.
  Bounds bounds_;
};

/// Replaces the contents of `near` with the obstacles that reach into `region`, but for any that `asker` stands in.
void gatherObstacles(const Obstacles& obstacles, const Body& body, Vec3 asker, const Bounds& region,
                     std::vector<Obstacle>& near);

}  // namespace coverbake::runtime
