// The navmesh as one query sees it: convex cells, and the gates between them.
//
// A cell is a whole polygon, or a piece of one that obstacles have been cut out of. Locked doors and links are left
// out. So a search over cells needs to know nothing of obstacles, and goes round them or by another door as it does
// for walls. Cells and gates are made when a search first asks for them.
#pragma once

#include <optional>
#include <span>

#include "effort.hpp"
#include "nav/cutout.hpp"
#include "runtime/graph.hpp"

namespace coverbake::runtime {

using CellIndex = std::uint32_t;
using GateIndex = std::uint32_t;

/// A place in a cell.
struct Spot {
  CellIndex cell = 0;
  Vec3 position;

  friend bool operator==(const Spot&, const Spot&) = default;
};

/// How a way goes from one cell to the next.
enum class Passage : std::uint8_t { opening, link, seam };

struct Gate {
  /// An opening's ends, for someone who goes through it. A link or a seam starts at `left`, and lands at `right`.
  Vec3 left, right;
  CellIndex to = 0;
  Passage passage = Passage::opening;
  std::uint32_t jump = 0;  ///< For a link or a seam, its index for `CellMap::jumpOf`.
};

/// The two ends of a jump, as it is taken at one place along its width.
struct Leap {
  Vec3 takeOff, landing;
};

/// The numbers from `first` up to, but not including, `end`.
struct IndexRange {
  std::uint32_t first = 0, end = 0;
};

class CellMap {
 public:
  CellMap(Graph& graph, Effort& effort) : graph_(graph), effort_(effort) {}

  /// Forgets every cell. The caller then adds the cutouts, before it asks for any cell.
  void begin(bool dig, std::span<const NameId> lockedDoors, std::span<const Link> lockedLinks);
  void addCutout(const Cutout& cutout) { cutouts_.push_back(cutout); }

  Graph& graph() const { return graph_; }
  GroundFilter filter() const { return {dig_, lockedDoors_}; }

  /// Nothing if the place is under a cutout. One that is only under a corner of its outline moves out.
  std::optional<Spot> spotAt(const Place& place);

  PolygonId polygon(CellIndex cell) const { return cells_[cell].polygon; }
  /// What a metre in the cell costs.
  float weight(CellIndex cell) const { return cells_[cell].weight; }
  /// It lasts until the next call of `spotAt` or `gatesOf`.
  std::span<const Vec3> outline(CellIndex cell) const;
  Spot nearestIn(CellIndex cell, Vec3 p) const { return onGround(cell, nearestWithin(outline(cell), p)); }
  Spot onGround(CellIndex cell, Vec3 p) const { return {cell, graph_.onGround(polygon(cell), p)}; }

  IndexRange gatesOf(CellIndex cell) { return cells_[cell].gatesKnown ? cells_[cell].gates : findGates(cell); }
  const Gate& gate(GateIndex index) const { return gates_[index]; }

  // These are for a gate that is no opening.
  const Jump& jumpOf(const Gate& gate) const { return jumps_[gate.jump]; }
  /// The leap that is a fraction of the way along the jump's width, and the one that takes off nearest to `p`.
  Leap leapAt(const Gate& gate, float fraction) const;
  Leap leapNear(const Gate& gate, Vec3 p) const;

  std::size_t cellCount() const { return cells_.size(); }
  std::size_t gateCount() const { return gates_.size(); }

  /// Whether the gates found so far came to a tile that is not loaded; and to a cutout or a lock.
  bool cutOff() const { return cutOff_; }
  bool obstructed() const { return obstructed_; }

 private:
  static constexpr std::uint32_t kUnknown = ~std::uint32_t{0};

  struct Cell {
    PolygonId polygon;
    float weight = 1;
    IndexRange sides;  ///< In `corners_` and `sides_`. It is empty for a whole polygon.
    IndexRange gates;
    bool gatesKnown = false;

    bool whole() const { return sides.first == sides.end; }
  };

  IndexRange cellsOf(PolygonId polygon);
  void addCells(PolygonId polygon);
  bool carve(PolygonId polygon);
  IndexRange findGates(CellIndex cell);
  void addGatesThrough(Gate opening, PolygonId beyond, std::uint32_t farLine);
  void addGatesAlong(const Gate& opening, IndexRange cells, std::uint32_t line);
  void addJump(CellIndex cell, const Jump& jump);
  void addGateOf(CellIndex cell, const Jump& jump);
  /// The part of the opening that a side of a piece runs along.
  std::optional<Gate> narrowed(const Gate& opening, std::uint32_t side) const;
  Vec3 endOf(std::uint32_t side) const;

  Graph& graph_;
  Effort& effort_;
  bool dig_ = false, cutOff_ = false, obstructed_ = false;
  Vector<NameId> lockedDoors_;
  Vector<Leap> lockedLinks_;  ///< Their ends.
  Vector<Cutout> cutouts_;

  Vector<Cell> cells_;
  Vector<Gate> gates_;
  Vector<Jump> jumps_;
  Vector<Vec3> corners_;  ///< Where each of `sides_` starts.
  Vector<PieceSide> sides_;
  Vector<IndexRange> cellsByPolygon_;   ///< A run for each tile in `touched_`.
  Vector<std::uint32_t> firstPolygon_;  ///< By tile: where its run starts.
  Vector<TileIndex> touched_;
  Carver carver_;
};

}  // namespace coverbake::runtime
