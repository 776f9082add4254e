// The measures of a character in cover. Each is given for the default human, and scales with the body.
#pragma once

#include <numbers>

#include "coverbake/world.hpp"

namespace coverbake::inline core {

inline constexpr float kPi = std::numbers::pi_v<float>;
inline float radians(float degrees) { return degrees * kPi / 180; }
inline Vec3 heading(float angle) { return {std::cos(angle), 0, std::sin(angle)}; }

/// To the nearest `1 / steps`. Results are rounded before they are tested, so the file holds what was tested.
inline float rounded(float value, double steps) { return static_cast<float>(std::round(value * steps) / steps) + 0.0F; }
inline Vec3 rounded(Vec3 v, double steps) { return {rounded(v.x, steps), rounded(v.y, steps), rounded(v.z, steps)}; }
inline constexpr double kMillimetres = 1000;
inline constexpr double kHundredths = 100;

struct BodyMetrics {
  explicit BodyMetrics(const Body& of)
      : radius(of.radius),
        height(of.height),
        climb(std::max(of.climb, of.height / 36)),
        minNormalY(std::cos(radians(of.slope))),
        widthScale(of.radius / 0.3F),
        heightScale(of.height / 1.8F) {}

  float radius, height, climb;
  float minNormalY;               ///< The least upward part of a walkable surface's normal.
  float widthScale, heightScale;  ///< The body's size against the human's.

  // Heights above the feet.
  float shin = 0.2F * heightScale;
  float lowLean = 0.62F * heightScale;  ///< Under the top of any cover, so a line that is open here is past its end.
  float midBody = 0.7F * heightScale;
  float crouchTop = 0.85F * heightScale;
  float chest = 1.0F * heightScale;
  float aim = 1.45F * heightScale;  ///< A gun at the shoulder of a standing body.
  float highAim = 1.6F * heightScale;
  float brow = 1.65F * heightScale;
  float heightCap = 2.0F * heightScale;  ///< Cover is not measured past this.

  // Distances to the side of the body's axis.
  float shoulder = 0.2F * widthScale;
  float cornerInset = 0.35F * widthScale;  ///< From the axis to the edge that it leans round.
  float lean = 0.6F * widthScale;
  float farLean = 0.8F * widthScale;

  // Distances ahead.
  float standoff = 0.4F * widthScale;  ///< From the axis to the wall.
  float coverReach = 1.0F * widthScale;
  float fireLine = 2.2F * widthScale;  ///< What a muzzle needs clear in front of it.

  /// How far outside its tile a survey sees: past the end of its longest ray, the one that looks for a dash.
  float buildReach = 4.6F * std::max(widthScale, heightScale);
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

/// +1 for left, -1 for right, 0 for over.
inline float signOf(Side side) {
  if (side == Side::over) return 0;
  return side == Side::left ? 1.0F : -1.0F;
}
inline constexpr std::array<Side, 2> kFlanks{Side::left, Side::right};
inline std::size_t indexOf(Side side) { return static_cast<std::size_t>(side); }

}  // namespace coverbake::inline core
