// A file's nodes, placed in the world: metres, Y up, and anticlockwise from outside.
#pragma once

#include "coverbake/import.hpp"
#include "formats/source.hpp"

namespace coverbake::importer {

struct PlacedObject {
  std::string name;                   ///< Its own, or else its nearest named ancestor's.
  std::optional<std::size_t> parent;  ///< Always an earlier object.
  std::vector<Mesh> meshes;           ///< None for a group or an empty marker.
  Bounds bounds;                      ///< Of its meshes, or else of the cube from -1 to 1 about its origin.
  Properties properties;              ///< Its own, over those of its ancestors.
  bool isCollision = false;           ///< It stands for a visible object, whose name it took.
};

/// Appends an object for each of the source's nodes, but for those that have nothing of their own to tell them from
/// their parent, which join it. Lines, points and triangles without area are left out.
void placeObjects(const std::filesystem::path& file, const Source& source, const ImportOptions& options,
                  std::vector<PlacedObject>& objects);

inline Vec3 middle(const Bounds& bounds) { return (bounds.min + bounds.max) / 2; }

/// Which way a mesh's triangles face.
enum class Winding {
  outward,    ///< A closed solid.
  insideOut,  ///< Closed, facing inward, and too narrow to be a room.
  down,       ///< A ceiling, or a floor that is upside down.
  other,
};
Winding windingOf(const Mesh& mesh);

/// Calls `visit(a, b, c)` with the corners of each triangle.
template <class Visit>
void forEachTriangle(const Mesh& mesh, Visit&& visit) {
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    visit(mesh.vertices[mesh.indices[i]], mesh.vertices[mesh.indices[i + 1]], mesh.vertices[mesh.indices[i + 2]]);
}

}  // namespace coverbake::importer
