#include "art/coverage.hpp"

#include "core/box_tree.hpp"
#include "core/geometry.hpp"
#include "tiles/triangle.hpp"

namespace coverbake::baker {
namespace {

bool isWithin(const Triangle& triangle, Vec3 place, float metres) {
  const auto [a, b, c] = triangle.corners;
  const Vec3 normal = triangle.normal();
  const float height = dot(place - a, normal);
  if (height * height > metres * metres * dot(normal, normal)) return false;
  const auto isInside = [&](Vec3 from, Vec3 to) { return dot(cross(to - from, place - from), normal) > 0; };
  return (isInside(a, b) && isInside(b, c) && isInside(c, a)) || distanceToSegment(a, b, place) <= metres ||
         distanceToSegment(b, c, place) <= metres || distanceToSegment(c, a, place) <= metres;
}

}  // namespace

bool covers(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices, std::span<const Vec3> samples,
            float tolerance) {
  if (indices.empty()) return samples.empty();
  Vector<Triangle> triangles;
  for (std::size_t i = 0; i < indices.size(); i += 3)
    triangles.push_back({{vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]}});
  const BoxTree tree(triangles, [&](const Triangle& triangle) { return triangle.bounds().grown(tolerance); });

  std::uint32_t last = 0;
  return std::ranges::all_of(samples, [&](Vec3 sample) {
    const auto isNear = [&](std::uint32_t index) { return isWithin(triangles[last = index], sample, tolerance); };
    // A line of no length finds the boxes that hold its place.
    return isNear(last) || tree.anyAlong({sample, {}}, isNear);
  });
}

}  // namespace coverbake::baker
