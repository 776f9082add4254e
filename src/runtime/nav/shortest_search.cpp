#include "nav/shortest_search.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kWorthwhile = 0.01F;  // Metres that a second corridor must save to be followed.

// Among thousands of trees, thousands of ways are nearly the shortest. A search that has grown this large settles
// for one within 2%.
constexpr std::size_t kHurryAfterVisits = 50'000;
constexpr float kHurry = 0.02F;

// Each new goal costs a pass over the open visits. After this many, the search spreads evenly, which suits every goal.
constexpr std::size_t kMaxAims = 8;
constexpr std::size_t kEstimatesPerStep = 8;

/// Where, from 0 to 1, the shortest way from `from` to `to` touches the edge from `start` to `start + along`, as seen
/// from above.
float crossingFraction(Vec3 start, Vec3 along, Vec3 from, Vec3 to) {
  const float before = std::abs(leftness(start, start + along, from));
  const float after = std::abs(leftness(start, start + along, to));
  const Vec3 touched = before > 0 ? mix(from, to, before / (before + after)) : from;
  return nearestFraction(flat(start), flat(start + along), flat(touched));
}

}  // namespace

void ShortestSearch::begin(const Spot& start) {
  goal_ = {kNowhere, start.position};
  aim_ = start.position;
  aims_ = 0;
  directed_ = true;
  hurried_ = false;
  closestCell_ = start.cell;
  closestGap_ = kInfinity;
  corners_.reset(start.position);
  visits_.clear();
  open_.clear();
  records_.clear();
  lastVisits_.clear();
  push({.cell = start.cell, .funnel = {.weight = cells_.weight(start.cell)}, .restarts = true});
}

bool ShortestSearch::settleFor(const Spot& goal) {
  goal_ = goal;
  arrival_.cost = kInfinity;
  if (!hasVisited(goal.cell)) return false;
  for (VisitIndex index = lastVisits_[goal.cell]; index != kNoVisit; index = visits_[index].sibling) tryArrival(index);
  return true;
}

void ShortestSearch::aimAt(const Spot& goal) {
  settleFor(goal);
  if (!directed_ || goal.position == aim_) return;
  aim_ = goal.position;
  directed_ = ++aims_ <= kMaxAims;
  reorder();
}

Outcome ShortestSearch::reach(const Spot& goal, float limit) {
  aimAt(goal);
  return run(limit);
}

Outcome ShortestSearch::approach(Vec3 place, float limit, std::size_t maxVisits) {
  aimAt({kNowhere, place});
  return run(limit, maxVisits);
}

Outcome ShortestSearch::spread(float limit) {
  settleFor({kNowhere, aim_});
  if (std::exchange(directed_, false)) reorder();
  return run(limit);
}

Outcome ShortestSearch::run(float limit, std::size_t maxVisits) {
  while (!open_.empty() && visits_.size() < maxVisits) {
    const Open next = open_.front();
    if (next.estimate > limit || next.estimate + kWorthwhile >= arrival_.cost) break;
    if (effort_.exhausted()) return Outcome::outOfWork;
    std::pop_heap(open_.begin(), open_.end());
    open_.pop_back();
    if (!beaten(visits_[next.visit])) expand(next.visit);
    if (!hurried_ && visits_.size() > kHurryAfterVisits) {
      hurried_ = true;
      reorder();
    }
  }
  if (std::isinf(arrival_.cost) && open_.empty()) return Outcome::noWay;
  return std::isfinite(arrival_.cost) && arrival_.cost <= limit ? Outcome::reached : Outcome::tooFar;
}

void ShortestSearch::reorder() {
  effort_.spend(open_.size() / kEstimatesPerStep);
  for (Open& open : open_) open.estimate = estimate(visits_[open.visit]);
  std::make_heap(open_.begin(), open_.end());
}

void ShortestSearch::tryArrival(VisitIndex index) {
  const Corner end = corners_.reach(visits_[index].funnel, goal_.position);
  if (end.cost > arrival_.cost || (end.cost == arrival_.cost && index > arrivedBy_)) return;
  arrival_ = end;
  arrivedBy_ = index;
}

// No place on the visit's gate costs less than this.
float ShortestSearch::leastCost(const Visit& visit) const {
  const Funnel& funnel = visit.funnel;
  const Corner& apex = corners_[funnel.apex];
  if (visit.restarts) return apex.cost;
  const Vec3 left = corners_[funnel.left].position;
  const Vec3 right = corners_[funnel.right].position;
  const float betweenKnown = visit.costs[1] + std::min(visit.costs[0], visit.costs[2]);
  return std::max(apex.cost + funnel.weight * distanceToSegment(left, right, apex.position),
                  (betweenKnown - funnel.weight * distance(left, right) / 2) / 2);
}

