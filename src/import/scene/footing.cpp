#include "scene/footing.hpp"

#include <algorithm>
#include <vector>

#include "mesh/instance.hpp"

namespace coverbake::importer {
namespace {

constexpr int kLinesAcross = 24;
constexpr float kOffCentreX = 0.47F;  // These shares of a cell keep the lines off round numbers and diagonals.
constexpr float kOffCentreZ = 0.53F;
constexpr float kFloorCosine = 0.7F;
constexpr float kHeadroom = 1.8F;           // Metres.
constexpr float kHeadroomShare = 0.05F;     // In a level that is far too small, this share of its width will do.
constexpr float kSameSurfaceShare = 0.01F;  // Crossings within this share of the headroom are one surface.

struct Crossing {
  float height = 0;
  float facing = 0;  // The upward part of the surface's normal.
};

/// Whether the line meets a surface that faces `way`, 1 for up or -1 for down, and has room over it.
bool hasFloor(const std::vector<Crossing>& line, float way, float headroom) {
  for (auto at = line.begin(); at != line.end(); ++at) {
    const auto above =
        std::ranges::upper_bound(at, line.end(), at->height + headroom * kSameSurfaceShare, {}, &Crossing::height);
    if (at->facing * way > kFloorCosine && (above == line.end() || above->height - at->height >= headroom)) return true;
  }
  return false;
}

/// Adds a triangle to the lines that cross it. Its corners are in cells across, and in metres upward.
void addCrossings(Vec3 a, Vec3 b, Vec3 c, Vec3 cell, std::vector<std::vector<Crossing>>& lines) {
  const auto first = [](float low) {
    return kLinesAcross - static_cast<int>(kLinesAcross - std::clamp<float>(low, 0, kLinesAcross));
  };
  for (int x = first(std::min({a.x, b.x, c.x})); x < kLinesAcross && static_cast<float>(x) <= std::max({a.x, b.x, c.x});
       ++x)
    for (int z = first(std::min({a.z, b.z, c.z}));
         z < kLinesAcross && static_cast<float>(z) <= std::max({a.z, b.z, c.z}); ++z) {
      const Vec3 at{static_cast<float>(x), 0, static_cast<float>(z)};
      const Vec3 normal = cross(b - a, c - a);
      const float u = cross(b - at, c - at).y / normal.y;
      const float v = cross(c - at, a - at).y / normal.y;
      const float height = u * a.y + v * b.y + (1 - u - v) * c.y;
      if (u >= 0 && v >= 0 && u + v <= 1 && std::isfinite(height))
        lines[x * kLinesAcross + z].push_back({height, normalized({normal.x / cell.x, normal.y, normal.z / cell.z}).y});
    }
}

}  // namespace

Footing measureFooting(std::span<const BoundedMesh> level, const Bounds& region, Vec3 up, float reach) {
  const Vec3 right{up.y, up.z, up.x};
  const Vec3 back = cross(right, up);
  const auto upright = [&](Vec3 v) { return Vec3{dot(v, right), dot(v, up), dot(v, back)}; };
  Bounds box;
  box.add(upright(region.min));
  box.add(upright(region.max));
  const Vec3 cell = (box.max - box.min) / kLinesAcross;
  if (!std::isnormal(cell.x * cell.z)) return {};

  std::vector<std::vector<Crossing>> lines(kLinesAcross * kLinesAcross);
  const auto inCells = [&](Vec3 place) {
    const Vec3 v = upright(place) - box.min;
    return Vec3{v.x / cell.x - kOffCentreX, v.y, v.z / cell.z - kOffCentreZ};
  };
  std::vector<Vec3> corners;
  for (const auto& [mesh, bounds] : level) {
    // Most props stand between the lines.
    const Vec3 low = inCells(bounds.min);
    const Vec3 high = inCells(bounds.max);
    if (std::floor(low.x) == std::floor(high.x) || std::floor(low.z) == std::floor(high.z)) continue;
    const PlacedMesh placed(*mesh);
    corners.resize(placed.vertices().size());
    std::ranges::transform(placed.vertices(), corners.begin(), inCells);
    const std::span<const std::uint32_t> indices = placed.indices();
    for (std::size_t i = 0; i < indices.size(); i += 3)
      addCrossings(corners[indices[i]], corners[indices[i + 1]], corners[indices[i + 2]], cell, lines);
  }

  const float headroom = std::min(kHeadroom, kHeadroomShare * distance(box.min, box.max));
  Footing footing;
  for (std::vector<Crossing>& line : lines) {
    std::erase_if(line, [&](Crossing at) { return at.height < -reach || at.height > box.max.y - box.min.y + reach; });
    std::ranges::sort(line, {}, &Crossing::height);
    if (hasFloor(line, 1, headroom)) footing.upright += cell.x * cell.z;
    if (hasFloor(line, -1, headroom)) footing.flipped += cell.x * cell.z;
  }
  return footing;
}

}  // namespace coverbake::importer
