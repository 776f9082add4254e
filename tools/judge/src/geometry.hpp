// Directions and lengths. Everything is in metres, right-handed and Y up.
#pragma once

#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace judge {

using glm::vec3;

inline const vec3 kUp{0, 1, 0};
inline constexpr float kPi = 3.14159265F;

inline float radians(float degrees) { return degrees * (kPi / 180); }
inline vec3 leftOf(vec3 facing) { return glm::cross(kUp, facing); }
/// The level direction at an angle, in radians, from the X axis.
inline vec3 heading(float angle) { return {std::cos(angle), 0, std::sin(angle)}; }
/// The length of a vector as seen from above.
inline float flatLength(vec3 v) { return std::hypot(v.x, v.z); }

}  // namespace judge
