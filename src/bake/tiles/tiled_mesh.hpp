// One mesh of a level, with what it is and where it lies.
#pragma once

#include <limits>
#include <tuple>

#include "mesh/instance.hpp"
#include "tiles/triangle.hpp"

namespace coverbake::baker {

/// A mesh's triangles from `first` up to `end`. By default it is all of them.
struct TriangleRange {
  std::size_t first = 0, end = std::numeric_limits<std::size_t>::max();
};

struct TiledMesh {
  Mesh mesh;
  ClassedPart part;
  Bounds bounds;           ///< It is empty if the mesh is ignored, and loose for an instance that cannot be destroyed.
  std::size_t serial = 0;  ///< Meshes are numbered as they are added.

  /// The least corner goes first, so that it does not matter which one an exporter began with.
  Triangle triangle(Vec3 a, Vec3 b, Vec3 c) const {
    const auto less = [](Vec3 p, Vec3 q) { return std::tie(p.x, p.y, p.z) < std::tie(q.x, q.y, q.z); };
    if (less(a, b) && less(a, c)) return {{a, b, c}, &part};
    return less(b, c) ? Triangle{{b, c, a}, &part} : Triangle{{c, a, b}, &part};
  }

  Triangle triangle(std::uint32_t index) const {
    const auto [a, b, c] = cornersOf(mesh, index);
    return triangle(a, b, c);
  }

  /// Calls `visit(triangle, index)` for each triangle that has an area.
  template <class Visit>
  void forEachTriangle(Visit&& visit, TriangleRange range = {}) const {
    const PlacedMesh placed(mesh);
    const std::span<const Vec3> at = placed.vertices();
    const std::span<const std::uint32_t> corners = placed.indices();
    for (std::size_t i = range.first; i < std::min(range.end, corners.size() / 3); ++i) {
      const Triangle each = triangle(at[corners[3 * i]], at[corners[3 * i + 1]], at[corners[3 * i + 2]]);
      if (each.normal() != Vec3{}) visit(each, static_cast<std::uint32_t>(i));
    }
  }
};

/// Throws a `Failure` if the mesh is malformed.
void checkMesh(const Mesh& mesh);

/// Checks a mesh, which must be classified, and applies the rules to it.
TiledMesh makeTiledMesh(Mesh mesh, const Settings& settings);

/// Whether a level with these bounds is within the limit on tiles, whatever it holds.
bool isSurelyFewTiles(const Bounds& bounds);

/// Throws a `Failure` if the mesh comes within `margin` metres of the world's edge, or if it is too large for a level
/// that has `tiles` tiles already.
void checkLimits(const TiledMesh& tiled, float margin, std::size_t tiles);

}  // namespace coverbake::baker
