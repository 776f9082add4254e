// A* for the cheapest way where the cost of a metre changes from place to place.
//
// A square lattice is laid over the cells. A node is the part of one cell that is at one square, and its cost is
// sampled once, when the search first comes to it. Nodes join their eight neighbours in the same cell, and the same
// square beyond each gate, so the lattice is connected wherever the cells are, however narrow they get.
#pragma once

#include "nav/hazards.hpp"

namespace coverbake::runtime {

class LatticeSearch {
 public:
  LatticeSearch(CellMap& cells, Hazards& hazards, Effort& effort) : cells_(cells), hazards_(hazards), effort_(effort) {}

  /// `spacing` is the side of a square, in metres. Once it has `mostNodes`, it is full, and every goal is too far.
  void begin(const Spot& start, float spacing, std::size_t mostNodes);
  bool isFull() const { return nodes_.size() >= mostNodes_; }
  float spacing() const { return spacing_; }

  /// As `ShortestSearch::reach` does, this serves any number of goals.
  Outcome reach(const Spot& goal, float limit);

  /// The waypoints of the way that `reach` just found. It zigzags from node to node.
  void trace(Trail& trail);

 private:
  using NodeIndex = std::uint32_t;
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  struct Key {
    CellIndex cell;
    std::int32_t x, z;

    friend bool operator==(const Key&, const Key&) = default;
  };

  struct Node {
    Key key;
    Vec3 position;
    float rate = kInfinity;  ///< What a metre costs there. It is infinite if the square is off the cell.
    float cost = kInfinity;
    NodeIndex parent = kNone;
    GateIndex gate = kNone;  ///< The way from its parent, if that is in another cell.
    bool closed = false;
  };

  struct Open {
    float estimate;
    NodeIndex node;

    /// This order puts the least estimate on top of a heap.
    bool operator<(const Open& other) const {
      return estimate != other.estimate ? estimate > other.estimate : node < other.node;
    }
  };

  Key keyAt(CellIndex cell, Vec3 p) const;
  Vec3 centerOf(const Key& key) const;
  NodeIndex nodeAt(const Key& key);
  std::size_t slotOf(const Key& key) const;
  void expand(NodeIndex index);
  void offer(NodeIndex from, NodeIndex to, float cost, GateIndex gate);
  float estimate(const Node& node) const;

  CellMap& cells_;
  Hazards& hazards_;
  Effort& effort_;
  float spacing_ = 1;
  std::size_t mostNodes_ = 0;
  Spot start_, goal_;

  Vector<Node> nodes_;
  Vector<NodeIndex> slots_;  ///< A hash table of the nodes, with linear probing. Its size is a power of two.
  Vector<Open> open_;
};

}  // namespace coverbake::runtime
