// Meshes that share their triangles, and one way to read a mesh whether or not it does.
#pragma once

#include <array>
#include <span>

#include "coverbake/level.hpp"

namespace coverbake {
inline namespace meshes {

/// Triangles in their own space. Every instance of them refers to one copy.
struct Geometry {
  std::vector<Vec3> vertices;  ///< Each is finite, and a triangle uses it.
  std::vector<std::uint32_t> indices;
  Bounds bounds;
};

}  // namespace meshes

struct Instance {
  std::shared_ptr<const Geometry> geometry;        ///< Its triangles are wound as they must be once they are placed.
  std::array<std::array<double, 4>, 3> transform;  ///< The rows of the matrix into the world.

  /// Where a vertex of the geometry lies in the world.
  Vec3 place(Vec3 vertex) const;
};

inline namespace meshes {

inline std::span<const std::uint32_t> indicesOf(const Mesh& mesh) {
  return mesh.instance ? mesh.instance->geometry->indices : mesh.indices;
}

inline std::size_t countTriangles(const Mesh& mesh) { return indicesOf(mesh).size() / 3; }

/// One triangle's corners in the world.
inline std::array<Vec3, 3> cornersOf(const Mesh& mesh, std::size_t triangle) {
  const auto corner = [&, indices = &indicesOf(mesh)[3 * triangle]](std::size_t i) {
    return mesh.instance ? mesh.instance->place(mesh.instance->geometry->vertices[indices[i]])
                         : mesh.vertices[indices[i]];
  };
  return {corner(0), corner(1), corner(2)};
}

/// A box that holds the mesh. That of an instance costs nothing, but is not the smallest if the instance is turned.
Bounds looseBounds(const Mesh& mesh);

/// The smallest box round some meshes.
Bounds tightBounds(std::span<const Mesh> meshes);

inline void addBounds(Bounds& whole, const Bounds& part) {
  if (part.empty()) return;
  whole.add(part.min);
  whole.add(part.max);
}

/// Gives an instance its own vertices and indices, in the world. Any other mesh stays as it is.
void unshare(Mesh& mesh);

/// A mesh's triangles in the world. The mesh must outlive this.
class PlacedMesh {
 public:
  explicit PlacedMesh(const Mesh& mesh);

  std::span<const Vec3> vertices() const { return mesh_.instance ? placed_ : mesh_.vertices; }
  std::span<const std::uint32_t> indices() const { return indicesOf(mesh_); }
  Bounds bounds() const;

  /// Calls `visit(a, b, c)` with the corners of each triangle.
  template <class Visit>
  void forEachTriangle(Visit&& visit) const {
    const std::span<const Vec3> at = vertices();
    const std::span<const std::uint32_t> corners = indices();
    for (std::size_t i = 0; i + 2 < corners.size(); i += 3)
      visit(at[corners[i]], at[corners[i + 1]], at[corners[i + 2]]);
  }

 private:
  const Mesh& mesh_;
  std::vector<Vec3> placed_;
};

}  // namespace meshes
}  // namespace coverbake
