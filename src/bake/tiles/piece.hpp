// One mesh of a level, with what it is and where it lies.
#pragma once

#include <tuple>

#include "bake/instance.hpp"
#include "tiles/triangle.hpp"

namespace coverbake::baker {

struct Piece {
  Mesh mesh;
  Part part;
  Bounds bounds;           ///< It is empty if the piece is ignored, and loose for an instance that cannot be destroyed.
  std::size_t serial = 0;  ///< Pieces are numbered as they are added.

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
  void forEachTriangle(Visit&& visit) const {
    std::uint32_t index = 0;
    PlacedMesh(mesh).forEachTriangle([&](Vec3 a, Vec3 b, Vec3 c) {
      if (const Triangle each = triangle(a, b, c); each.normal() != Vec3{}) visit(each, index);
      ++index;
    });
  }
};

/// Throws a `Failure` if the mesh is malformed.
void checkMesh(const Mesh& mesh);

/// Checks and classes a mesh.
Piece makePiece(Mesh mesh, const Settings& settings);

/// Throws a `Failure` if the piece comes within `margin` metres of the world's edge, or if it is too large for a level
/// that has `tiles` tiles already.
void checkLimits(const Piece& piece, float margin, std::size_t tiles);

}  // namespace coverbake::baker