float ShortestSearch::estimate(const Visit& visit) const {
  if (!directed_) return leastCost(visit);
  const Funnel& funnel = visit.funnel;
  const Corner& apex = corners_[funnel.apex];
  const Vec3 left = corners_[funnel.left].position;
  const Vec3 right = corners_[funnel.right].position;
  Vec3 goal = aim_;
  const float hurry = hurried_ ? kHurry * distance(left, goal) : 0;
  if (funnel.weight > 1)
    return apex.cost + (funnel.weight - 1) * distanceToSegment(left, right, apex.position) +
           distance(apex.position, goal) + hurry;

  // A way to a goal behind the gate has to come back, and is as long as one to its mirror image.
  const Vec3 ahead = leftOf(right - left);
  if (const float depth = dot(goal - left, ahead); depth < 0) goal = goal - ahead * (2 * depth / dot(ahead, ahead));
  return corners_.reach(funnel, goal).cost + hurry;
}

bool ShortestSearch::improves(const Visit& visit) {
  bool better = false;
  Costs& record = records_[visit.gate];
  for (std::size_t i = 0; i < record.size(); ++i) {
    if (!(visit.costs[i] + kWorthwhile < record[i])) continue;
    record[i] = visit.costs[i];
    better = true;
  }
  return better;
}

bool ShortestSearch::beaten(const Visit& visit) const {
  if (visit.parent == kNoVisit) return false;
  const Costs& record = records_[visit.gate];
  return record[0] < visit.costs[0] && record[1] < visit.costs[1] && record[2] < visit.costs[2];
}

void ShortestSearch::push(Visit visit) {
  const auto index = static_cast<VisitIndex>(visits_.size());
  if (visit.cell >= lastVisits_.size()) lastVisits_.resize(cells_.cellCount(), kNoVisit);
  visit.sibling = std::exchange(lastVisits_[visit.cell], index);
  visits_.push_back(visit);
  if (visit.cell == goal_.cell) tryArrival(index);
  open_.push_back({estimate(visit), index});
  std::push_heap(open_.begin(), open_.end());
}

void ShortestSearch::expand(VisitIndex index) {
  const Visit visit = visits_[index];
  const bool walkedIn = visit.parent != kNoVisit && cells_.gate(visit.gate).passage == Passage::opening;
  const CellIndex behind = walkedIn ? visits_[visit.parent].cell : kNowhere;
  const IndexRange gates = cells_.gatesOf(visit.cell);
  records_.resize(cells_.gateCount(), {kInfinity, kInfinity, kInfinity});
  effort_.spend(1 + (gates.end - gates.first) / 2);

  if (const float gap = distance(corners_[visit.funnel.left].position, aim_); gap < closestGap_) {
    closestGap_ = gap;
    closestCell_ = visit.cell;
  }
  for (GateIndex at = gates.first; at < gates.end; ++at) {
    const Gate& gate = cells_.gate(at);
    if (gate.passage != Passage::opening)
      jump({gate.to, at, index, visit.funnel}, gate);
    else if (gate.to != behind)
      enter({gate.to, at, index, visit.funnel}, gate);
  }
}

// `next` still has the funnel of the cell that it leaves.
void ShortestSearch::enter(Visit next, const Gate& gate) {
  const Funnel before = next.funnel;
  const auto reachAt = [&](float t) { return corners_.reach(before, mix(gate.left, gate.right, t)); };
  const Corner left = corners_.reach(before, gate.left);
  const Corner right = corners_.reach(before, gate.right);
  next.costs = {left.cost, reachAt(0.5F).cost, right.cost};
  if (!improves(next)) return;

  const float weight = cells_.weight(gate.to);
  if (weight == before.weight) {
    next.funnel = corners_.advance(before, left, right);
    push(next);
    return;
  }

  // A way bends where its cost changes, which a funnel cannot express. So it starts afresh from the crossing that
  // looks best; and, going in, from a few more, since the ground may be thinner there.
  constexpr std::array kOtherCrossings{0.1F, 0.5F, 0.9F};
  next.restarts = true;
  const auto restartAt = [&](float t) {
    const CornerIndex root = corners_.add(reachAt(t));
    next.funnel = {root, root, root, weight};
    push(next);
  };
  restartAt(minimise([&](float t) {
    const Corner crossing = reachAt(t);
    return crossing.cost + distance(crossing.position, aim_);
  }));
  if (weight > before.weight)
    for (const float t : kOtherCrossings) restartAt(t);
}

