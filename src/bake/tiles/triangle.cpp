#include "tiles/triangle.hpp"

namespace coverbake::baker {

float flatArea(std::span<const Vec3> polygon) {
  float area = 0;
  for (std::size_t i = 2; i < polygon.size(); ++i)
    area += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]).y / 2;
  return area;
}

Vec3 nearestFromAbove(std::span<const Vec3> polygon, Vec3 p) {
  constexpr float kLeastArea = 1e-9F;
  const auto turnTo = [&](Vec3 a, Vec3 b) { return cross(a - p, b - p).y; };
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    const Vec3 a = polygon[0];
    const Vec3 b = polygon[i - 1];
    const Vec3 c = polygon[i];
    const Vec3 weights{turnTo(b, c), turnTo(c, a), turnTo(a, b)};
    const float whole = weights.x + weights.y + weights.z;
    if (std::abs(whole) > kLeastArea && weights.x * whole >= 0 && weights.y * whole >= 0 && weights.z * whole >= 0)
      return {p.x, dot(weights, {a.y, b.y, c.y}) / whole, p.z};
  }

  Vec3 nearest;
  float least = kInfinity;
  Vec3 a = polygon.back();
  for (const Vec3 b : polygon) {
    const Vec3 side = flat(b - a);
    const float along = std::clamp(dot(p - a, side) / std::max(dot(side, side), kLeastArea), 0.0F, 1.0F);
    const Vec3 place = a + (b - a) * along;
    if (const Vec3 gap = flat(place - p); dot(gap, gap) < least) {
      least = dot(gap, gap);
      nearest = place;
    }
    a = b;
  }
  return nearest;
}

}  // namespace coverbake::baker
