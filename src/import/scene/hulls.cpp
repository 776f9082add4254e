#include "scene/hulls.hpp"

#include <glm/matrix.hpp>

#include "geometry/convex_hull.hpp"
#include "mesh/shape.hpp"
#include "scene/placement.hpp"

namespace coverbake::importer {
namespace {

using Indices = std::vector<std::uint32_t>;

Indices distinct(Indices indices) {
  std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  return indices;
}

/// Unreal writes all of an object's hulls as one mesh. Two of them may touch, so a piece that its indices already close
/// stays apart. The rest are joined where their corners meet, since other formats split vertices along sharp edges.
std::vector<Indices> piecesOf(const Geometry& geometry) {
  std::vector<Indices> pieces;
  Indices open;
  for (Indices& piece : connectedPieces(geometry.vertices, geometry.indices, false)) {
    // By Euler's formula, a closed surface with V vertices has 2V - 4 triangles.
    if (piece.size() / 3 + 4 >= 2 * distinct(piece).size())
      pieces.push_back(std::move(piece));
    else
      open.insert(open.end(), piece.begin(), piece.end());
  }
  for (Indices& piece : connectedPieces(geometry.vertices, open, true)) pieces.push_back(std::move(piece));
  return pieces;
}

Geometry hullOf(const Geometry& geometry, bool byPiece, bool mirrored) {
  Indices indices;
  for (const Indices& piece : byPiece ? piecesOf(geometry) : std::vector(1, geometry.indices)) {
    const Indices corners = distinct(piece);
    std::vector<Vec3> points;
    for (const std::uint32_t corner : corners) points.push_back(geometry.vertices[corner]);
    const Indices hull = convexHull(points);
    for (const std::uint32_t point : hull) indices.push_back(corners[point]);
    // A flat piece has no inside, so it keeps its triangles and faces both ways.
    if (!hull.empty()) continue;
    indices.insert(indices.end(), piece.begin(), piece.end());
    indices.insert(indices.end(), piece.rbegin(), piece.rend());
  }
  return makeGeometry(geometry.vertices, indices, mirrored);
}

/// All of the meshes as one instance, which lies in the world already.
std::shared_ptr<const Instance> merged(std::span<const Mesh> meshes) {
  Geometry whole;
  for (const Mesh& mesh : meshes) {
    const PlacedMesh placed(mesh);
    for (const std::uint32_t index : placed.indices())
      whole.indices.push_back(index + static_cast<std::uint32_t>(whole.vertices.size()));
    whole.vertices.insert(whole.vertices.end(), placed.vertices().begin(), placed.vertices().end());
  }
  return makeInstance(std::make_shared<Geometry>(std::move(whole)), glm::dmat4(1));
}

}  // namespace

void Hulls::makeConvex(PlacedObject& object, bool byPiece) {
  const std::shared_ptr<const Instance> whole =
      object.meshes.size() == 1 ? object.meshes[0].instance : merged(object.meshes);
  const glm::dmat4 transform = transformOf(*whole);
  const bool mirrored = glm::determinant(glm::dmat3(transform)) < 0;
  Shared& hull = made_[{whole->geometry, byPiece, mirrored}];
  if (!hull) hull = std::make_shared<Geometry>(hullOf(*whole->geometry, byPiece, mirrored));
  object.meshes.resize(hull->indices.empty() ? 0 : 1);
  for (Mesh& mesh : object.meshes) mesh.instance = makeInstance(hull, transform);
}

}  // namespace coverbake::importer
