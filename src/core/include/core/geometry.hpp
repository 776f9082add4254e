// Small sums on lines.
#pragma once

#include <algorithm>
#include <numbers>
#include <span>

#include "coverbake/math.hpp"

namespace coverbake::inline core {

inline constexpr float kRadiansPerDegree = std::numbers::pi_v<float> / 180;
inline constexpr Bounds kEverywhere{{-kInfinity, -kInfinity, -kInfinity}, {kInfinity, kInfinity, kInfinity}};

constexpr Vec3 mix(Vec3 a, Vec3 b, float share) { return a + (b - a) * share; }

/// Above zero if, seen from above, `p` is to the left of the line from `a` through `b`.
constexpr float leftness(Vec3 a, Vec3 b, Vec3 p) { return dot(leftOf(b - a), p - a); }

/// How far from `a` to `b`, as 0 to 1, is the place nearest to `p`.
inline float nearestShare(Vec3 a, Vec3 b, Vec3 p) {
  const float squared = dot(b - a, b - a);
  return squared > 0 ? std::clamp(dot(p - a, b - a) / squared, 0.0F, 1.0F) : 0;
}

inline float distanceToSegment(Vec3 a, Vec3 b, Vec3 p) { return distance(mix(a, b, nearestShare(a, b, p)), p); }

inline float lengthAlong(std::span<const Vec3> corners) {
  float metres = 0;
  for (std::size_t i = 1; i < corners.size(); ++i) metres += distance(corners[i - 1], corners[i]);
  return metres;
}

/// Where between 0 and 1 a convex function is least, to about one part in ten thousand.
template <class Function>
float minimise(Function value) {
  constexpr int kRounds = 23;
  float low = 0;
  float high = 1;
  for (int round = 0; round < kRounds; ++round) {
    const float third = (high - low) / 3;
    if (value(low + third) <= value(high - third))
      high -= third;
    else
      low += third;
  }
  return (low + high) / 2;
}

}  // namespace coverbake::inline core
