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
  bool isExpanded =
      false;  ///< Its mesh was given vertices and indices too. Those count, since a program may change them.

  /// Where a vertex of the geometry lies in the world.
  Vec3 place(Vec3 vertex) const;
  /// A box that holds it. It costs nothing, but is not the smallest if the instance is turned.
  Bounds looseBounds() const;
};

inline namespace meshes {

/// Whether only the mesh's instance has its triangles.
inline bool isShared(const Mesh& mesh) { return mesh.instance && !mesh.instance->isExpanded; }

inline std::span<const std::uint32_t> indicesOf(const Mesh& mesh) {
  return isShared(mesh) ? mesh.instance->geometry->indices : mesh.indices;
}

inline std::size_t countTriangles(const Mesh& mesh) { return indicesOf(mesh).size() / 3; }

/// One vertex in the world.
inline Vec3 vertexOf(const Mesh& mesh, std::uint32_t index) {
  return isShared(mesh) ? mesh.instance->place(mesh.instance->geometry->vertices[index]) : mesh.vertices[index];
}

/// One triangle's corners in the world.
inline std::array<Vec3, 3> cornersOf(const Mesh& mesh, std::size_t triangle) {
  const std::uint32_t* indices = &indicesOf(mesh)[3 * triangle];
  return {vertexOf(mesh, indices[0]), vertexOf(mesh, indices[1]), vertexOf(mesh, indices[2])};
}

/// A box that holds the mesh. That of a shared one is loose.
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
/// Does the same, but the mesh remembers what it is an instance of.
void expand(Mesh& mesh);
/// Makes an expanded mesh forget its instance if its triangles have been changed since.
void dropStaleInstance(Mesh& mesh);

/// A mesh's triangles in the world. The mesh must outlive this.
class PlacedMesh {
 public:
  explicit PlacedMesh(const Mesh& mesh);

  std::span<const Vec3> vertices() const { return isShared(mesh_) ? placed_ : mesh_.vertices; }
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
