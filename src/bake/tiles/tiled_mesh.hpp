// One mesh of a level, with what it is and where it lies.
#pragma once

#include <limits>

#include "art/model.hpp"
#include "mesh/instance.hpp"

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

  // `Art::lighten` may set one of these two, which the bake then sees in place of the mesh's own triangles.
  std::unique_ptr<const PlacedModel> placed;
  std::optional<std::vector<std::uint32_t>> simplified;  ///< Indices of the mesh's vertices.

  std::span<const std::uint32_t> indices() const { return simplified ? *simplified : indicesOf(mesh); }
  std::size_t countTriangles() const { return indices().size() / 3; }

  Triangle triangle(std::uint32_t index) const {
    const std::uint32_t* corners = &indices()[3 * std::size_t{index}];
    return fromLeastCorner(vertexOf(mesh, corners[0]), vertexOf(mesh, corners[1]), vertexOf(mesh, corners[2]), &part);
  }

  /// Calls `visit(triangle, index)` for each triangle that has an area.
  template <class Visit>
  void forEachTriangle(Visit&& visit, TriangleRange range = {}) const {
    const PlacedMesh inWorld(mesh);
    const std::span<const Vec3> at = inWorld.vertices();
    const std::span<const std::uint32_t> corners = indices();
    for (std::size_t i = range.first; i < std::min(range.end, corners.size() / 3); ++i) {
      const Triangle each = fromLeastCorner(at[corners[3 * i]], at[corners[3 * i + 1]], at[corners[3 * i + 2]], &part);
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
