// How close two points may stand. A tile follows this rule among its own points, and the `merge` stage across tiles.
#pragma once

#include "cover/criteria.hpp"
#include "cover/placed_point.hpp"

namespace coverbake::baker {

class Crowding {
 public:
  explicit Crowding(const Criteria& criteria)
      : stacked_(kStacked * 2 * criteria.radius),
        overlapping_(kOverlapping * 2 * criteria.radius),
        sideBySide_(kSideBySide * 2 * criteria.radius),
        filling_(std::max(sideBySide_, kFilling * criteria.spacing)),
        storey_(kStorey * criteria.height) {}

  /// No limit is greater than this.
  float furthest() const { return filling_; }

  /// How far apart two points must be, as seen from above. `weaker` is the later of their ranks.
  float limit(const Pose& a, const Pose& b, Rank weaker) const {
    if (weaker == Rank::manual || std::abs(a.feet.y - b.feet.y) > storey_) return 0;
    const float alike = dot(a.facing, b.facing);
    if (alike >= kSameWay) return weaker <= Rank::corner ? sideBySide_ : filling_;
    // Two points that face away from each other, as in a crook or across a passage, each offer what the other cannot.
    const bool diverge = dot(b.feet - a.feet, b.facing - a.facing) > 0;
    return diverge ? stacked_ : overlapping_;
  }

 private:
  /// Points that face more than about 44 degrees apart guard against different threats, so they may stand closer.
  static constexpr float kSameWay = 0.72F;
  // These are fractions of the body's width, of the spacing and of the body's height.
  static constexpr float kStacked = 0.51F, kOverlapping = 0.67F, kSideBySide = 0.985F;
  static constexpr float kFilling = 0.7F;
  static constexpr float kStorey = 0.46F;

  float stacked_, overlapping_, sideBySide_, filling_, storey_;
};

}  // namespace coverbake::baker
