// The one body that the judge knows, and a cover point as the judge sees it.
#pragma once

#include <string>
#include <vector>

#include "geometry.hpp"

namespace judge {

namespace human {
inline constexpr float kRadius = 0.3F;
inline constexpr float kHeight = 1.8F;
inline constexpr float kClimb = 0.5F;
inline constexpr float kSlopeDegrees = 45;
inline constexpr float kCrouch = 0.85F;  ///< The top of the crouched body, unless the request gives another.
inline constexpr float kShoulder = 0.2F;
inline constexpr float kChest = 1.4F;
inline constexpr float kMuzzle = 1.45F;
inline constexpr float kEye = 1.6F;
}  // namespace human

struct Pose {
  vec3 feet;
  vec3 facing;
};

/// How a body fires from cover. The value is the direction of the lean along `leftOf`.
enum class Side { Left = 1, Right = -1, Over = 0 };
inline constexpr Side kSides[] = {Side::Left, Side::Right, Side::Over};

inline float leanOf(Side side) { return static_cast<float>(side); }
inline const char* nameOf(Side side) { return side == Side::Over ? "over" : side == Side::Left ? "left" : "right"; }

struct Muzzle {
  Side side;
  vec3 position;
};

struct Point {
  Pose pose;
  std::string type;
  float height = 0;
  std::string material;
  std::vector<Muzzle> muzzles;
};

}  // namespace judge
