// The measures of a character in cover, in metres. What its `Body` leaves unset is the default human's, scaled.
#pragma once

#include <numbers>

#include "coverbake/world.hpp"

namespace coverbake::inline core {

inline constexpr float kPi = std::numbers::pi_v<float>;
inline float radians(float degrees) { return degrees * kPi / 180; }
inline Vec3 heading(float angle) { return {std::cos(angle), 0, std::sin(angle)}; }

/// Rounds to the nearest `1 / steps`. Results are rounded before they are tested, so the file holds what was tested.
inline float rounded(float value, double steps) { return static_cast<float>(std::round(value * steps) / steps) + 0.0F; }
inline Vec3 rounded(Vec3 v, double steps) { return {rounded(v.x, steps), rounded(v.y, steps), rounded(v.z, steps)}; }
inline constexpr double kMillimetres = 1000;
inline constexpr double kHundredths = 100;

struct BodyMetrics {
  static constexpr float kHumanRadius = 0.3F, kHumanHeight = 1.8F;
  /// The navmesh has this many levels in a body's height, and every body can climb one.
  static constexpr int kLevelsInHeight = 36;

  explicit BodyMetrics(const Body& body)
      : radius(body.radius),
        height(body.height),
        climb(std::max(body.climb, body.height / kLevelsInHeight)),
        minNormalY(std::cos(radians(body.slope))),
        widthScale(body.radius / kHumanRadius),
        heightScale(body.height / kHumanHeight),
        crouchTop(body.crouch.value_or(0.85F * heightScale)),
        proneTop(body.prone.value_or(0)),
        aim(body.standingMuzzle.value_or(1.45F * heightScale)),
        highestAim(body.standingMuzzle.value_or(1.6F * heightScale)),
        crouchedAim(body.crouchedMuzzle.value_or(crouchTop)),
        highCover(body.high.value_or(1.57F * heightScale)),
        lean(body.lean.value_or(0.6F * widthScale)),
        furthestLean(body.lean.value_or(0.8F * widthScale)),
        standoff(body.standoff.value_or(0.4F * widthScale)),
        wade(body.wade.value_or(body.height / 2)) {}

  float radius, height, climb;
  float minNormalY;               ///< The least upward part of a walkable surface's normal.
  float widthScale, heightScale;  ///< The body's size against the human's.

  // These are heights above the feet.
  float crouchTop;
  float proneTop;     ///< It is 0 for a body that does not lie down.
  float aim;          ///< A gun at the shoulder of the standing body.
  float highestAim;   ///< The highest that it can hold that gun.
  float crouchedAim;  ///< A gun at the shoulder of the crouched body.
  float highCover;    ///< The least that counts as high cover.
  float shin = 0.2F * heightScale;
  float chest = 1.0F * heightScale;
  float eye = 1.6F * heightScale;
  float brow = 1.65F * heightScale;
  float heightCap = std::max(2.0F * heightScale, highCover + 0.1F * heightScale);  ///< Cover is measured no higher.

  // These are distances to the side of the body's axis.
  float lean;
  float furthestLean;  ///< A lean that the game gives is the only one that its animations fit.
  float shoulder = 0.2F * widthScale;

  float widthCap = 4 * widthScale;      ///< Cover is measured no wider, from end to end.
  float thicknessCap = 2 * widthScale;  ///< Cover is measured no thicker.

  // These are distances ahead of the axis.
  float standoff;
  float coverReach = std::max(1.0F * widthScale, standoff + 0.4F * widthScale);  ///< Cover is no further than this.
  float fireLine = coverReach + 1.2F * widthScale;                               ///< A muzzle needs this much room.

  float wade;  ///< The deepest water that is ground.

  // These are the measures of a vault.
  float highestVault = 1.3F * heightScale;
  float thickestVault = 1.25F * widthScale;
  float legRoom = 0.15F * heightScale;        ///< The legs pass this far over the top.
  float vaultingHeight = 0.6F * heightScale;  ///< The body takes this much room above that.

  /// The top of the body in the stance that it takes to hide behind cover of this type.
  float hidingTop(CoverType type) const { return type == CoverType::prone && proneTop > 0 ? proneTop : crouchTop; }
};

/// Feet on the ground, and a level unit vector toward the cover.
struct Pose {
  Vec3 feet, facing;

  Vec3 left() const { return leftOf(facing); }
  Vec3 at(float leftward, float up, float ahead = 0) const {
    return feet + left() * leftward + kUp * up + facing * ahead;
  }
  Pose shifted(float leftward, float ahead = 0) const { return {at(leftward, 0, ahead), facing}; }
};

/// Gives +1 for left, -1 for right and 0 for over.
inline float signOf(Side side) {
  if (side == Side::over) return 0;
  return side == Side::left ? 1.0F : -1.0F;
}
inline constexpr std::array<Side, 2> kFlanks{Side::left, Side::right};
inline std::size_t indexOf(Side side) { return static_cast<std::size_t>(side); }

}  // namespace coverbake::inline core
