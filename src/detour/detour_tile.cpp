#include "detour_tile.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>

#include "areas.hpp"
#include "core/nav_rules.hpp"
#include "core/tiles.hpp"

namespace coverbake::detour {
namespace {

void append(std::vector<float>& floats, Vec3 v) { floats.insert(floats.end(), {v.x, v.y, v.z}); }

/// The arrays of an `rcPolyMesh` and its `rcPolyMeshDetail`.
struct Polygons {
  std::vector<unsigned short> vertices, polygons, flags;
  std::vector<unsigned char> areas, detailTriangles;
  std::vector<unsigned> detailMeshes;
  std::vector<float> detailVertices;
  float top = -kInfinity;

  explicit Polygons(const Tile& tile) {
    for (const auto& vertex : tile.nav.vertices) vertices.insert(vertices.end(), vertex.begin(), vertex.end());
    for (const NavPolygon& polygon : tile.nav.polygons) {
      polygons.insert(polygons.end(), polygon.corners.begin(), polygon.corners.end());
      polygons.insert(polygons.end(), polygon.neighbours.begin(), polygon.neighbours.end());
      areas.push_back(areaOf(polygon).id);
      flags.push_back(areaOf(polygon).flags);
      addDetail(tile, polygon);
    }
    for (std::size_t y = 1; y < detailVertices.size(); y += 3) top = std::max(top, detailVertices[y]);
  }

  void addDetail(const Tile& tile, const NavPolygon& polygon) {
    const auto firstVertex = static_cast<unsigned>(detailVertices.size() / 3);
    const auto firstTriangle = static_cast<unsigned>(detailTriangles.size() / 4);
    const int corners = polygon.cornerCount();
    for (int i = 0; i < corners; ++i) append(detailVertices, worldVertex(tile, polygon.corners[i]));

    // Detour follows a null pointer unless some edge of a polygon's triangles is flagged as its boundary.
    constexpr unsigned kFirstEdge = 1, kSecondEdge = 4, kThirdEdge = 16;
    const auto stored = std::span(tile.nav.detailTriangles);
    const auto triangles = polygon.detailTriangleCount == 0
                               ? stored.first(0)
                               : stored.subspan(polygon.firstDetailTriangle, polygon.detailTriangleCount);
    if (std::any_of(triangles.begin(), triangles.end(),
                    [](const auto& t) { return (t[3] & (kFirstEdge | kSecondEdge | kThirdEdge)) != 0; })) {
      for (std::size_t i = 0; i < polygon.detailVertexCount; ++i)
        append(detailVertices, cornerOf(tile.coord) + tile.nav.detailVertices[polygon.firstDetailVertex + i]);
      for (const auto& t : triangles) detailTriangles.insert(detailTriangles.end(), t.begin(), t.end());
    } else {
      for (int i = 2; i < corners; ++i)
        for (const unsigned part : {0U, static_cast<unsigned>(i - 1), static_cast<unsigned>(i),
                                    (i == 2 ? kFirstEdge : 0) | kSecondEdge | (i == corners - 1 ? kThirdEdge : 0)})
          detailTriangles.push_back(static_cast<unsigned char>(part));
    }
    detailMeshes.insert(detailMeshes.end(),
                        {firstVertex, static_cast<unsigned>(detailVertices.size() / 3) - firstVertex, firstTriangle,
                         static_cast<unsigned>(detailTriangles.size() / 4) - firstTriangle});
  }
};

/// Detour itself picks out those that touch a tile.
struct Connections {
  std::vector<float> ends, radii;
  std::vector<unsigned short> flags;
  std::vector<unsigned char> areas, directions;
  std::vector<unsigned> ids;

  Connections(std::span<const Link> links, const Body& body) : radii(links.size(), snapReach(body)) {
    for (const Link& link : links) {
      areas.push_back(areaOf(link).id);
      flags.push_back(areaOf(link).flags);
      append(ends, link.from);
      append(ends, link.to);
      directions.push_back(link.oneWay ? 0 : DT_OFFMESH_CON_BIDIR);
      ids.push_back(static_cast<unsigned>(ids.size()));
    }
  }
};

}  // namespace

DetourTile buildDetourTile(const Tile& tile, const Body& body, std::span<const Link> allLinks) {
  if (tile.nav.polygons.empty()) return {};
  const Polygons mesh(tile);
  const Connections links(allLinks, body);
  const Vec3 corner = cornerOf(tile.coord);
  dtNavMeshCreateParams params{
      .verts = mesh.vertices.data(),
      .vertCount = static_cast<int>(tile.nav.vertices.size()),
      .polys = mesh.polygons.data(),
      .polyFlags = mesh.flags.data(),
      .polyAreas = mesh.areas.data(),
      .polyCount = static_cast<int>(mesh.areas.size()),
      .nvp = NavPolygon::kMaxCorners,
      .detailMeshes = mesh.detailMeshes.data(),
      .detailVerts = mesh.detailVertices.data(),
      .detailVertsCount = static_cast<int>(mesh.detailVertices.size() / 3),
      .detailTris = mesh.detailTriangles.data(),
      .detailTriCount = static_cast<int>(mesh.detailTriangles.size() / 4),
      .offMeshConVerts = links.ends.data(),
      .offMeshConRad = links.radii.data(),
      .offMeshConFlags = links.flags.data(),
      .offMeshConAreas = links.areas.data(),
      .offMeshConDir = links.directions.data(),
      .offMeshConUserID = links.ids.data(),
      .offMeshConCount = static_cast<int>(links.ids.size()),
      .tileX = tile.coord.x,
      .tileY = tile.coord.z,
      .bmin = {corner.x, tile.nav.floor, corner.z},
      .bmax = {corner.x + kTileSize, mesh.top + body.climb, corner.z + kTileSize},
      .walkableHeight = body.height,
      .walkableRadius = body.radius,
      .walkableClimb = body.climb,
      .cs = kTileSize / static_cast<float>(tile.nav.cells),
      .ch = tile.nav.cellHeight,
      .buildBvTree = true,
  };
  unsigned char* bytes = nullptr;
  DetourTile built;
  if (dtCreateNavMeshData(&params, &bytes, &built.size)) built.bytes.reset(bytes);
  return built;
}

}  // namespace coverbake::detour
