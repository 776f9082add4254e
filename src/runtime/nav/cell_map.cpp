#include "nav/cell_map.hpp"

#include "core/geometry.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kNarrowestGate = 0.001F;  // Metres.

constexpr float kLeapSpacing = 0.5F;  // Metres between the places where a link is tried among cutouts.

// This much bookkeeping takes about as long as one step of a search.
constexpr std::size_t kCutoutsPerStep = 64, kPiecesPerStep = 4, kSidesPerStep = 128;

}  // namespace

void CellMap::begin(bool dig, std::span<const NameId> lockedDoors, std::span<const Link> lockedLinks) {
  dig_ = dig;
  cutOff_ = obstructed_ = false;
  lockedDoors_.assign(lockedDoors.begin(), lockedDoors.end());
  lockedLinks_.clear();
  for (const Link& link : lockedLinks) lockedLinks_.push_back({link.from, link.to});
  for (const TileIndex tile : touched_) firstPolygon_[tile] = kUnknown;
  firstPolygon_.resize(graph_.world().tiles.size(), kUnknown);
  touched_.clear();
  cellsByPolygon_.clear();
  cutouts_.clear();
  cells_.clear();
  gates_.clear();
  jumps_.clear();
  corners_.clear();
  sides_.clear();
}

std::span<const Vec3> CellMap::outline(CellIndex cell) const {
  const Cell& found = cells_[cell];
  if (found.whole()) return graph_.tile(found.polygon.tile).shapes[found.polygon.index].outline();
  return std::span(corners_).subspan(found.sides.first, found.sides.end - found.sides.first);
}

IndexRange CellMap::cellsOf(PolygonId polygon) {
  std::uint32_t& run = firstPolygon_[polygon.tile];
  if (run == kUnknown) {
    touched_.push_back(polygon.tile);
    run = static_cast<std::uint32_t>(cellsByPolygon_.size());
    cellsByPolygon_.resize(run + graph_.world().tiles[polygon.tile]->nav.polygons.size(), {kUnknown, kUnknown});
  }
  IndexRange& cells = cellsByPolygon_[run + polygon.index];
  if (cells.first == kUnknown) {
    cells.first = static_cast<CellIndex>(cells_.size());
    addCells(polygon);
    cells.end = static_cast<CellIndex>(cells_.size());
  }
  return cells;
}

void CellMap::addCells(PolygonId polygon) {
  const NavPolygon& stored = graph_.polygon(polygon);
  obstructed_ = obstructed_ || filter().isLocked(stored);
  if (!filter().allows(stored)) return;
  const float weight = std::max(stored.cost, stored.area == Area::diggable ? graph_.world().digCost : 1);
  if (!carve(polygon)) return cells_.push_back({polygon, weight});

  obstructed_ = true;
  for (std::size_t piece = 0; piece < carver_.pieceCount(); ++piece) {
    const auto first = static_cast<std::uint32_t>(corners_.size());
    for (const Carver::CutCorner& corner : carver_.piece(piece)) {
      corners_.push_back(corner.position);
      sides_.push_back({corner.line, static_cast<CellIndex>(cells_.size())});
    }
    cells_.push_back({polygon, weight, {first, static_cast<std::uint32_t>(corners_.size())}});
  }
}

// Gives whether any cutout touches the polygon, and if so leaves the pieces in `carver_`.
bool CellMap::carve(PolygonId polygon) {
  if (cutouts_.empty()) return false;
  effort_.spend(cutouts_.size() / kCutoutsPerStep);
  const TileGraph& tile = graph_.tile(polygon.tile);
  bool touched = false;
  for (std::size_t number = 0; number < cutouts_.size(); ++number) {
    const Cutout& cutout = cutouts_[number];
    if (!cutout.bounds().overlaps(tile.bounds[polygon.index])) continue;
    const float ground = graph_.nearestOn(polygon, cutout.center()).position.y;
    if (ground <= cutout.bounds().min.y || ground >= cutout.bounds().max.y) continue;
    if (!touched) carver_.begin(tile.shapes[polygon.index].outline());
    touched = carver_.subtract(cutout, number) || touched;
    effort_.spend(1 + carver_.pieceCount() / kPiecesPerStep);
  }
  return touched;
}

std::optional<Spot> CellMap::spotAt(const Place& place) {
  const IndexRange cells = cellsOf(place.polygon);
  if (cells.first != cells.end && cells_[cells.first].whole()) return Spot{cells.first, place.position};

  float least = 0;
  for (const Cutout& cutout : cutouts_)
    if (cutout.bounds().contains(place.position)) least = std::max(least, cutout.slack());
  least = std::max(least, kNarrowestGate);
  std::optional<CellIndex> nearest;
  for (CellIndex cell = cells.first; cell < cells.end; ++cell) {
    const float gap = flatDistance(nearestWithin(outline(cell), place.position), place.position);
    if (gap >= least) continue;
    least = gap;
    nearest = cell;
  }
  return nearest ? std::optional(nearestIn(*nearest, place.position)) : std::nullopt;
}

Vec3 CellMap::endOf(std::uint32_t side) const {
  const IndexRange sides = cells_[sides_[side].piece].sides;
  return corners_[side + 1 == sides.end ? sides.first : side + 1];
}

