#include "navmesh/bands.hpp"

namespace coverbake::baker {
namespace {

/// A band is no taller than this many bodies, unless its ground lies no more than a few storeys deep.
constexpr int kTallestBand = 16;
constexpr float kFewStoreys = 4;

class Cutter {
 public:
  Cutter(const Grid& grid, const GroundRules& rules, const BodyMetrics& metrics, Rays& rays)
      : grid_(grid), rules_(rules), metrics_(metrics), rays_(rays) {}

  /// Adds the bands for the floors between two levels, halving that range until Recast can take it.
  void add(std::span<const Triangle> triangles, LevelRange range, bool isWholeTile = false) {
    const int levels = range.end - range.first;
    if (levels <= kTallestBand * grid_.headroom || storeysIn(triangles) <= kFewStoreys) {
      auto band = std::make_unique<CompactHeightfield>(triangles, grid_, isWholeTile ? Grid::kEveryLevel : range,
                                                       rules_, metrics_, rays_);
      if (levels <= grid_.headroom || !band->overflows()) return bands.push_back(std::move(band));
    }
    const int cut = quietestLevel(triangles, {range.first + levels * 3 / 8, range.end - levels * 3 / 8});
    for (const LevelRange half : {LevelRange{range.first, cut}, LevelRange{cut, range.end}})
      if (const std::vector<Triangle> near = trianglesFor(triangles, half); !near.empty()) add(near, half);
  }

  Bands bands;

 private:
  /// How many times over the walkable triangles could cover the rectangle round them.
  float storeysIn(std::span<const Triangle> triangles) const {
    const float low = -grid_.border();
    const float high = kTileSize + grid_.border();
    float area = 0;
    Bounds ground;
    for (const Triangle& triangle : triangles) {
      if (!triangle.walkable(metrics_.minNormalY)) continue;
      Clipped shape(triangle);
      area += flatArea(shape.between(&Vec3::x, low, high).between(&Vec3::z, low, high).corners());
      for (const Vec3 corner : shape.corners()) ground.add(corner);
    }
    return area > 0 ? area / ((ground.max.x - ground.min.x) * (ground.max.z - ground.min.z)) : 0;
  }

  /// The levels at which a triangle can make a floor.
  LevelRange levelsOf(const Triangle& triangle) const {
    const Bounds bounds = triangle.bounds();
    return {grid_.levelOf(bounds.min.y), grid_.levelOf(bounds.max.y) + 2};
  }

  /// The triangles that the floors of a range depend on. It gives none if the range has no floors.
  std::vector<Triangle> trianglesFor(std::span<const Triangle> triangles, LevelRange range) const {
    // A floor depends on those a few steps away, and on the room over them.
    const int below = Grid::kBorder * grid_.climb + 1;
    const LevelRange margin{range.first - below, range.end + below + grid_.headroom};
    std::vector<Triangle> near;
    bool hasGround = false;
    for (const Triangle& triangle : triangles) {
      const LevelRange levels = levelsOf(triangle);
      if (levels.overlaps(margin)) near.push_back(triangle);
      hasGround = hasGround ||
                  (levels.overlaps({range.first - grid_.climb, range.end}) && triangle.walkable(metrics_.minNormalY));
    }
    return hasGround ? near : std::vector<Triangle>();
  }

  /// The level that the least ground lies at. A cut there crosses a stair or a ramp, and does not shred an uneven
  /// floor.
  int quietestLevel(std::span<const Triangle> triangles, LevelRange choices) const {
    std::vector<float> areas(static_cast<std::size_t>(choices.end - choices.first));
    for (const Triangle& triangle : triangles) {
      if (!triangle.walkable(metrics_.minNormalY)) continue;
      const auto [first, end] = levelsOf(triangle);
      for (int level = std::max(first, choices.first); level < std::min(end, choices.end); ++level)
        areas[level - choices.first] += triangle.normal().y / static_cast<float>(end - first);
    }
    return choices.first + static_cast<int>(std::ranges::min_element(areas) - areas.begin());
  }

  const Grid& grid_;
  const GroundRules& rules_;
  const BodyMetrics& metrics_;
  Rays& rays_;
};

}  // namespace

Bands voxelise(std::span<const Triangle> triangles, const Bounds& walkable, const Grid& grid, const GroundRules& rules,
               const BodyMetrics& metrics, Rays& rays) {
  Cutter cutter(grid, rules, metrics, rays);
  // A kerb or a pipe can make a floor up to a step above the highest ground.
  const LevelRange whole{grid.levelOf(walkable.min.y), grid.levelOf(walkable.max.y) + 2 * grid.climb + 2};
  cutter.add(triangles, whole, true);
  return std::move(cutter.bands);
}

}  // namespace coverbake::baker
