#include "mesh/shape.hpp"

#include <numeric>
#include <tuple>

#include "mesh/instance.hpp"

namespace coverbake::inline meshes {
namespace {

constexpr float kLevelCosine = 0.98F;  // 11 degrees, which allows for waves and for a river's fall.
constexpr float kSteepCosine = 0.7F;
constexpr float kClosedResidue = 0.01F;     // The normals of a closed surface cancel to within this share of its area.
constexpr float kOpenSolidResidue = 0.35F;  // A box that lacks a face leaves about this much.
constexpr float kRadialSlack = 0.15F;       // A plane may miss the middle by this share of the width.

constexpr float kCardAlignment = 0.8F;  // A card may be bent a little.
constexpr float kTallestCard = 3.5F;    // Metres.
constexpr float kThickestCard = 0.08F;  // Metres.
constexpr float kMostOf = 0.6F;

MeshShape measure(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices) {
  MeshShape shape;
  for (const std::uint32_t index : indices) shape.bounds.add(vertices[index]);
  const Vec3 middle = (shape.bounds.min + shape.bounds.max) / 2;

  for (const std::uint32_t index : indices)
    shape.width = std::max(shape.width, 2 * length(flat(vertices[index] - middle)));

  // Each of these sums is twice an area, but for `volume`, which is six times one.
  double area = 0, level = 0, steep = 0, inward = 0, radial = 0, volume = 0;
  Vec3 sum, aligned;
  for (std::size_t i = 0; i + 2 < indices.size(); i += 3) {
    const Vec3 a = vertices[indices[i]];
    const Vec3 normal = cross(vertices[indices[i + 1]] - a, vertices[indices[i + 2]] - a);
    const float size = length(normal);
    const float outward = dot(normal, a - middle);
    area += size;
    volume += outward;
    sum = sum + normal;
    aligned = aligned + (dot(aligned, normal) < 0 ? -normal : normal);
    if (std::abs(normal.y) > kLevelCosine * size) level += size;
    if (std::abs(normal.y) < kSteepCosine * size) steep += size;
    if (outward < 0) inward += size;
    if (std::abs(normal.y) < kSteepCosine * size && std::abs(outward) < kRadialSlack * shape.width * size)
      radial += size;
  }
  if (!(area > 0)) return shape;
  const auto share = [&](double part) { return static_cast<float>(part / area); };
  shape.area = static_cast<float>(area / 2);
  shape.meanNormal = sum / static_cast<float>(area);
  if (length(shape.meanNormal) < kClosedResidue) shape.thickness = share(2 * volume / 3);
  if (length(shape.meanNormal) < kOpenSolidResidue) shape.bulk = share(2 * volume / 3);
  shape.radialShare = share(radial);
  shape.levelShare = share(level);
  shape.steepShare = share(steep);
  shape.inwardShare = share(inward);
  shape.alignment = share(length(aligned));
  return shape;
}

}  // namespace

MeshShape measureShape(const Mesh& mesh) {
  const PlacedMesh placed(mesh);
  return measure(placed.vertices(), placed.indices());
}

bool isMadeOfCards(const Mesh& mesh, float widest) {
  const PlacedMesh placed(mesh);
  float cards = 0;
  float all = 0;
  for (const auto& indices : connectedPieces(placed.vertices(), placed.indices(), true)) {
    const MeshShape piece = measure(placed.vertices(), indices);
    all += piece.area;
    // A strip that climbs a hill has tall bounds, but its area gives its true height.
    const bool isLow = piece.size().y <= kTallestCard || piece.area <= kTallestCard * piece.width;
    const bool isThin = std::abs(piece.bulk) <= kThickestCard;  // The faces of a long wall are aligned too.
    if (isThin && piece.alignment > kCardAlignment && piece.steepShare > kMostOf && isLow && piece.width <= widest)
      cards += piece.area;
  }
  return cards > kMostOf * all;
}

bool isMadeOfSolids(const Mesh& mesh, float least) {
  const PlacedMesh placed(mesh);
  float solids = 0;
  float all = 0;
  for (const auto& indices : connectedPieces(placed.vertices(), placed.indices(), true)) {
    const MeshShape piece = measure(placed.vertices(), indices);
    all += piece.area;
    if (std::abs(piece.bulk) > least) solids += piece.area;
  }
  return solids > kMostOf * all;
}

std::vector<std::vector<std::uint32_t>> connectedPieces(std::span<const Vec3> vertices,
                                                        std::span<const std::uint32_t> indices, bool weld) {
  std::vector<std::uint32_t> parents(vertices.size());
  std::iota(parents.begin(), parents.end(), 0U);
  const auto root = [&](std::uint32_t at) {
    while (parents[at] != at) at = parents[at] = parents[parents[at]];
    return at;
  };
  const auto join = [&](std::uint32_t a, std::uint32_t b) { parents[root(a)] = root(b); };
  if (weld) {
    std::vector<std::uint32_t> order = parents;
    std::ranges::sort(order, {},
                      [&](std::uint32_t i) { return std::tie(vertices[i].x, vertices[i].y, vertices[i].z); });
    for (std::size_t i = 1; i < order.size(); ++i)
      if (vertices[order[i]] == vertices[order[i - 1]]) join(order[i], order[i - 1]);
  }
  for (std::size_t i = 0; i < indices.size(); ++i) join(indices[i], indices[i - i % 3]);

  constexpr std::size_t kNoPiece = ~std::size_t{0};
  std::vector<std::size_t> pieceOf(vertices.size(), kNoPiece);
  std::vector<std::vector<std::uint32_t>> pieces;
  for (const std::uint32_t index : indices) {
    std::size_t& piece = pieceOf[root(index)];
    if (piece == kNoPiece) {
      piece = pieces.size();
      pieces.emplace_back();
    }
    pieces[piece].push_back(index);
  }
  return pieces;
}

}  // namespace coverbake::inline meshes
