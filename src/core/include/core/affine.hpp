// A move, turn and stretch, as places a model in a tile.
#pragma once

#include <array>

#include "coverbake/math.hpp"

namespace coverbake::inline core {

struct Affine {
  Vec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};  ///< What the three axes become.
  Vec3 origin;

  Vec3 ofDirection(Vec3 v) const { return x * v.x + y * v.y + z * v.z; }
  Vec3 ofPlace(Vec3 p) const { return origin + ofDirection(p); }
  std::array<Vec3, 3> ofTriangle(const std::array<Vec3, 3>& corners) const {
    return {ofPlace(corners[0]), ofPlace(corners[1]), ofPlace(corners[2])};
  }

  /// The smallest upright box round the placed one, which must not be empty.
  Bounds ofBox(const Bounds& box) const {
    const auto size = [](Vec3 v) { return Vec3{std::abs(v.x), std::abs(v.y), std::abs(v.z)}; };
    const Vec3 half = Affine{size(x), size(y), size(z)}.ofDirection((box.max - box.min) / 2);
    const Vec3 middle = ofPlace((box.min + box.max) / 2);
    return {middle - half, middle + half};
  }

  /// What a unit of volume becomes. It is negative for a mirror.
  float determinant() const { return dot(x, cross(y, z)); }

  /// The determinant must not be zero.
  Affine inverse() const {
    const float scale = 1 / determinant();
    const Vec3 first = cross(y, z) * scale, second = cross(z, x) * scale, third = cross(x, y) * scale;
    Affine undone{{first.x, second.x, third.x}, {first.y, second.y, third.y}, {first.z, second.z, third.z}};
    undone.origin = -undone.ofDirection(origin);
    return undone;
  }
};

}  // namespace coverbake::inline core
