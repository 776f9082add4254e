#include "art/simplify.hpp"

#include <meshoptimizer.h>

#include <map>

#include "art/coverage.hpp"
#include "core/world_data.hpp"
#include "tiles/triangle.hpp"

namespace coverbake::baker {
namespace {

using Indices = std::vector<std::uint32_t>;
using Face = std::array<std::uint32_t, 3>;

/// A mesh is dense over a square of this many metres if it has `kDenseTriangles` there.
constexpr float kSquareSide = kTileSize / 4;
/// Metres by which the squares are shifted. A rough wall along a border would be shredded, and walls lie at round
/// numbers.
constexpr Vec3 kOffRound{0.137F, 0, 0.137F};
/// A triangle with a side of more metres than this is a shape in itself, and stays.
constexpr float kLongestSide = 1.5F;

/// The squares of one tile sort together.
struct Square {
  TileCoord tile;
  std::int32_t x = 0, z = 0;

  friend auto operator<=>(const Square&, const Square&) = default;
};

/// Some of a mesh's triangles, and the places that must stay near them.
struct Patch {
  std::vector<Face> faces;
  std::vector<Vec3> samples;
};

class Simplifier {
 public:
  Simplifier(std::span<const Vec3> vertices, float tolerance) : vertices_(vertices), tolerance_(tolerance) {}

  /// The least corner goes first, so that it does not matter which one an exporter began with.
  Face faceAt(std::span<const std::uint32_t> indices, std::size_t first) const {
    Face face{indices[first], indices[first + 1], indices[first + 2]};
    std::rotate(face.begin(), std::ranges::min_element(face, comesBefore, [&](auto i) { return vertices_[i]; }),
                face.end());
    return face;
  }

  std::optional<Square> squareOf(const Face& face) const {
    const auto [a, b, c] = cornersOf(face);
    if (std::max({dot(b - a, b - a), dot(c - b, c - b), dot(a - c, a - c)}) > kLongestSide * kLongestSide)
      return std::nullopt;
    const auto along = [](float metres) { return static_cast<std::int32_t>(std::floor(metres / kSquareSide)); };
    const Vec3 place = a + kOffRound;
    return Square{tileAt(place), along(place.x), along(place.z)};
  }

  /// Simplifies a patch as far as the tolerance allows. If it has no samples yet, it takes them from its triangles.
  void reduce(Patch& patch) const {
    const Welded whole = weld(patch.faces);
    if (patch.samples.empty()) patch.samples = samplesOf(whole);
    // meshoptimizer's error is a mean, which the worst place may pass several times over. So it is only a first try.
    constexpr std::array kSharesOfTolerance{0.4F, 0.2F, 0.1F, 0.03F};
    for (const float share : kSharesOfTolerance) {
      const Indices fewer = collapse(whole, share * tolerance_);
      if (fewer.size() == whole.indices.size()) return;
      if (!covers(whole.vertices, fewer, patch.samples, tolerance_)) continue;
      patch.faces.resize(fewer.size() / 3);
      for (std::size_t i = 0; i < fewer.size(); ++i) patch.faces[i / 3][i % 3] = whole.sources[fewer[i]];
      return;
    }
  }

 private:
  /// Triangles in which corners at one place are one vertex, in an order that depends only on what they are.
  struct Welded {
    std::vector<Vec3> vertices;
    Indices sources;  ///< A vertex of the whole mesh at each of those places.
    Indices indices;
  };

  std::array<Vec3, 3> cornersOf(const Face& face) const {
    return {vertices_[face[0]], vertices_[face[1]], vertices_[face[2]]};
  }

  Welded weld(std::span<const Face> faces) const {
    std::vector<Vec3> corners;
    corners.reserve(3 * faces.size());
    for (const Face& face : faces)
      for (const Vec3 corner : cornersOf(face)) corners.push_back(corner + Vec3{});  // Adding zero turns -0 into 0.
    Indices numbers(corners.size());
    Indices firsts(meshopt_generateVertexRemap(numbers.data(), nullptr, corners.size(), corners.data(), corners.size(),
                                               sizeof(Vec3)));
    for (std::uint32_t i = 0; i < corners.size(); ++i) firsts[numbers[i]] = i;

    std::ranges::sort(firsts, comesBefore, [&](std::uint32_t i) { return corners[i]; });
    Welded welded;
    Indices ranks(firsts.size());
    for (const std::uint32_t i : firsts) {
      ranks[numbers[i]] = static_cast<std::uint32_t>(welded.vertices.size());
      welded.vertices.push_back(corners[i]);
      welded.sources.push_back(faces[i / 3][i % 3]);
    }
    std::vector<Face> sorted(faces.size());
    for (std::size_t i = 0; i < corners.size(); ++i) sorted[i / 3][i % 3] = ranks[numbers[i]];
    std::ranges::sort(sorted);
    for (const Face& face : sorted) welded.indices.insert(welded.indices.end(), face.begin(), face.end());
    return welded;
  }

