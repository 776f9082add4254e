#include "live/trace.hpp"

#include "rays/rays.hpp"

namespace coverbake::baker {
namespace {

/// This is Moeller and Trumbore's test. The triangle is grown a little, so that no line slips through a shared edge.
std::optional<float> metresTo(const Triangle& triangle, Vec3 from, Vec3 direction) {
  constexpr float kGrowth = 1e-5F;  // A fraction of each side.
  const Vec3 first = triangle.corners[1] - triangle.corners[0];
  const Vec3 second = triangle.corners[2] - triangle.corners[0];
  const Vec3 offset = from - triangle.corners[0];
  const float volume = dot(first, cross(direction, second));
  if (volume == 0) return std::nullopt;
  const float u = dot(offset, cross(direction, second)) / volume;
  const float v = dot(direction, cross(offset, first)) / volume;
  if (u < -kGrowth || v < -kGrowth || u + v > 1 + kGrowth) return std::nullopt;
  return dot(second, cross(offset, first)) / volume;
}

}  // namespace

// Of surfaces that coincide, one that faces the line wins, as in `RayScene::surface`.
const ClassedPart* firstSolid(const TiledLevel& level, Vec3 from, Vec3 to) {
  Bounds line;
  line.add(from);
  line.add(to);
  const Vec3 direction = normalized(to - from);
  const auto rank = [direction](const Triangle& of) {
    return std::pair(dot(of.normal(), direction) > 0, of.part->hash);
  };
  std::optional<Triangle> best;
  float nearest = kInfinity;
  line = line.grown(kCoincident);
  level.within(line).forEachTriangle(line, [&](const Triangle& triangle) {
    if ((layerOf(*triangle.part) & layer::solid) == 0) return;
    const float metres = metresTo(triangle, from, direction).value_or(-1);
    if (metres < 0 || metres > distance(from, to) || metres > nearest + kCoincident) return;
    if (best && metres > nearest - kCoincident && rank(*best) <= rank(triangle)) return;
    best = triangle;
    nearest = metres;
  });
  return best ? best->part : nullptr;
}

}  // namespace coverbake::baker
