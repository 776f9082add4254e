#include "detour_mesh.hpp"

#include <vector>

#include "core/geometry.hpp"

namespace coverbake::detour {
namespace {

using runtime::Graph;
using Triangle = std::array<Vec3, 3>;

/// This is one fewer than Detour's limit, since the rounded height of a cut can make one more neighbour meet a side.
constexpr std::size_t kMaxNeighbours = 3;

constexpr std::size_t kMaxDetail = 255;  // Vertices, or triangles, in one polygon.
constexpr float kSamePlace = 0.002F;     // Metres.

std::vector<Triangle> detailOf(const NavTile& nav, const NavPolygon& polygon) {
  const auto vertex = [&](int index) {
    const int corners = polygon.cornerCount();
    return index < corners ? nav.vertex(polygon.corners[index])
                           : nav.detailVertices[polygon.firstDetailVertex + index - corners];
  };
  std::vector<Triangle> triangles;
  for (std::size_t i = 0; i < polygon.detailTriangleCount; ++i) {
    const auto& stored = nav.detailTriangles[polygon.firstDetailTriangle + i];
    triangles.push_back({vertex(stored[0]), vertex(stored[1]), vertex(stored[2])});
  }
  return triangles;
}

/// The parts of the triangles that are to the left of the line from `a` through `b`.
std::vector<Triangle> leftParts(std::span<const Triangle> triangles, Vec3 a, Vec3 b) {
  std::vector<Triangle> parts;
  for (const Triangle& triangle : triangles) {
    std::vector<Vec3> kept;
    for (std::size_t i = 0; i < 3; ++i) {
      const Vec3 from = triangle[i];
      const Vec3 to = triangle[(i + 1) % 3];
      const float before = leftness(a, b, from);
      const float after = leftness(a, b, to);
      if (before >= 0) kept.push_back(from);
      if (before * after < 0) kept.push_back(mix(from, to, before / (before - after)));
    }
    for (std::size_t i = 2; i < kept.size(); ++i)
      if (std::abs(leftness(kept[0], kept[i - 1], kept[i])) > kSamePlace * kSamePlace)
        parts.push_back({kept[0], kept[i - 1], kept[i]});
  }
  return parts;
}

/// Detour keeps two bits for each edge of a detail triangle, of which the lower says that it is on the outline.
std::uint8_t outlineFlags(const NavTile& nav, const NavPolygon& polygon, const Triangle& triangle) {
  unsigned flags = 0;
  for (int side = 0; side < polygon.cornerCount(); ++side) {
    const Vec3 a = nav.vertex(polygon.corners[side]);
    const Vec3 b = nav.vertex(polygon.corners[(side + 1) % polygon.cornerCount()]);
    const auto onSide = [&](Vec3 p) { return flatDistance(nearestFromAbove(a, b, p), p) < kSamePlace; };
    for (unsigned edge = 0; edge < 3; ++edge)
      if (onSide(triangle[edge]) && onSide(triangle[(edge + 1) % 3])) flags |= 1U << (2 * edge);
  }
  return static_cast<std::uint8_t>(flags);
}

/// A polygon whose detail would be too much for Detour is left flat.
void setDetail(NavTile& nav, NavPolygon& polygon, std::span<const Triangle> triangles) {
  std::vector<Vec3> vertices;
  vertices.reserve(NavPolygon::kMaxCorners);
  for (int i = 0; i < polygon.cornerCount(); ++i) vertices.push_back(nav.vertex(polygon.corners[i]));
  const auto indexOf = [&](Vec3 p) {
    const auto found = std::ranges::find_if(vertices, [p](Vec3 each) { return distance(each, p) < kSamePlace; });
    const auto index = static_cast<std::uint8_t>(found - vertices.begin());
    if (found == vertices.end()) vertices.push_back(p);
    return index;
  };
  polygon.firstDetailVertex = static_cast<std::uint32_t>(nav.detailVertices.size());
  polygon.firstDetailTriangle = static_cast<std::uint32_t>(nav.detailTriangles.size());
  for (const Triangle& each : triangles)
    nav.detailTriangles.push_back(
        {indexOf(each[0]), indexOf(each[1]), indexOf(each[2]), outlineFlags(nav, polygon, each)});
  nav.detailVertices.insert(nav.detailVertices.end(), vertices.begin() + polygon.cornerCount(), vertices.end());
  const bool fits = std::max(vertices.size(), triangles.size()) <= kMaxDetail;
  polygon.detailVertexCount = static_cast<std::uint8_t>(fits ? vertices.size() - polygon.cornerCount() : 0);
  polygon.detailTriangleCount = static_cast<std::uint8_t>(fits ? triangles.size() : 0);
}

/// Splits a polygon from the vertex `cut`, which lies on its `side`, to the corner that is furthest from that side.
void split(NavTile& nav, std::uint16_t index, int side, std::uint16_t cut) {
  const NavPolygon whole = nav.polygons[index];
  const int count = whole.cornerCount();
  const auto corner = [&](int step) { return nav.vertex(whole.corners[(side + step) % count]); };
  int apex = 2;
  for (int step = 3; step < count; ++step)
    if (leftness(corner(0), corner(1), corner(step)) > leftness(corner(0), corner(1), corner(apex))) apex = step;

  // Each piece has the corners from step `first` to step `last`, and then the cut.
  const auto added = static_cast<std::uint16_t>(nav.polygons.size());
  const auto piece = [&](int first, int last, std::uint16_t toCut, std::uint16_t fromCut) {
    NavPolygon part = whole;
    part.corners.fill(NavPolygon::kNone);
    part.neighbours.fill(NavPolygon::kNone);
    for (int step = first; step <= last; ++step) {
      part.corners[step - first] = whole.corners[(side + step) % count];
      part.neighbours[step - first] = step < last ? whole.neighbours[(side + step) % count] : toCut;
    }
    part.corners[last - first + 1] = cut;
    part.neighbours[last - first + 1] = fromCut;
    return part;
  };
  NavPolygon after = piece(1, apex, added, whole.neighbours[side]);
  NavPolygon before = piece(apex, count, whole.neighbours[side], index);
  const std::vector<Triangle> detail = detailOf(nav, whole);
  setDetail(nav, after, leftParts(detail, corner(apex), nav.vertex(cut)));
  setDetail(nav, before, leftParts(detail, nav.vertex(cut), corner(apex)));

  for (int i = 0; i < count - apex; ++i) {
    if (before.neighbours[i] >= NavPolygon::kPortal) continue;
    NavPolygon& beside = nav.polygons[before.neighbours[i]];
    for (int far = 0; far < beside.cornerCount(); ++far)
      if (beside.neighbours[far] == index && beside.corners[far] == before.corners[i + 1])
        beside.neighbours[far] = added;
  }
  nav.polygons[index] = after;
  nav.polygons.push_back(before);
}

/// Splits whichever of a polygon's pieces has the place inside one of its sides on the tile's border.
void cutAt(NavTile& nav, std::vector<std::uint16_t>& pieces, Vec3 place) {
  const float cell = kTileSize / static_cast<float>(nav.cells);
  const auto steps = [](float value) {
    return static_cast<std::uint16_t>(std::clamp(std::round(value), 0.0F, 65535.0F));
  };
  if (nav.vertices.size() + 1 >= NavPolygon::kNone || nav.polygons.size() + 1 >= NavPolygon::kPortal) return;
  const auto cut = static_cast<std::uint16_t>(nav.vertices.size());
  nav.vertices.push_back({steps(place.x / cell), steps((place.y - nav.floor) / nav.cellHeight), steps(place.z / cell)});
  const Vec3 snapped = nav.vertex(cut);
  for (const std::uint16_t index : pieces) {
    const NavPolygon polygon = nav.polygons[index];
    for (int side = 0; side < polygon.cornerCount(); ++side) {
      const Vec3 a = nav.vertex(polygon.corners[side]);
      const Vec3 b = nav.vertex(polygon.corners[(side + 1) % polygon.cornerCount()]);
      if (std::min(flatDistance(a, snapped), flatDistance(b, snapped)) < kSamePlace ||
          flatDistance(nearestFromAbove(a, b, snapped), snapped) > kSamePlace)
        continue;
      pieces.push_back(static_cast<std::uint16_t>(nav.polygons.size()));
      return split(nav, index, side, cut);
    }
  }
  nav.vertices.pop_back();
}

}  // namespace

// Each cut is where two of the neighbours meet, so it gives none of them a further neighbour. It is on the straight
// side and not on the ground, since Detour joins sides by their heights, and would otherwise join more than were
// counted.
NavTile withShortBorders(Graph& graph, TileIndex tile) {
  const Tile& source = *graph.world().tiles[tile];
  NavTile nav = source.nav;
  for (std::size_t i = 0; i < source.nav.polygons.size(); ++i) {
    const auto index = static_cast<std::uint16_t>(i);
    std::vector<std::uint16_t> pieces{index};
    for (int side = 0; side < source.nav.polygons[i].cornerCount(); ++side) {
      std::vector<Vec3> ends;
      for (const runtime::Portal& portal : graph.tile(tile).portalsOf(index))
        if (portal.side == side) ends.push_back(portal.left);
      const Vec3 start = worldVertex(source, source.nav.polygons[i].corners[side]);
      std::ranges::sort(ends, {}, [start](Vec3 end) { return flatDistance(start, end); });
      for (std::size_t last = kMaxNeighbours - 1; last + 1 < ends.size(); last += kMaxNeighbours)
        cutAt(nav, pieces, ends[last] - cornerOf(source.coord));
    }
  }
  return nav;
}

}  // namespace coverbake::detour
