#include "navmesh/detail.hpp"

#include <map>

#include "bake/nav_shape.hpp"

namespace coverbake::baker {
namespace {

constexpr int kSampleStep = 6;  // Cells.
// Detour counts a polygon's detail vertices in a byte, and its faces too.
constexpr std::size_t kMostVertices = 250;
constexpr std::size_t kMostFaces = 250;

struct Face {
  std::array<std::uint8_t, 3> corners;
  std::array<bool, 3> outer;  ///< Whether the side that starts at each corner is on the polygon's outline.
};

struct Sample {
  Vec3 place;
  std::size_t face = 0;
  float error = 0;
};

/// The heights of the floors under one polygon.
struct Terrain {
  const rcCompactHeightfield& field;
  const Grid& grid;
  int region;

  std::optional<Vec3> floorAt(int x, int z) const {
    const int column = x + z * grid.width;
    for (const rcCompactSpan& span : std::span(field.spans + field.cells[column].index, field.cells[column].count))
      if (span.reg == region) return grid.middleOf(column, span.y);
    return std::nullopt;
  }

  /// A simplified outline strays a little from its region, so the floor may be a cell or two away.
  Vec3 dropped(Vec3 place) const {
    const Vec3 cell = grid.toCells(place);
    for (const int dz : {0, -1, 1, -2, 2})
      for (const int dx : {0, -1, 1, -2, 2})
        if (const auto floor = floorAt(static_cast<int>(cell.x) + dx, static_cast<int>(cell.z) + dz))
          return {place.x, floor->y, place.z};
    return place;
  }
};

class Surface {
 public:
  Surface(std::span<const Vec3> corners, const Terrain& terrain)
      : vertices(corners.begin(), corners.end()), terrain_(terrain) {
    for (std::size_t i = 2; i < corners.size(); ++i)
      faces.push_back({{0, static_cast<std::uint8_t>(i - 1), static_cast<std::uint8_t>(i)},
                       {i == 2, true, i + 1 == corners.size()}});
    for (std::size_t face = 0; face < faces.size(); ++face) sampleSides(face);
    Bounds cells;
    for (const Vec3 corner : corners) cells.add(terrain.grid.toCells(corner));
    const auto firstOf = [](float low, float high) {
      return static_cast<int>(low + std::fmod(high - low, kSampleStep) / 2);
    };
    for (int z = firstOf(cells.min.z, cells.max.z); z < static_cast<int>(cells.max.z); z += kSampleStep)
      for (int x = firstOf(cells.min.x, cells.max.x); x < static_cast<int>(cells.max.x); x += kSampleStep)
        if (const auto floor = terrain.floorAt(x, z)) addSample({*floor});
  }

  void refine(float tolerance) {
    while (!samples_.empty() && vertices.size() < kMostVertices && faces.size() < kMostFaces) {
      Sample& worst = *std::ranges::max_element(samples_, {}, &Sample::error);
      if (worst.error <= tolerance) return;
      if (!halve(worst.face)) worst.error = 0;
    }
  }

  std::vector<Vec3> vertices;
  std::vector<Face> faces;

 private:
  /// A sliver of a face can fall between the samples of the grid.
  void sampleSides(std::size_t face) {
    for (int side = 0; side < 3; ++side) {
      const Vec3 from = vertices[faces[face].corners[side]];
      const Vec3 along = vertices[faces[face].corners[(side + 1) % 3]] - from;
      const int steps = static_cast<int>(length(flat(along)) / (2 * kSampleStep * terrain_.grid.cell)) + 1;
      for (int step = 1; step < steps; ++step) {
        Sample sample{terrain_.dropped(from + along * (static_cast<float>(step) / static_cast<float>(steps)))};
        if (claim(face, sample)) samples_.push_back(sample);
      }
    }
  }

  void addSample(Sample sample) {
    for (std::size_t face = 0; face < faces.size(); ++face)
      if (claim(face, sample)) return samples_.push_back(sample);
  }

  /// Moves the sample to a face if it is inside it, as seen from above.
  bool claim(std::size_t face, Sample& sample) const {
    constexpr float kLeastArea = 1e-4F;  // Square metres.
    const auto corner = [&](int i) { return vertices[faces[face].corners[i]] - sample.place; };
    const Vec3 weights{cross(corner(1), corner(2)).y, cross(corner(2), corner(0)).y, cross(corner(0), corner(1)).y};
    const float whole = weights.x + weights.y + weights.z;
    if (std::min({weights.x, weights.y, weights.z}) < -kLeastArea || whole < kLeastArea) return false;
    sample.face = face;
    sample.error = std::abs(dot(weights, {corner(0).y, corner(1).y, corner(2).y})) / whole;
    return true;
  }

  /// Splits a face at the middle of its longest side, unless that is short already.
  bool halve(std::size_t index) {
    Face face = faces[index];
    const auto sideLength = [&](int side) {
      return length(flat(vertices[face.corners[side]] - vertices[face.corners[(side + 1) % 3]]));
    };
    const int side = std::max({0, 1, 2}, [&](int a, int b) { return sideLength(a) < sideLength(b); });
    if (sideLength(side) < kSampleStep * terrain_.grid.cell) return false;
    std::rotate(face.corners.begin(), face.corners.begin() + side, face.corners.end());
    std::rotate(face.outer.begin(), face.outer.begin() + side, face.outer.end());

    const auto [a, b, c] = face.corners;
    const auto [entry, fresh] = middles_.try_emplace(std::minmax(a, b), static_cast<std::uint8_t>(vertices.size()));
    if (fresh) vertices.push_back(terrain_.dropped((vertices[a] + vertices[b]) / 2));
    faces[index] = {{a, entry->second, c}, {face.outer[0], false, face.outer[2]}};
    faces.push_back({{entry->second, b, c}, {face.outer[0], face.outer[1], false}});
    for (Sample& sample : samples_)
      if (sample.face == index && !claim(index, sample) && !claim(faces.size() - 1, sample)) sample.error = 0;
    return true;
  }

  const Terrain& terrain_;
  std::vector<Sample> samples_;
  std::map<std::pair<std::uint8_t, std::uint8_t>, std::uint8_t> middles_;
};

}  // namespace

void addDetail(NavTile& nav, NavPolygon& polygon, int region, const CompactHeightfield& floors, float tolerance) {
  const Outline outline(nav, polygon);
  const std::size_t corners = outline.corners().size();
  const Terrain terrain{floors.field(), floors.grid(), region};
  Surface surface(outline.corners(), terrain);
  surface.refine(tolerance);
  if (surface.vertices.size() == corners) return;

  polygon.firstDetailVertex = static_cast<std::uint32_t>(nav.detailVertices.size());
  polygon.firstDetailTriangle = static_cast<std::uint32_t>(nav.detailTriangles.size());
  polygon.detailVertexCount = static_cast<std::uint8_t>(surface.vertices.size() - corners);
  polygon.detailTriangleCount = static_cast<std::uint8_t>(surface.faces.size());
  nav.detailVertices.insert(nav.detailVertices.end(), surface.vertices.end() - polygon.detailVertexCount,
                            surface.vertices.end());
  for (const auto& [at, outer] : surface.faces) {
    // Detour has two bits for each side, of which the lower says that it is on the outline.
    const auto flags = static_cast<std::uint8_t>((outer[0] ? 1 : 0) | (outer[1] ? 4 : 0) | (outer[2] ? 16 : 0));
    nav.detailTriangles.push_back({at[0], at[1], at[2], flags});
  }
}

}  // namespace coverbake::baker
