// A triangle, and the convex pieces that clipping leaves of it.
#pragma once

#include <array>
#include <span>
#include <tuple>
#include <utility>

#include "tiles/part.hpp"

namespace coverbake::baker {

inline bool comesBefore(Vec3 a, Vec3 b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); }

struct Triangle {
  std::array<Vec3, 3> corners;
  const ClassedPart* part = nullptr;

  /// By the winding. Its length is twice the area.
  Vec3 normal() const { return cross(corners[1] - corners[0], corners[2] - corners[0]); }

  bool walkable(float minNormalY) const {
    const Vec3 n = normal();
    return n.y > minNormalY * length(n);
  }

  Bounds bounds() const {
    Bounds box{corners[0], corners[0]};
    box.add(corners[1]);
    box.add(corners[2]);
    return box;
  }
};

/// The least corner goes first, so that it does not matter which one an exporter began with.
inline Triangle fromLeastCorner(Vec3 a, Vec3 b, Vec3 c, const ClassedPart* part = nullptr) {
  if (comesBefore(a, b) && comesBefore(a, c)) return {{a, b, c}, part};
  return comesBefore(b, c) ? Triangle{{b, c, a}, part} : Triangle{{c, a, b}, part};
}

/// What is left of a triangle between up to three pairs of planes.
class Clipped {
 public:
  explicit Clipped(const Triangle& triangle) { std::ranges::copy(triangle.corners, corners_.begin()); }

  Clipped& between(float Vec3::*axis, float low, float high) {
    keep(axis, low, 1);
    keep(axis, high, -1);
    return *this;
  }

  bool empty() const { return size_ == 0; }
  std::span<const Vec3> corners() const { return {corners_.data(), size_}; }

 private:
  void keep(float Vec3::*axis, float limit, float direction) {
    if (std::ranges::all_of(corners(), [&](Vec3 corner) { return (corner.*axis - limit) * direction >= 0; })) return;
    const auto before = corners_;
    const std::size_t count = std::exchange(size_, 0);
    for (std::size_t i = 0; i < count && size_ + 2 <= corners_.size(); ++i) {
      const Vec3 a = before[i];
      const Vec3 b = before[i + 1 == count ? 0 : i + 1];
      const float insideA = (a.*axis - limit) * direction;
      const float insideB = (b.*axis - limit) * direction;
      if (insideA >= 0) corners_[size_++] = a;
      if ((insideA >= 0) == (insideB >= 0)) continue;
      corners_[size_] = a + (b - a) * (insideA / (insideA - insideB));
      corners_[size_++].*axis = limit;
    }
  }

  std::array<Vec3, 10> corners_;
  std::size_t size_ = 3;
};

/// The area of a polygon as seen from above: negative if it faces down.
float flatArea(std::span<const Vec3> polygon);

/// The place on a convex polygon that is nearest to `p` as seen from above. It is level with the polygon there.
Vec3 nearestFromAbove(std::span<const Vec3> polygon, Vec3 p);

}  // namespace coverbake::baker
