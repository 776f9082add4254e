#include "bake/nav/detail.hpp"

#include "bake/nav/nav_shape.hpp"

namespace coverbake::detail {
namespace {

constexpr int kSampleStep = 6;              // Cells.
constexpr std::size_t kMostVertices = 120;  // Each adds two triangles, which Detour counts in a byte.

using Face = std::array<std::uint8_t, 3>;

struct Sample {
  Vec3 place;
  std::size_t face = 0;
  float error = 0;
};

class Surface {
 public:
  explicit Surface(std::span<const Vec3> corners) : vertices(corners.begin(), corners.end()) {
    for (std::size_t i = 2; i < corners.size(); ++i)
      faces.push_back({0, static_cast<std::uint8_t>(i - 1), static_cast<std::uint8_t>(i)});
  }

  /// Moves the sample to a face if it is strictly inside it, as seen from above.
  bool claim(std::size_t face, Sample& sample) const {
    constexpr float kLeastArea = 1e-4F;
    const Vec3 a = vertices[faces[face][0]] - sample.place;
    const Vec3 b = vertices[faces[face][1]] - sample.place;
    const Vec3 c = vertices[faces[face][2]] - sample.place;
    const Vec3 weights{cross(b, c).y, cross(c, a).y, cross(a, b).y};
    if (std::min({weights.x, weights.y, weights.z}) < kLeastArea) return false;
    sample.face = face;
    sample.error = std::abs(dot(weights, {a.y, b.y, c.y})) / (weights.x + weights.y + weights.z);
    return true;
  }

  void split(const Sample at, std::vector<Sample>& samples) {
    const auto middle = static_cast<std::uint8_t>(vertices.size());
    vertices.push_back(at.place);
    const auto [a, b, c] = faces[at.face];
    faces[at.face] = {a, b, middle};
    faces.insert(faces.end(), {{b, c, middle}, {c, a, middle}});
    for (Sample& sample : samples)
      if (sample.face == at.face && !claim(at.face, sample) && !claim(faces.size() - 1, sample) &&
          !claim(faces.size() - 2, sample))
        sample.error = 0;
  }

  std::vector<Vec3> vertices;
  std::vector<Face> faces;
};

std::vector<Sample> sampleFloors(const Surface& surface, int region, const Floors& floors, const Grid& grid) {
  Bounds cells;
  for (const Vec3 corner : surface.vertices) cells.add(grid.toCells(corner));
  const rcCompactHeightfield& field = floors.field();
  std::vector<Sample> samples;
  const auto firstOf = [](float low, float high) {
    return static_cast<int>(low + std::fmod(high - low, kSampleStep) / 2);
  };
  for (int z = firstOf(cells.min.z, cells.max.z); z < static_cast<int>(cells.max.z); z += kSampleStep) {
    for (int x = firstOf(cells.min.x, cells.max.x); x < static_cast<int>(cells.max.x); x += kSampleStep) {
      const int column = x + z * grid.width;
      const std::span spans(field.spans + field.cells[column].index, field.cells[column].count);
      const auto floor = std::ranges::find(spans, region, &rcCompactSpan::reg);
      if (floor == spans.end()) continue;
      // Off the cell's middle, so that samples do not line up with each other's edges.
      const float jitter = static_cast<float>(x * z % 7 - 3) * grid.cell / 10;
      Sample sample{grid.middleOf(column, floor->y) + Vec3{jitter, 0, grid.cell / 7}};
      for (std::size_t face = 0; face < surface.faces.size(); ++face)
        if (surface.claim(face, sample)) samples.push_back(sample);
    }
  }
  return samples;
}

}  // namespace

void addDetail(NavTile& nav, NavPolygon& polygon, int region, const Floors& floors, const Grid& grid, float tolerance) {
  const Outline outline(nav, polygon);
  const std::size_t corners = outline.corners().size();
  Surface surface(outline.corners());
  std::vector<Sample> samples = sampleFloors(surface, region, floors, grid);
  while (!samples.empty() && surface.vertices.size() < kMostVertices) {
    const auto worst = std::ranges::max_element(samples, {}, &Sample::error);
    if (worst->error <= tolerance) break;
    surface.split(*worst, samples);
  }
  if (surface.vertices.size() == corners) return;

  polygon.firstDetailVertex = static_cast<std::uint32_t>(nav.detailVertices.size());
  polygon.firstDetailTriangle = static_cast<std::uint32_t>(nav.detailTriangles.size());
  polygon.detailVertexCount = static_cast<std::uint8_t>(surface.vertices.size() - corners);
  polygon.detailTriangleCount = static_cast<std::uint8_t>(surface.faces.size());
  nav.detailVertices.insert(nav.detailVertices.end(), surface.vertices.end() - polygon.detailVertexCount,
                            surface.vertices.end());
  for (const Face& face : surface.faces) {
    // Detour wants to know which sides are the polygon's own.
    unsigned flags = 0;
    for (unsigned side = 0; side < 3; ++side)
      if (face[side] < corners && face[(side + 1) % 3] == (face[side] + 1U) % corners) flags |= 1U << (2 * side);
    nav.detailTriangles.push_back({face[0], face[1], face[2], static_cast<std::uint8_t>(flags)});
  }
}

}  // namespace coverbake::detail
