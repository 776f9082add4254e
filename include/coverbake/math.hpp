// Vectors and boxes. Everything in coverbake is in metres, right-handed, with Y up.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

namespace coverbake {

inline constexpr float kInfinity = std::numeric_limits<float>::infinity();

struct Vec3 {
  float x = 0, y = 0, z = 0;

  friend constexpr bool operator==(Vec3, Vec3) = default;
  friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
  friend constexpr Vec3 operator*(Vec3 v, float s) { return {v.x * s, v.y * s, v.z * s}; }
  friend constexpr Vec3 operator/(Vec3 v, float s) { return {v.x / s, v.y / s, v.z / s}; }
};

inline constexpr Vec3 kUp{0, 1, 0};

constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline float length(Vec3 v) { return std::sqrt(dot(v, v)); }
inline float distance(Vec3 a, Vec3 b) { return length(a - b); }
inline bool isFinite(Vec3 v) { return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z); }

/// `v` at unit length, or zero if it has none.
inline Vec3 normalized(Vec3 v) {
  const float size = length(v);
  return size > 0 ? v / size : Vec3{};
}

/// `v` as seen from above.
constexpr Vec3 flat(Vec3 v) { return {v.x, 0, v.z}; }

/// The left hand of someone who looks along `facing`: up x facing.
constexpr Vec3 leftOf(Vec3 facing) { return {facing.z, 0, -facing.x}; }

/// A box along the axes, faces included. It starts empty.
struct Bounds {
  Vec3 min{kInfinity, kInfinity, kInfinity};
  Vec3 max{-kInfinity, -kInfinity, -kInfinity};

  friend constexpr bool operator==(const Bounds&, const Bounds&) = default;

  constexpr bool empty() const { return !(min.x <= max.x && min.y <= max.y && min.z <= max.z); }
  constexpr bool contains(Vec3 p) const { return overlaps({p, p}); }
  constexpr bool overlaps(const Bounds& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y &&
           min.z <= other.max.z && other.min.z <= max.z;
  }
  constexpr Bounds grown(float by) const { return {min - Vec3{by, by, by}, max + Vec3{by, by, by}}; }
  constexpr void add(Vec3 p) {
    // The brackets keep the macros of windows.h away.
    min = {(std::min)(min.x, p.x), (std::min)(min.y, p.y), (std::min)(min.z, p.z)};
    max = {(std::max)(max.x, p.x), (std::max)(max.y, p.y), (std::max)(max.z, p.z)};
  }
};

/// A box that is turned about the vertical.
struct Box {
  Vec3 center;
  Vec3 size;      ///< The whole length of each side.
  float yaw = 0;  ///< Degrees, anticlockwise from above: 90 turns +X to -Z.
};

}  // namespace coverbake
