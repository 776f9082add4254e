#include "nav/search.hpp"

namespace coverbake::runtime {
namespace {

constexpr std::uint32_t kNoRecord = ~std::uint32_t{0};
constexpr float kWorthwhile = 0.01F;  // Metres that a second corridor must save to be followed.

// Among thousands of trees, thousands of ways are nearly the shortest. A search that has grown this large settles
// for one within 2%.
constexpr std::size_t kHurryAfterVisits = 50'000;
constexpr float kHurry = 0.02F;

}  // namespace

float Search::weightOf(Area area) const { return area == Area::diggable ? std::max(1.0F, graph_.world().digCost) : 1; }

void Search::begin(const Place& start, bool dig, std::size_t maxVisits) {
  dig_ = dig;
  maxVisits_ = maxVisits;
  cutOff_ = hurried_ = false;
  for (const TileIndex tile : touched_) firstRecords_[tile] = kNoRecord;
  touched_.clear();
  firstRecords_.resize(graph_.world().tiles.size(), kNoRecord);
  records_.clear();
  corners_.reset(start.position);
  visits_.assign(1, {.polygon = start.polygon, .funnel = {.weight = weightOf(graph_.polygon(start.polygon).area)}});
  open_.assign(1, {0, 0});
}

std::optional<float> Search::reach(const Place& goal, float limit) {
  goal_ = goal;
  arrival_.cost = kInfinity;
  for (VisitIndex index = 0; index < visits_.size(); ++index) tryArrival(index);
  reorder();
  while (!open_.empty() && !gaveUp()) {
    const Open next = open_.front();
    if (next.estimate > limit || next.estimate + kWorthwhile >= arrival_.cost) break;
    std::pop_heap(open_.begin(), open_.end());
    open_.pop_back();
    if (!beaten(visits_[next.visit])) expand(next.visit);
    if (!hurried_ && visits_.size() > kHurryAfterVisits) {
      hurried_ = true;
      reorder();
    }
  }
  return std::isfinite(arrival_.cost) && arrival_.cost <= limit ? std::optional(arrival_.cost) : std::nullopt;
}

void Search::reorder() {
  for (Open& open : open_) open.estimate = estimate(visits_[open.visit]);
  std::make_heap(open_.begin(), open_.end());
}

void Search::tryArrival(VisitIndex index) {
  if (visits_[index].polygon != goal_.polygon) return;
  const Corner end = corners_.reach(visits_[index].funnel, goal_.position);
  if (end.cost >= arrival_.cost) return;
  arrival_ = end;
  arrivedBy_ = index;
}

float Search::estimate(const Visit& visit) const {
  const Funnel& funnel = visit.funnel;
  const Corner& apex = corners_[funnel.apex];
  const Vec3 left = corners_[funnel.left].position;
  const Vec3 right = corners_[funnel.right].position;
  Vec3 goal = goal_.position;
  const float hurry = hurried_ ? kHurry * distance(left, goal) : 0;
  if (funnel.weight > 1)
    return apex.cost + (funnel.weight - 1) * distanceToSegment(left, right, apex.position) +
           distance(apex.position, goal) + hurry;

  // A way to a goal behind the portal has to come back, and is as long as one to its mirror image.
  const Vec3 ahead = leftOf(right - left);
  if (const float depth = dot(goal - left, ahead); depth < 0) goal = goal - ahead * (2 * depth / dot(ahead, ahead));
  return corners_.reach(funnel, goal).cost + hurry;
}

std::uint32_t Search::firstRecord(TileIndex tile, const Exits& exits) {
  if (firstRecords_[tile] == kNoRecord) {
    touched_.push_back(tile);
    firstRecords_[tile] = static_cast<std::uint32_t>(records_.size());
    records_.resize(records_.size() + exits.portals.size() + exits.jumps.size(), {kInfinity, kInfinity, kInfinity});
  }
  return firstRecords_[tile];
}

bool Search::improves(const Visit& visit) {
  bool better = false;
  Costs& record = records_[visit.record];
  for (std::size_t i = 0; i < record.size(); ++i) {
    if (!(visit.costs[i] + kWorthwhile < record[i])) continue;
    record[i] = visit.costs[i];
    better = true;
  }
  return better;
}

bool Search::beaten(const Visit& visit) const {
  if (visit.entry == Entry::start) return false;
  const Costs& record = records_[visit.record];
  return record[0] < visit.costs[0] && record[1] < visit.costs[1] && record[2] < visit.costs[2];
}

void Search::push(const Visit& visit) {
  const auto index = static_cast<VisitIndex>(visits_.size());
  visits_.push_back(visit);
  tryArrival(index);
  open_.push_back({estimate(visit), index});
  std::push_heap(open_.begin(), open_.end());
}

void Search::expand(VisitIndex index) {
  const Visit visit = visits_[index];
  const PolygonId here = visit.polygon;
  const PolygonId behind = visit.entry == Entry::link ? here : visits_[visit.parent].polygon;
  const Exits& exits = graph_.exits(here.tile);
  const std::uint32_t records = firstRecord(here.tile, exits);
  cutOff_ = cutOff_ || std::binary_search(exits.cutOff.begin(), exits.cutOff.end(), here.index);

  for (std::uint32_t exit = exits.firstPortal[here.index]; exit < exits.firstPortal[here.index + 1]; ++exit) {
    const Portal& portal = exits.portals[exit];
    const PolygonId next{exits.tiles[portal.border], portal.polygon};
    if (next != behind && (dig_ || portal.area != Area::diggable))
      enter({next, Entry::portal, index, exit, records + exit, visit.funnel}, portal);
  }
  auto exit = static_cast<std::uint32_t>(exits.portals.size());
  for (const Jump& each : exits.jumps) {
    if (each.from.polygon == here)
      jump({each.to.polygon, Entry::link, index, exit, records + exit, visit.funnel}, each);
    ++exit;
  }
}

// `next` still has the funnel of the polygon that it leaves.
void Search::enter(Visit next, const Portal& portal) {
  const Funnel before = next.funnel;
  const auto reachAt = [&](float share) { return corners_.reach(before, mix(portal.left, portal.right, share)); };
  const Corner left = corners_.reach(before, portal.left);
  const Corner right = corners_.reach(before, portal.right);
  next.costs = {left.cost, reachAt(0.5F).cost, right.cost};
  if (!improves(next)) return;

  const float weight = weightOf(portal.area);
  if (weight == before.weight) {
    next.funnel = corners_.advance(before, left, right);
    push(next);
    return;
  }

  // A way bends where its cost changes, which a funnel cannot express. So it starts afresh from the crossing that
  // looks best; and, going in, from a few more, since the ground may be thinner there.
  next.entry = Entry::newWeight;
  const auto restartAt = [&](float share) {
    const CornerIndex root = corners_.add(reachAt(share));
    next.funnel = {root, root, root, weight};
    push(next);
  };
  restartAt(minimise([&](float share) {
    const Corner crossing = reachAt(share);
    return crossing.cost + distance(crossing.position, goal_.position);
  }));
  if (weight > before.weight)
    for (const float share : {0.1F, 0.5F, 0.9F}) restartAt(share);
}

void Search::jump(Visit next, const Jump& jump) {
  const Corner takeOff = corners_.reach(next.funnel, jump.from.position);
  next.costs.fill(takeOff.cost);
  if (!improves(next)) return;
  const CornerIndex landing = corners_.add({jump.to.position, takeOff.cost + jump.cost, corners_.add(takeOff)});
  next.funnel = {landing, landing, landing, 1};
  push(next);
}

void Search::turns(std::vector<Vec3>& turns) const {
  turns.assign(1, arrival_.position);
  for (CornerIndex at = arrival_.parent; at != 0; at = corners_[at].parent) turns.push_back(corners_[at].position);
  turns.push_back(corners_[0].position);
}

void Search::corridor(std::vector<Leg>& legs, std::vector<Stride>& strides) {
  chain_.clear();
  for (VisitIndex at = arrivedBy_; at != 0; at = visits_[at].parent) chain_.push_back(at);
  legs.assign(1, {corners_[0].position, {}, 0, 1});
  strides.assign(1, {visits_[0].polygon});
  std::reverse(chain_.begin(), chain_.end());
  for (const VisitIndex index : chain_) {
    const Visit& visit = visits_[index];
    const Corner& root = corners_[visit.funnel.apex];
    if (visit.entry == Entry::portal) {
      const Portal& portal = graph_.exits(strides.back().polygon.tile).portals[visit.exit];
      strides.back() = {strides.back().polygon, portal.side, portal.left, portal.right};
      ++legs.back().strides;
    } else {
      const Vec3 end = visit.entry == Entry::link ? corners_[root.parent].position : root.position;
      legs.back().to = end;
      if (visit.entry == Entry::link) legs.push_back({end, root.position});
      legs.push_back({root.position, {}, strides.size(), 1});
    }
    strides.push_back({visit.polygon});
  }
  legs.back().to = goal_.position;
}

PolygonId Search::nearestTo(Vec3 p) const {
  PolygonId nearest;
  float least = kInfinity;
  for (const Visit& visit : visits_) {
    const Tile& tile = *graph_.world().tiles[visit.polygon.tile];
    const NavPolygon& polygon = graph_.polygon(visit.polygon);
    Vec3 last = worldVertex(tile, polygon.corners[polygon.cornerCount() - 1]);
    for (int i = 0; i < polygon.cornerCount(); ++i) {
      const Vec3 next = worldVertex(tile, polygon.corners[i]);
      if (const float gap = distanceToSegment(std::exchange(last, next), next, p); gap < least) {
        least = gap;
        nearest = visit.polygon;
      }
    }
  }
  return nearest;
}

}  // namespace coverbake::runtime