void ShortestSearch::jump(Visit next, const Gate& gate) {
  const auto takeOffAt = [&](float t) { return corners_.reach(next.funnel, cells_.leapAt(gate, t).takeOff); };
  const Corner middle = takeOffAt(0.5F);
  next.costs = {takeOffAt(0).cost, middle.cost, takeOffAt(1).cost};
  if (!improves(next)) return;

  // The jump carries the body along without turning it, so the best place is as if the goal were that much nearer.
  const Jump& jump = cells_.jumpOf(gate);
  const float t =
      crossingFraction(gate.left, jump.fromAlong, corners_[middle.parent].position, aim_ - (gate.right - gate.left));
  const Corner takeOff = takeOffAt(t);
  const CornerIndex landing =
      corners_.add({cells_.leapAt(gate, t).landing, takeOff.cost + jump.cost, corners_.add(takeOff)});
  next.funnel = {landing, landing, landing, cells_.weight(gate.to)};
  next.restarts = true;
  push(next);
}

Spot ShortestSearch::nearestTo(Vec3 p) const {
  Spot nearest{visits_[0].cell, corners_[0].position};
  for (CellIndex cell = 0; cell < lastVisits_.size(); ++cell) {
    if (!hasVisited(cell)) continue;
    const Vec3 onCell = nearestWithin(cells_.outline(cell), p);
    if (flatDistance(onCell, p) >= distance(nearest.position, p)) continue;
    const Spot spot = cells_.onGround(cell, onCell);
    if (distance(spot.position, p) < distance(nearest.position, p)) nearest = spot;
  }
  return nearest;
}

// A leg is a stretch of the way that one funnel spans.
void ShortestSearch::trace(Trail& trail) {
  trail.clear();
  chain_.clear();
  for (VisitIndex at = arrivedBy_; at != kNoVisit; at = visits_[at].parent) chain_.push_back(at);
  std::reverse(chain_.begin(), chain_.end());

  const auto rootOf = [&](std::size_t step) { return corners_[visits_[chain_[step]].funnel.apex].position; };
  std::size_t first = 0;
  for (std::size_t step = 1; step < chain_.size(); ++step) {
    if (!visits_[chain_[step]].restarts) continue;
    const Gate& gate = cells_.gate(visits_[chain_[step]].gate);
    const bool jumps = gate.passage != Passage::opening;
    const Corner& root = corners_[visits_[chain_[step]].funnel.apex];
    const Vec3 end = jumps ? corners_[root.parent].position : root.position;
    traceLeg(rootOf(first), std::span(chain_).subspan(first, step - first), end, trail);
    if (jumps)
      trail.push_back({end, visits_[chain_[step - 1]].cell, true, gate.passage, cells_.jumpOf(gate).cost,
                       cells_.jumpOf(gate).link});
    first = step;
  }
  traceLeg(rootOf(first), std::span(chain_).subspan(first), goal_.position, trail);
  trail.push_back({goal_.position, goal_.cell, true});
}

// Pulls the leg taut, and appends its waypoints but for the last.
void ShortestSearch::traceLeg(Vec3 from, std::span<const VisitIndex> corridor, Vec3 to, Trail& trail) {
  const auto gateInto = [&](std::size_t step) -> const Gate& { return cells_.gate(visits_[corridor[step]].gate); };
  taut_.reset(from);
  gatesBefore_.assign(1, 0);
  Funnel funnel;
  for (std::size_t step = 1; step < corridor.size(); ++step) {
    funnel = taut_.advance(funnel, taut_.reach(funnel, gateInto(step).left), taut_.reach(funnel, gateInto(step).right));
    gatesBefore_.resize(taut_.size(), step);
  }
  turns_.assign(1, taut_.add(taut_.reach(funnel, to)));
  gatesBefore_.push_back(corridor.size() - 1);
  while (turns_.back() != 0) turns_.push_back(taut_[turns_.back()].parent);

  for (std::size_t i = turns_.size() - 1; i > 0; --i) {
    const Vec3 start = taut_[turns_[i]].position;
    const Vec3 end = taut_[turns_[i - 1]].position;
    trail.push_back({start, visits_[corridor[gatesBefore_[turns_[i]]]].cell, true});
    float t = 0;
    for (std::size_t step = gatesBefore_[turns_[i]] + 1; step <= gatesBefore_[turns_[i - 1]]; ++step) {
      constexpr float kParallel = 1e-4F;  // Square metres. A way that runs along a gate crosses it at once.
      const float before = leftness(gateInto(step).left, gateInto(step).right, start);
      const float after = leftness(gateInto(step).left, gateInto(step).right, end);
      if (std::abs(before - after) > kParallel) t = std::clamp(before / (before - after), t, 1.0F);
      trail.push_back({mix(start, end, t), visits_[corridor[step]].cell});
    }
  }
}

}  // namespace coverbake::runtime
