#include "lines/links.hpp"

#include "core/geometry.hpp"
#include "corrections/corrections.hpp"
#include "inputs.hpp"
#include "tiles/tiled_level.hpp"

namespace coverbake::baker {
namespace {

/// A point may stand this many body radii from its line, as it does behind a wall that leans.
constexpr float kFurthestFromLine = 1.5F;

/// Two pieces may be joined across a gap of this many body radii.
constexpr float kReachInRadii = 3;

/// The direction from left to right at one end of a piece.
Vec3 directionAt(const LinePiece& piece, std::size_t side) {
  const std::size_t from = side == 0 ? 0 : piece.vertices.size() - 2;
  return normalized(flat(piece.vertices[from + 1].feet - piece.vertices[from].feet));
}

/// How badly the left end of one piece fits on to the right end of another. It is infinite if it does not follow it.
float misfitOf(const LinePiece& left, const LinePiece& right, float bodyRadius) {
  const Vec3 gap = right.end(0).feet - left.end(1).feet;
  const float reach = kReachInRadii * bodyRadius;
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

/// The ends of the pieces in and just round a tile, found by place.
class PieceEnds {
 public:
  PieceEnds(const TileResults& tile, float bodyRadius)
      : tile_(tile), radius_(bodyRadius), reach_(kReachInRadii * bodyRadius) {
    // These hold the pieces that fit one of the tile's own, and those that fit them.
    const Bounds window = columnOf(tile.key.coord).grown(3 * reach_);
    constexpr std::uint8_t kSlots = std::tuple_size_v<decltype(tile.around)>;
    for (std::uint8_t slot = 0; slot < kSlots; ++slot)
      for (std::uint32_t i = 0; tile.around[slot] != nullptr && i < tile.around[slot]->pieces.size(); ++i)
        for (const std::size_t side : {0U, 1U})
          if (const Vec3 feet = pieceAt({slot, i}).end(side).feet; window.contains(feet))
            ends_[side].push_back({feet, {slot, i}});
    for (std::vector<End>& ends : ends_) std::ranges::sort(ends, {}, &End::west);
  }

  const LinePiece& pieceAt(PieceRef ref) const { return tile_.around[ref.slot]->pieces[ref.piece]; }

  /// The piece whose other end best fits one end of a piece.
  std::optional<PieceRef> bestFit(const LinePiece& piece, std::size_t side) const {
    const Bounds near = Bounds{piece.end(side).feet, piece.end(side).feet}.grown(reach_ + kCoincident);
    const std::vector<End>& ends = ends_[1 - side];
    std::tuple<float, std::uint8_t, std::uint32_t> best{kInfinity, 0, 0};
    for (auto end = std::ranges::lower_bound(ends, near.min.x, {}, &End::west);
         end != ends.end() && end->west() <= near.max.x; ++end) {
      if (!near.contains(end->feet)) continue;
      const LinePiece& other = pieceAt(end->of);
      best = std::min(best, {side == 0 ? misfitOf(other, piece, radius_) : misfitOf(piece, other, radius_),
                             end->of.slot, end->of.piece});
    }
    const auto [misfit, slot, index] = best;
    return misfit < kInfinity ? std::optional(PieceRef{slot, index}) : std::nullopt;
  }

 private:
  struct End {
    Vec3 feet;
    PieceRef of;

    float west() const { return feet.x; }
  };

  const TileResults& tile_;
  float radius_, reach_;
  std::array<std::vector<End>, 2> ends_;  ///< The left ends and the right, each from west to east.
};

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

  const PieceEnds ends(tile, radius);
  std::vector<PieceLinks> links(tile.pieces.size());
  for (std::size_t i = 0; i < links.size(); ++i) {
    links[i].holdsPoint = holdsPoint(tile.pieces[i], points, radius);
    for (const std::size_t side : {0U, 1U}) {
      const auto next = ends.bestFit(tile.pieces[i], side);
      const auto back = next ? ends.bestFit(ends.pieceAt(*next), 1 - side) : std::nullopt;
      if (back && &ends.pieceAt(*back) == &tile.pieces[i]) links[i].next[side] = next;
    }
  }
  return links;
}

}  // namespace coverbake::baker
