#include "navmesh/reach.hpp"

#include <map>

namespace coverbake::baker {
namespace {

/// For each square of a column, a height that no body there reaches.
class Headroom {
 public:
  Headroom(const Bounds& column, const BodyMetrics& metrics) : column_(column), metrics_(metrics) {
    tops_.fill(-kInfinity);
  }

  void addGround(const Triangle& triangle) {
    // A body may stand a step or two above it, on a kerb, and is stopped by what is within its width.
    const float top = triangle.bounds().max.y + 2 * metrics_.climb + metrics_.height;
    forEachSquare(triangle.bounds().grown(2 * metrics_.radius),
                  [&](std::size_t square) { tops_[square] = std::max(tops_[square], top); });
  }

  bool reaches(const Bounds& box) const {
    bool reached = false;
    forEachSquare(box, [&](std::size_t square) { reached = reached || box.min.y < tops_[square]; });
    return reached;
  }

 private:
  static constexpr std::size_t kSquares = 8;  // Along a side.

  template <class Visit>
  void forEachSquare(const Bounds& box, const Visit& visit) const {
    if (!box.overlaps(column_)) return;
    const auto squareOf = [&](float at) {
      const float share = (at - column_.min.x) / (column_.max.x - column_.min.x);
      return static_cast<std::size_t>(std::clamp<float>(share * kSquares, 0, kSquares - 1));
    };
    for (std::size_t x = squareOf(box.min.x); x <= squareOf(box.max.x); ++x)
      for (std::size_t z = squareOf(box.min.z); z <= squareOf(box.max.z); ++z) visit(x * kSquares + z);
  }

  const Bounds& column_;
  const BodyMetrics& metrics_;
  std::array<float, kSquares * kSquares> tops_{};
};

/// Ground may lie deep inside such a part, which only the triangles far above it show.
bool marksGround(const ClassedPart& part) { return part.diggable || part.affectsGround(); }

/// Nobody climbs on to a tree's leaves, however flat they lie. Its surface and its shape must both say what it is.
bool isCrown(const PlacedModel& placed) {
  return placed.model->isScattered && placed.part->surface.name == "foliage" && !marksGround(*placed.part);
}

}  // namespace

std::vector<Triangle> trianglesInReach(const Scenery& scenery, const Bounds& column, const BodyMetrics& metrics) {
  std::vector<Triangle> triangles = scenery.triangles;
  std::vector<Triangle> steep;
  for (const PlacedModel& placed : scenery.models) {
    const bool keepsAll = marksGround(*placed.part);
    if (isCrown(placed) || (!placed.part->blocks && !keepsAll)) continue;
    placed.forEachTriangle(
        [&](const Bounds& box) { return box.overlaps(column); },
        [&](const Triangle& triangle) {
          (keepsAll || triangle.walkable(metrics.minNormalY) ? triangles : steep).push_back(triangle);
        });
  }

  std::vector<Triangle> ground;
  std::map<std::uint64_t, float> areaOfPart;
  for (const Triangle& triangle : triangles) {
    if (!triangle.part->blocks || !triangle.walkable(metrics.minNormalY)) continue;
    ground.push_back(triangle);
    areaOfPart[triangle.part->hash] += flatArea(triangle.corners);
  }

  Headroom headroom(column, metrics);
  const auto isReached = [&](const Bounds& box) { return headroom.reaches(box); };
  const auto keepIfReached = [&](const Triangle& triangle) {
    if (isReached(triangle.bounds())) triangles.push_back(triangle);
  };
  // The top of a trunk is walkable too, but brings nobody up among the leaves.
  const float leastPlatform = metrics.height * metrics.height;
  for (const Triangle& triangle : ground)
    if (areaOfPart[triangle.part->hash] >= leastPlatform) headroom.addGround(triangle);
  for (const PlacedModel& placed : scenery.models)
    if (placed.part->blocks && isCrown(placed)) placed.forEachTriangle(isReached, keepIfReached);

  for (const Triangle& triangle : ground)
    if (areaOfPart[triangle.part->hash] < leastPlatform) headroom.addGround(triangle);
  std::ranges::for_each(steep, keepIfReached);
  return triangles;
}

}  // namespace coverbake::baker
