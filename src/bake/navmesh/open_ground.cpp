#include "navmesh/open_ground.hpp"

#include <optional>
#include <tuple>

namespace coverbake::baker {
namespace {

constexpr int kMostQuads = 8;            // Along a side. Ground that is too rough for them to follow is voxelised.
constexpr float kAreaTolerance = 1e-3F;  // A fraction of the tile.
constexpr float kStrayInClimbs = 0.6F;   // How far the quads may be from the ground.

Clipped clip(const Triangle& triangle, float low, float high) {
  return Clipped(triangle).between(&Vec3::x, low, high).between(&Vec3::z, low, high);
}

/// A triangle, with the bounds of the part of it that is over the tile and its border.
struct Patch {
  const Triangle* triangle;
  Bounds bounds;
  bool walkable = false;
  bool taken = false;  ///< Whether it has been left for the voxels already. A tall wall is in many storeys.
};
using Sheet = std::span<const Patch>;

/// Gives the patches from the lowest to the highest.
std::vector<Patch> patchesOf(std::span<const Triangle> triangles, const Grid& grid, const BodyMetrics& metrics) {
  const float low = -grid.border();
  const float high = kTileSize + grid.border();
  std::vector<Patch> patches;
  patches.reserve(triangles.size());
  for (const Triangle& triangle : triangles) {
    Patch patch{&triangle, triangle.bounds(), triangle.walkable(metrics.minNormalY)};
    if (std::min(patch.bounds.min.x, patch.bounds.min.z) < low ||
        std::max(patch.bounds.max.x, patch.bounds.max.z) > high) {
      patch.bounds = {};
      const Clipped shape = clip(triangle, low, high);
      for (const Vec3 corner : shape.corners()) patch.bounds.add(corner);
    }
    if (!patch.bounds.empty()) patches.push_back(patch);
  }
  std::ranges::stable_sort(patches, {}, [](const Patch& patch) { return patch.bounds.min.y; });
  return patches;
}

/// Whether the patches cover the square once, and each side that crosses it is shared with another of them.
bool isUnbroken(Sheet sheet, float low, float high) {
  float area = 0;
  for (const Patch& patch : sheet) area += flatArea(clip(*patch.triangle, low, high).corners());
  if (std::abs(area / ((high - low) * (high - low)) - 1) > kAreaTolerance) return false;

  using Edge = std::array<float, 6>;
  std::vector<Edge> forward;
  std::vector<Edge> backward;
  for (const Patch& patch : sheet) {
    Vec3 previous = patch.triangle->corners[2];
    for (const Vec3 corner : patch.triangle->corners) {
      const bool ascends = std::tie(previous.x, previous.z) < std::tie(corner.x, corner.z);
      const Vec3 a = ascends ? previous : corner;
      const Vec3 b = ascends ? corner : previous;
      previous = corner;
      const float inset = Grid::kEpsilon * 10;
      if (clip({{a, b, b}}, low + inset, high - inset).empty()) continue;
      (ascends ? forward : backward).push_back({a.x, a.y, a.z, b.x, b.y, b.z});
    }
  }
  std::ranges::sort(forward);
  std::ranges::sort(backward);
  return forward == backward;
}

float heightAt(Sheet sheet, Vec3 p) {
  Vec3 best{kInfinity, sheet[0].bounds.min.y, 0};
  for (const Patch& patch : sheet) {
    if (!patch.bounds.grown(Grid::kEpsilon).contains({p.x, patch.bounds.min.y, p.z})) continue;
    const Vec3 nearest = nearestFromAbove(patch.triangle->corners, p);
    if (length(flat(nearest - p)) < length(flat(best - p))) best = nearest;
  }
  return best.y;
}

/// The corners of `quads` by `quads` squares laid on the sheet, if they follow it to within `tolerance`.
std::optional<std::vector<Vec3>> drape(Sheet sheet, const Grid& grid, int quads, float tolerance) {
  std::vector<Vec3> corners;
  for (int z = 0; z <= quads; ++z) {
    for (int x = 0; x <= quads; ++x) {
      const int cellX = x * grid.cells / quads;
      const int cellZ = z * grid.cells / quads;
      Vec3& corner = corners.emplace_back(Vec3{static_cast<float>(cellX), 0, static_cast<float>(cellZ)} * grid.cell);
      corner.y = heightAt(sheet, corner);
    }
  }
  const auto strays = [&](Vec3 p) {
    if (std::min(p.x, p.z) < 0 || std::max(p.x, p.z) > kTileSize) return false;
    const auto square = [&](float at) {
      return std::min(static_cast<int>(at / kTileSize * static_cast<float>(quads)), quads - 1);
    };
    const Vec3* first = &corners[square(p.z) * (quads + 1) + square(p.x)];
    return std::abs(nearestFromAbove(std::array{first[0], first[quads + 1], first[quads + 2], first[1]}, p).y - p.y) >
           tolerance;
  };
  for (const Patch& patch : sheet)
    if (std::ranges::any_of(clip(*patch.triangle, 0, kTileSize).corners(), strays)) return std::nullopt;
  return corners;
}

void addQuads(NavTile& nav, const Grid& grid, const std::vector<Vec3>& corners, int quads) {
  const auto index = [](auto value) { return static_cast<std::uint16_t>(value); };
  const auto firstVertex = static_cast<int>(nav.vertices.size());
  for (const Vec3 corner : corners)
    nav.vertices.push_back({index(std::lround(corner.x / grid.cell)), index(std::lround(grid.toCells(corner).y)),
                            index(std::lround(corner.z / grid.cell))});
  constexpr std::uint16_t kNone = NavPolygon::kNone;
  constexpr int kPortal = NavPolygon::kPortal;
  for (int z = 0; z < quads; ++z) {
    for (int x = 0; x < quads; ++x) {
      const int v = firstVertex + z * (quads + 1) + x;
      const auto self = static_cast<int>(nav.polygons.size());
      nav.polygons.push_back(
          {{index(v), index(v + quads + 1), index(v + quads + 2), index(v + 1), kNone, kNone},
           {index(x > 0 ? self - 1 : kPortal), index(z + 1 < quads ? self + quads : kPortal + 1),
            index(x + 1 < quads ? self + 1 : kPortal + 2), index(z > 0 ? self - quads : kPortal + 3), kNone, kNone}});
    }
  }
}

bool addSheet(NavTile& nav, Sheet sheet, const Grid& grid, const BodyMetrics& metrics) {
  if (!std::ranges::all_of(sheet, &Patch::walkable) || !isUnbroken(sheet, -grid.border(), kTileSize + grid.border()))
    return false;
  const float tolerance = std::max(kStrayInClimbs * metrics.climb, grid.cellHeight);
  for (int quads = 1; quads <= std::min(kMostQuads, grid.cells); quads *= 2) {
    if (const auto corners = drape(sheet, grid, quads, tolerance)) {
      addQuads(nav, grid, *corners, quads);
      return true;
    }
  }
  return false;
}

}  // namespace

void takeOpenGround(std::vector<Triangle>& triangles, const Grid& grid, const BodyMetrics& metrics, NavTile& nav) {
  constexpr std::size_t kMostTriangles = 3000;  // With more, the voxels are as quick as finding out.
  const auto marks = [](const Triangle& triangle) { return triangle.part->door || triangle.part->diggable; };
  if (triangles.size() > kMostTriangles || std::ranges::any_of(triangles, marks)) return;

  const std::vector<Patch> patches = patchesOf(triangles, grid, metrics);
  std::vector<Triangle> rest;
  // This works from the bottom up. A storey starts at a walkable patch, and takes in all that a body on it could touch.
  std::vector<Patch> storey;
  for (auto next = patches.begin(); next != patches.end();) {
    if (!next->walkable) {
      storey.push_back(*next++);
      continue;
    }
    const float floor = next->bounds.min.y;
    std::erase_if(storey, [&](const Patch& patch) { return patch.bounds.max.y < floor - metrics.climb; });
    for (float top = floor; next != patches.end() && next->bounds.min.y < top + metrics.height + metrics.climb;
         ++next) {
      if (next->walkable) top = std::max(top, next->bounds.max.y);
      storey.push_back(*next);
    }
    // The underside of a slab does not spoil its top.
    std::vector<Patch> sheet;
    std::ranges::copy_if(storey, std::back_inserter(sheet), [&](const Patch& patch) {
      return patch.walkable || patch.bounds.max.y > floor + grid.cellHeight;
    });
    const bool open = addSheet(nav, sheet, grid, metrics);
    for (Patch& patch : storey)
      if (!open && !std::exchange(patch.taken, true)) rest.push_back(*patch.triangle);
  }
  triangles = std::move(rest);
}

}  // namespace coverbake::baker