std::optional<Gate> CellMap::narrowed(const Gate& opening, std::uint32_t side) const {
  Gate part = opening;
  part.left = nearestFromAbove(opening.right, opening.left, corners_[side]);
  part.right = nearestFromAbove(opening.right, opening.left, endOf(side));
  if (dot(part.left - part.right, opening.left - opening.right) < 0) std::swap(part.left, part.right);
  return flatDistance(part.left, part.right) >= kNarrowestGate ? std::optional(part) : std::nullopt;
}

// Adds a gate into each of the pieces that has a side on `line`, where that side runs along the opening.
void CellMap::addGatesAlong(const Gate& opening, IndexRange cells, std::uint32_t line) {
  const IndexRange sides{cells_[cells.first].sides.first, cells_[cells.end - 1].sides.end};
  effort_.spend((sides.end - sides.first) / kSidesPerStep);
  for (std::uint32_t side = sides.first; side < sides.end; ++side) {
    if (sides_[side].line != line) continue;
    if (auto gate = narrowed(opening, side)) {
      gate->to = sides_[side].piece;
      gates_.push_back(*gate);
    }
  }
}

void CellMap::addGatesThrough(Gate opening, PolygonId beyond, std::uint32_t farLine) {
  const IndexRange cells = cellsOf(beyond);
  if (cells.first == cells.end) return;
  if (!cells_[cells.first].whole()) return addGatesAlong(opening, cells, farLine);
  opening.to = cells.first;
  gates_.push_back(opening);
}

void CellMap::addGateOf(CellIndex cell, const Jump& jump) {
  const auto from = spotAt(jump.from);
  const auto to = spotAt(jump.to);
  if (!from || !to || from->cell != cell) return;
  gates_.push_back({from->position, to->position, to->cell, jump.link != nullptr ? Passage::link : Passage::seam,
                    static_cast<std::uint32_t>(jumps_.size())});
  jumps_.push_back(jump);
}

void CellMap::addJump(CellIndex cell, const Jump& jump) {
  const auto isThis = [&](const Leap& ends) {
    return ends.takeOff == jump.link->from && ends.landing == jump.link->to;
  };
  if (jump.link != nullptr && std::ranges::any_of(lockedLinks_, isThis)) {
    obstructed_ = true;
    return;
  }
  const IndexRange landings = cellsOf(jump.to.polygon);
  if (landings.first == landings.end) return;
  if (jump.fromAlong == Vec3{} || (cells_[cell].whole() && cells_[landings.first].whole()))
    return addGateOf(cell, jump);

  // Cutouts may take any part of either edge, so the jump is tried place by place.
  const float gaps = std::ceil(length(jump.fromAlong) / kLeapSpacing);
  for (int place = 0; place <= static_cast<int>(gaps); ++place) {
    const float fraction = static_cast<float>(place) / gaps;
    addGateOf(cell, {{jump.from.polygon, jump.from.position + jump.fromAlong * fraction},
                     {jump.to.polygon, jump.to.position + jump.toAlong * fraction},
                     jump.cost,
                     jump.link});
  }
}

Leap CellMap::leapAt(const Gate& gate, float fraction) const {
  const Jump& jump = jumpOf(gate);
  return {gate.left + jump.fromAlong * fraction, gate.right + jump.toAlong * fraction};
}

Leap CellMap::leapNear(const Gate& gate, Vec3 p) const {
  return leapAt(gate, nearestFraction(flat(gate.left), flat(gate.left + jumpOf(gate).fromAlong), flat(p)));
}

IndexRange CellMap::findGates(CellIndex cell) {
  const Cell here = cells_[cell];
  const TileGraph& tile = graph_.tileWithJumps(here.polygon.tile);
  cutOff_ = cutOff_ || std::ranges::binary_search(tile.cutOff, here.polygon.index);
  const auto first = static_cast<GateIndex>(gates_.size());

  for (const Portal& portal : tile.portalsOf(here.polygon.index)) {
    const Gate opening{portal.left, portal.right};
    const PolygonId beyond{tile.tiles[portal.border], portal.polygon};
    if (here.whole()) addGatesThrough(opening, beyond, portal.farSide);
    for (std::uint32_t side = here.sides.first; side < here.sides.end; ++side)
      if (sides_[side].line == portal.side)
        if (const auto part = narrowed(opening, side)) addGatesThrough(*part, beyond, portal.farSide);
  }
  for (std::uint32_t side = here.sides.first; side < here.sides.end; ++side)
    if (sides_[side].line >= PieceSide::kFirstCut)
      addGatesAlong({endOf(side), corners_[side]}, cellsOf(here.polygon), sides_[side].line ^ 1U);
  const auto leaves = [](const Jump& jump) { return jump.from.polygon.index; };
  for (auto jump = std::ranges::lower_bound(tile.jumps, here.polygon.index, {}, leaves);
       jump != tile.jumps.end() && jump->from.polygon == here.polygon; ++jump)
    addJump(cell, *jump);

  cells_[cell].gatesKnown = true;
  return cells_[cell].gates = {first, static_cast<GateIndex>(gates_.size())};
}

}  // namespace coverbake::runtime