  std::vector<Vec3> samplesOf(const Welded& welded) const {
    std::vector<Vec3> samples = welded.vertices;
    for (std::size_t i = 0; i < welded.indices.size(); i += 3) {
      const auto corner = [&](std::size_t c) { return welded.vertices[welded.indices[i + c]]; };
      const Vec3 middle = (corner(0) + corner(1) + corner(2)) / 3;
      // The corners of a small triangle speak for its middle.
      if (distance(middle, corner(0)) > tolerance_) samples.push_back(middle);
    }
    return samples;
  }

  /// Rough ground yields slowly, since the planes of its facets lie every way. Each round leaves it smoother.
  static Indices collapse(const Welded& welded, float error) {
    constexpr int kRounds = 3;
    const float* places = &welded.vertices[0].x;
    const float scale = meshopt_simplifyScale(places, welded.vertices.size(), sizeof(Vec3));
    Indices indices = welded.indices;
    for (int round = 0; round < kRounds; ++round) {
      const std::size_t before = indices.size();
      indices.resize(meshopt_simplify(indices.data(), indices.data(), before, places, welded.vertices.size(),
                                      sizeof(Vec3), 0, error / scale, meshopt_SimplifyLockBorder, nullptr));
      if (indices.size() * 10 > before * 9) break;
    }
    return indices;
  }

  std::span<const Vec3> vertices_;
  float tolerance_;
};

}  // namespace

// Squares are simplified first, which is quick and uses every thread. Then each tile is, which removes the seams
// between.
std::optional<Indices> simplify(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices, float tolerance,
                                const ForEach& forEach) {
  if (indices.size() / 3 < kDenseTriangles) return std::nullopt;
  const Simplifier simplifier(vertices, tolerance);
  std::map<Square, Patch> squares;
  std::vector<Face> kept;
  auto last = squares.end();
  for (std::size_t i = 0; i < indices.size(); i += 3) {
    const Face face = simplifier.faceAt(indices, i);
    const std::optional<Square> square = simplifier.squareOf(face);
    if (square && (last == squares.end() || last->first != *square)) last = squares.try_emplace(*square).first;
    (square ? last->second.faces : kept).push_back(face);
  }

  std::vector<std::pair<TileCoord, Patch>> dense;
  for (auto& [square, patch] : squares) {
    if (patch.faces.size() >= kDenseTriangles)
      dense.emplace_back(square.tile, std::move(patch));
    else
      kept.insert(kept.end(), patch.faces.begin(), patch.faces.end());
  }
  if (dense.empty()) return std::nullopt;
  forEach(dense.size(), [&](std::size_t i) { simplifier.reduce(dense[i].second); });

  std::vector<Patch> tiles;
  std::vector<bool> hasSeams;
  for (std::size_t i = 0; i < dense.size(); ++i) {
    Patch patch = std::move(dense[i].second);
    if (i == 0 || dense[i].first != dense[i - 1].first) {
      tiles.push_back(std::move(patch));
      hasSeams.push_back(false);
      continue;
    }
    tiles.back().faces.insert(tiles.back().faces.end(), patch.faces.begin(), patch.faces.end());
    tiles.back().samples.insert(tiles.back().samples.end(), patch.samples.begin(), patch.samples.end());
    hasSeams.back() = true;
  }
  forEach(tiles.size(), [&](std::size_t i) {
    if (hasSeams[i]) simplifier.reduce(tiles[i]);
  });

  for (const Patch& tile : tiles) kept.insert(kept.end(), tile.faces.begin(), tile.faces.end());
  Indices fewer;
  fewer.reserve(3 * kept.size());
  for (const Face& face : kept) fewer.insert(fewer.end(), face.begin(), face.end());
  return fewer;
}

}  // namespace coverbake::baker
