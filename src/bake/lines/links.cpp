#include "lines/links.hpp"

#include "core/geometry.hpp"
#include "corrections/corrections.hpp"
#include "inputs.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {
namespace {

/// A point may stand this many body radii from its line, as it does behind a wall that leans.
constexpr float kFurthestFromLine = 1.5F;

/// The direction from left to right at one end of a piece.
Vec3 directionAt(const LinePiece& piece, std::size_t side) {
  const std::size_t from = side == 0 ? 0 : piece.vertices.size() - 2;
  return normalized(flat(piece.vertices[from + 1].feet - piece.vertices[from].feet));
}

/// How badly the left end of one piece fits on to the right end of another. It is infinite if it does not follow it.
float misfitOf(const LinePiece& left, const LinePiece& right, float bodyRadius) {
  const Vec3 gap = right.end(0).feet - left.end(1).feet;
  const float reach = 3 * bodyRadius;
  if (std::abs(gap.x) > reach || std::abs(gap.y) > reach || std::abs(gap.z) > reach) return kInfinity;
  const auto either = [&](LineEndKind kind) { return left.ends[1] == kind || right.ends[0] == kind; };
  const float alike = dot(directionAt(left, 1), directionAt(right, 0));
  constexpr float kSameWay = 0.5F;    // The cosine of 60 degrees.
  constexpr float kHairpin = -0.77F;  // The cosine of 140 degrees.
  const bool cut = !left.ends[1] || !right.ends[0];

  // A piece follows itself only if it is a ring. Otherwise a short one would be its own best fit.
  if (&left == &right && (left.ends[0] || left.ends[1] || left.vertices.size() == 2)) return kInfinity;
  // Two pieces of one line fit better than any two lines.
  if (cut && left.type == right.type && alike > kSameWay && length(flat(gap)) < 2 * bodyRadius) return length(gap);
  if (&left == &right || length(flat(gap)) > reach) return kInfinity;
  const bool changesHeight = left.type != right.type && alike > kSameWay && (cut || either(LineEndKind::height));
  const bool turnsInward = either(LineEndKind::inner) && alike > kHairpin;
  return changesHeight || turnsInward ? reach + length(gap) : kInfinity;
}

/// The piece, in a tile or its neighbours, whose other end best fits one end of a piece of that tile.
std::optional<PieceRef> bestFit(const TileResults& tile, const LinePiece& piece, std::size_t side, float bodyRadius) {
  const Bounds near = Bounds{piece.end(side).feet, piece.end(side).feet}.grown(4 * bodyRadius);
  std::optional<PieceRef> best;
  float least = kInfinity;
  for (std::size_t slot = 0; slot < tile.around.size(); ++slot) {
    const TileResults* other = tile.around[slot];
    if (other == nullptr || !columnOf(other->key.coord).overlaps(near)) continue;
    for (std::uint32_t i = 0; i < other->pieces.size(); ++i) {
      const float misfit =
          side == 0 ? misfitOf(other->pieces[i], piece, bodyRadius) : misfitOf(piece, other->pieces[i], bodyRadius);
      if (misfit >= least) continue;
      least = misfit;
      best = {static_cast<std::uint8_t>(slot), i};
    }
  }
  return best;
}

bool holdsPoint(const LinePiece& piece, std::span<const Point* const> points, float bodyRadius) {
  Bounds near;
  for (const LineVertex& vertex : piece.vertices) near.add(vertex.feet);
  near = near.grown(2 * bodyRadius);
  return std::ranges::any_of(points, [&](const Point* point) {
    if (!near.contains(point->position)) return false;
    for (std::size_t i = 1; i < piece.vertices.size(); ++i)
      if (distanceOnLine(*point, piece.type, piece.vertices[i - 1].feet, piece.vertices[i].feet, bodyRadius) <
          kInfinity)
        return true;
    return false;
  });
}

}  // namespace

float distanceOnLine(const Point& point, CoverType type, Vec3 from, Vec3 to, float bodyRadius) {
  constexpr float kFurthestTurn = 0.3F;  // The cosine of 73 degrees, since a point may face along its wall.
  const Vec3 offset = nearestFromAbove(from, to, point.position) - point.position;
  if (length(flat(offset)) >= kFurthestFromLine * bodyRadius || std::abs(offset.y) >= 2 * bodyRadius) return kInfinity;
  const float alike = dot(leftOf(normalized(flat(to - from))), point.facing);
  if (alike <= kFurthestTurn || (type == CoverType::prone) != (point.type == CoverType::prone)) return kInfinity;
  // Where cover is just as tall as high cover must be, a point and its line can disagree.
  const float forOtherType = type == point.type ? 0 : kFurthestFromLine * bodyRadius;
  return length(offset) + (1 - alike) * bodyRadius + forOtherType;
}

std::vector<LinePiece> trimPieces(const TileResults& tile, const BakeInputs& inputs) {
  if (std::ranges::none_of(inputs.settings.zones, &Zone::forbid)) return tile.built.pieces;
  const float step = inputs.settings.bodies[tile.key.body].radius;
  std::vector<LinePiece> pieces;
  for (const LinePiece& piece : tile.built.pieces)
    for (LinePiece& allowed :
         stretchesWhere(piece, step, LineEndKind::open, [&](Vec3 feet) { return !inputs.corrections.forbids(feet); }))
      pieces.push_back(std::move(allowed));
  return pieces;
}

std::vector<PieceLinks> linkPieces(const TileResults& tile, const BakeInputs& inputs) {
  if (tile.pieces.empty()) return {};
  const float radius = inputs.settings.bodies[tile.key.body].radius;
  const Bounds window = columnOf(tile.key.coord).grown(2 * radius);
  std::vector<const Point*> points;
  for (const TileResults* near : tile.around)
    for (std::size_t i = 0; near != nullptr && i < near->outcomes.size(); ++i)
      if (const Point& point = near->built.points[i].point; near->keeps(i) && window.contains(point.position))
        points.push_back(&point);

  std::vector<PieceLinks> links(tile.pieces.size());
  for (std::size_t i = 0; i < links.size(); ++i) {
    links[i].holdsPoint = holdsPoint(tile.pieces[i], points, radius);
    for (const std::size_t side : {0U, 1U}) {
      const auto next = bestFit(tile, tile.pieces[i], side, radius);
      if (!next) continue;
      const TileResults& other = *tile.around[next->slot];
      const auto back = bestFit(other, other.pieces[next->piece], 1 - side, radius);
      if (back && other.around[back->slot] == &tile && back->piece == i) links[i].next[side] = next;
    }
  }
  return links;
}

}  // namespace coverbake::baker
