// Geometry of points and line segments.
#pragma once

#include <algorithm>
#include <numbers>
#include <span>

#include "coverbake/math.hpp"

namespace coverbake::inline core {

inline constexpr float kRadiansPerDegree = std::numbers::pi_v<float> / 180;
inline constexpr Bounds kEverywhere{{-kInfinity, -kInfinity, -kInfinity}, {kInfinity, kInfinity, kInfinity}};

constexpr Vec3 mix(Vec3 a, Vec3 b, float t) { return a + (b - a) * t; }

/// Turns a vector from the frame of someone who faces +Z to that of someone who faces `facing`.
constexpr Vec3 turnedToFace(Vec3 local, Vec3 facing) {
  return leftOf(facing) * local.x + kUp * local.y + facing * local.z;
}

inline float flatDistance(Vec3 a, Vec3 b) { return length(flat(a - b)); }

/// The smallest box that holds both places.
inline Bounds boundsOf(Vec3 a, Vec3 b) {
  Bounds bounds{a, a};
  bounds.add(b);
  return bounds;
}

/// Above zero if, seen from above, `p` is to the left of the line from `a` through `b`.
constexpr float leftness(Vec3 a, Vec3 b, Vec3 p) { return dot(leftOf(b - a), p - a); }

/// How far from `a` to `b`, as 0 to 1, is the place nearest to `p`.
inline float nearestFraction(Vec3 a, Vec3 b, Vec3 p) {
  const float squared = dot(b - a, b - a);
  return squared > 0 ? std::clamp(dot(p - a, b - a) / squared, 0.0F, 1.0F) : 0;
}

/// The place on a segment that is nearest to `p` as seen from above. The segment's own ends come back exactly.
inline Vec3 nearestFromAbove(Vec3 a, Vec3 b, Vec3 p) {
  const float t = nearestFraction(flat(a), flat(b), flat(p));
  return t == 1 ? b : mix(a, b, t);
}

inline float distanceToSegment(Vec3 a, Vec3 b, Vec3 p) { return distance(mix(a, b, nearestFraction(a, b, p)), p); }

/// The least distance between the segments from `a` to `b` and from `c` to `d`.
inline float distanceBetweenSegments(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const Vec3 normal = cross(b - a, d - c);
  const float squared = dot(normal, normal);
  const float t = squared > 0 ? std::clamp(dot(cross(c - a, d - c), normal) / squared, 0.0F, 1.0F) : 0;
  return distanceToSegment(a, b, mix(c, d, nearestFraction(c, d, mix(a, b, t))));
}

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
