#include "nav/trail.hpp"

#include "core/geometry.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kGraze = 0.005F;  // Metres by which a walk may miss a gate or a cell, for rounding.

/// A walk that passes through a corner crosses the cells round it without getting further. No corner has this many.
constexpr int kMaxCellsAtCorner = 32;

/// How far from `from` to `to`, as 0 to 1, a line stays in a convex outline.
float exitFraction(std::span<const Vec3> outline, Vec3 from, Vec3 to) {
  float exit = 1;
  Vec3 last = outline.back();
  for (const Vec3 corner : outline) {
    const float before = leftness(last, corner, from);
    const float after = leftness(last, corner, to);
    if (after < before && after < -kGraze * flatDistance(last, corner))
      exit = std::min(exit, std::max(0.0F, before / (before - after)));
    last = corner;
  }
  return exit;
}

/// The opening that holds `exit`, and that the way to `to` goes out through.
std::optional<CellIndex> cellBeyond(CellMap& cells, CellIndex cell, Vec3 exit, Vec3 to) {
  std::optional<CellIndex> beyond;
  float least = kGraze;
  const IndexRange gates = cells.gatesOf(cell);
  for (GateIndex index = gates.first; index < gates.end; ++index) {
    const Gate& gate = cells.gate(index);
    if (gate.passage != Passage::opening || leftness(gate.right, gate.left, to) >= 0) continue;
    const float gap = flatDistance(nearestFromAbove(gate.right, gate.left, exit), exit);
    if (gap >= least) continue;
    least = gap;
    beyond = gate.to;
  }
  return beyond;
}

}  // namespace

StraightWalk walkToward(CellMap& cells, const Spot& from, Vec3 to, Trail& trail, Effort& effort) {
  CellIndex cell = from.cell;
  float walked = 0;
  for (int stalled = 0;;) {
    effort.spend();
    const float exit = std::max(walked, exitFraction(cells.outline(cell), from.position, to));
    if (exit == 1) return {cells.onGround(cell, to), Outcome::reached};
    stalled = exit > std::exchange(walked, exit) ? 0 : stalled + 1;

    const Spot edge = cells.onGround(cell, mix(from.position, to, exit));
    const auto beyond = cellBeyond(cells, cell, edge.position, to);
    if (!beyond || stalled > kMaxCellsAtCorner) return {edge, Outcome::noWay};
    if (effort.exhausted()) return {edge, Outcome::outOfWork};
    cell = *beyond;
    trail.push_back({edge.position, cell});
  }
}

}  // namespace coverbake::runtime
