#include "nav/lattice_search.hpp"

#include "core/assert.hpp"
#include "core/geometry.hpp"

namespace coverbake::runtime {
namespace {

constexpr std::size_t kFirstSlots = 1024;
constexpr std::size_t kNodesPerStep = 16;

/// A square counts as on a cell if its centre is within this many spacings of it: a little over half a diagonal.
constexpr float kSquareReach = 0.72F;

/// Steps between neighbours add up to 8% to a way's length, so the estimate may be this much over a straight line.
constexpr float kZigzag = 1.08F;

}  // namespace

LatticeSearch::Key LatticeSearch::keyAt(CellIndex cell, Vec3 p) const {
  return {cell, static_cast<std::int32_t>(std::lround((p.x - start_.position.x) / spacing_)),
          static_cast<std::int32_t>(std::lround((p.z - start_.position.z) / spacing_))};
}

Vec3 LatticeSearch::centerOf(const Key& key) const {
  return start_.position + Vec3{static_cast<float>(key.x), 0, static_cast<float>(key.z)} * spacing_;
}

std::size_t LatticeSearch::slotOf(const Key& key) const {
  const std::uint32_t hash = key.cell * 0x9e3779b1U + static_cast<std::uint32_t>(key.x) * 0x85ebca77U +
                             static_cast<std::uint32_t>(key.z) * 0xc2b2ae3dU;
  std::size_t slot = (hash ^ hash >> 15U) & (slots_.size() - 1);
  while (slots_[slot] != kNone && nodes_[slots_[slot]].key != key) slot = (slot + 1) & (slots_.size() - 1);
  return slot;
}

LatticeSearch::NodeIndex LatticeSearch::nodeAt(const Key& key) {
  const std::size_t slot = slotOf(key);
  if (slots_[slot] != kNone) return slots_[slot];

  Node node{key};
  const Vec3 nearest = nearestWithin(cells_.outline(key.cell), centerOf(key));
  if (flatDistance(nearest, centerOf(key)) <= kSquareReach * spacing_) {
    node.position = cells_.onGround(key.cell, nearest).position;
    node.rate = cells_.weight(key.cell) + hazards_.surchargeAt(node.position);
  }
  const auto index = static_cast<NodeIndex>(nodes_.size());
  slots_[slot] = index;
  nodes_.push_back(node);
  if (2 * nodes_.size() > slots_.size()) {
    slots_.assign(2 * slots_.size(), kNone);
    for (NodeIndex each = 0; each < nodes_.size(); ++each) slots_[slotOf(nodes_[each].key)] = each;
  }
  return index;
}

void LatticeSearch::begin(const Spot& start, float spacing, std::size_t mostNodes) {
  mostNodes_ = mostNodes;
  start_ = goal_ = start;
  spacing_ = spacing;
  nodes_.clear();
  slots_.assign(kFirstSlots, kNone);
  nodes_[nodeAt(keyAt(start.cell, start.position))].cost = 0;
  open_.assign(1, {0, 0});
}

float LatticeSearch::estimate(const Node& node) const {
  return node.cost + kZigzag * flatDistance(node.position, goal_.position);
}

Outcome LatticeSearch::reach(const Spot& goal, float limit) {
  if (std::exchange(goal_, goal) != goal) {
    effort_.spend(open_.size() / kNodesPerStep);
    std::erase_if(open_, [&](const Open& open) { return nodes_[open.node].closed; });
    for (Open& open : open_) open.estimate = estimate(nodes_[open.node]);
    std::make_heap(open_.begin(), open_.end());
  }
  const NodeIndex last = nodeAt(keyAt(goal.cell, goal.position));
  while (!nodes_[last].closed) {
    if (open_.empty()) return Outcome::noWay;
    const Open next = open_.front();
    if (next.estimate > kZigzag * limit || isFull()) return Outcome::tooFar;
    if (effort_.exhausted()) return Outcome::outOfWork;
    std::pop_heap(open_.begin(), open_.end());
    open_.pop_back();
    if (!std::exchange(nodes_[next.node].closed, true)) expand(next.node);
  }
  return Outcome::reached;
}

void LatticeSearch::offer(NodeIndex from, NodeIndex to, float cost, GateIndex gate) {
  Node& node = nodes_[to];
  const float total = nodes_[from].cost + cost;
  if (node.closed || !(total < node.cost)) return;
  node.cost = total;
  node.parent = from;
  node.gate = gate;
  open_.push_back({estimate(node), to});
  std::push_heap(open_.begin(), open_.end());
}

void LatticeSearch::expand(NodeIndex index) {
  effort_.spend(2);
  const Node here = nodes_[index];
  for (const std::int32_t x : {-1, 0, 1})
    for (const std::int32_t z : {-1, 0, 1}) {
      if (x == 0 && z == 0) continue;
      const NodeIndex next = nodeAt({here.key.cell, here.key.x + x, here.key.z + z});
      const Node& there = nodes_[next];
      offer(index, next, flatDistance(here.position, there.position) * (here.rate + there.rate) / 2, kNone);
    }

  const Vec3 center = centerOf(here.key);
  const IndexRange gates = cells_.gatesOf(here.key.cell);
  for (GateIndex at = gates.first; at < gates.end; ++at) {
    const Gate gate = cells_.gate(at);
    const bool walks = gate.passage == Passage::opening;
    const Vec3 crossing = nearestFromAbove(gate.left, gate.right, center);
    const auto [exit, entry] = walks ? Leap{crossing, crossing} : cells_.leapNear(gate, center);
    if (flatDistance(exit, center) > kSquareReach * spacing_) continue;
    const NodeIndex next = nodeAt(walks ? Key{gate.to, here.key.x, here.key.z} : keyAt(gate.to, entry));
    const Node& there = nodes_[next];
    const float jump =
        walks ? 0 : cells_.jumpOf(gate).cost + distance(exit, entry) * ((here.rate + there.rate) / 2 - 1);
    offer(index, next,
          flatDistance(here.position, exit) * here.rate + jump + flatDistance(entry, there.position) * there.rate, at);
  }
}

void LatticeSearch::trace(Trail& trail) {
  trail.assign(1, {goal_.position, goal_.cell, true});
  for (NodeIndex at = nodeAt(keyAt(goal_.cell, goal_.position)); at != kNone; at = nodes_[at].parent) {
    const Node& node = nodes_[at];
    COVERBAKE_ASSERT(node.closed);
    trail.push_back({node.position, node.key.cell, true});
    if (node.gate == kNone) continue;
    const Gate& gate = cells_.gate(node.gate);
    if (gate.passage == Passage::opening) {
      const Vec3 crossing = nearestFromAbove(gate.left, gate.right, centerOf(node.key));
      trail.push_back({cells_.onGround(node.key.cell, crossing).position, node.key.cell, true});
    } else {
      const Key& before = nodes_[node.parent].key;
      const auto [takeOff, landing] = cells_.leapNear(gate, centerOf(before));
      const Jump& jump = cells_.jumpOf(gate);
      trail.push_back({landing, node.key.cell, true});
      trail.push_back({takeOff, before.cell, true, gate.passage, jump.cost, jump.link});
    }
  }
  std::reverse(trail.begin(), trail.end());
}

}  // namespace coverbake::runtime
