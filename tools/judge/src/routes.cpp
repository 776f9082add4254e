#include "routes.hpp"

#include <algorithm>
#include <functional>
#include <queue>
#include <random>
#include <unordered_map>
#include <utility>

#include "probes.hpp"
#include "walkable.hpp"

namespace judge {
namespace {

constexpr float kRunningChest = 1.2F;
constexpr float kCostInSight = 5;

bool isSeen(const Rays& rays, vec3 feet, vec3 eye) { return !rays.blockedBetween(feet + kUp * kRunningChest, eye); }
float costPerMetre(const Rays& rays, vec3 feet, vec3 eye) { return isSeen(rays, feet, eye) ? kCostInSight : 1; }

/// Follows a path over the real ground. Gives nothing if the path is empty or goes through a wall.
std::optional<float> walk(const Rays& rays, const std::vector<vec3>& corners, vec3 eye) {
  constexpr float kStep = 0.2F;
  constexpr float kGroundError = 0.7F;
  if (corners.empty()) return std::nullopt;
  float cost = 0;
  vec3 last = corners[0];
  for (size_t i = 1; i < corners.size(); ++i) {
    const float length = flatLength(corners[i] - corners[i - 1]);
    const float steps = std::max(1.0F, std::ceil(length / kStep));
    for (int step = 1; step <= static_cast<int>(steps); ++step) {
      vec3 feet = glm::mix(corners[i - 1], corners[i], static_cast<float>(step) / steps);
      feet = rays.ground({feet.x, last.y, feet.z}, kGroundError).value_or(feet);
      if (rays.blockedBetween(last + kUp * kRunningChest, feet + kUp * kRunningChest)) return std::nullopt;
      cost += length / steps * costPerMetre(rays, feet, eye);
      last = feet;
    }
  }
  return cost;
}

/// The cheapest way between two spans, by A* in eight directions. It is empty if every way costs more than `limit`.
std::vector<vec3> cheapestWay(const SpanGraph& graph, int from, int to, float limit,
                              const std::function<float(vec3)>& costPerMetreAt) {
  struct Node {
    float cost = INFINITY;
    float costPerMetre = 0;
    int parent = SpanGraph::kNone;
    bool isClosed = false;
  };
  std::unordered_map<int, Node> nodes{{from, {.cost = 0}}};
  std::priority_queue<std::pair<float, int>> open;  // Estimates are negated, so that the least is on top.
  const auto relax = [&](int span, int next) {
    if (next == SpanGraph::kNone) return;
    Node& node = nodes[next];
    const vec3 position = graph.position(next);
    if (node.costPerMetre == 0) node.costPerMetre = costPerMetreAt(position);
    const float cost = nodes[span].cost + flatLength(position - graph.position(span)) * node.costPerMetre;
    if (cost >= node.cost) return;
    node.cost = cost;
    node.parent = span;
    open.emplace(-cost - flatLength(graph.position(to) - position), next);
  };

  open.emplace(0.0F, from);
  while (!open.empty() && -open.top().first <= limit) {
    const int span = open.top().second;
    open.pop();
    if (span == to) {
      std::vector<vec3> way;
      for (int at = to; at != SpanGraph::kNone; at = nodes[at].parent) way.push_back(graph.position(at));
      return {way.rbegin(), way.rend()};
    }
    if (std::exchange(nodes[span].isClosed, true)) continue;
    for (int direction = 0; direction < 4; ++direction) {
      const int beside = graph.neighbour(span, direction);
      relax(span, beside);
      if (beside != SpanGraph::kNone) relax(span, graph.neighbour(beside, (direction + 1) % 4));
    }
  }
  return {};
}

/// Whether a run is of the right length, ends out of a threat's sight, and has its middle in sight.
bool isRunUnderFire(const Rays& rays, vec3 start, vec3 goal, vec3 eye) {
  constexpr float kShortestRun = 6;
  constexpr float kLongestRun = 25;
  constexpr float kMostRise = 2;
  constexpr float kShortestRange = 8;
  constexpr float kLongestRange = 40;
  const float run = glm::distance(start, goal);
  const float range = glm::distance(start, eye);
  return run >= kShortestRun && run <= kLongestRun && std::abs(start.y - goal.y) <= kMostRise &&
         range >= kShortestRange && range <= kLongestRange && !isSeen(rays, goal, eye) &&
         isSeen(rays, glm::mix(start, goal, 0.5F), eye) && !seesBacksAbove(rays, start);
}

}  // namespace

std::vector<Route> stageRoutes(const Level& level, size_t count) {
  constexpr float kCellSize = 0.15F;
  constexpr float kCellHeight = 0.05F;
  constexpr float kClearance = 0.45F;
  constexpr float kLongestDetour = 1.5F;  // The shortest way is at most this many times the straight line.
  constexpr float kLeastSaving = 8;
  constexpr int kMostTries = 2'000'000;
  constexpr size_t kSearchesPerRoute = 30;

  const Rays rays(level);
  const SpanGraph graph(findWalkable(level, kCellSize, kCellHeight, kClearance));
  std::mt19937 random(4);
  const auto anySpan = [&] { return static_cast<int>(random() % graph.size()); };

  std::vector<Route> routes;
  size_t searchesLeft = kSearchesPerRoute * count;
  for (int tries = 0; tries < kMostTries && searchesLeft > 0 && routes.size() < count && graph.size() > 0; ++tries) {
    const int from = anySpan();
    const int to = anySpan();
    const int threat = anySpan();
    if (!graph.isWalkable(from) || !graph.isWalkable(to) || !graph.isWalkable(threat)) continue;
    const vec3 start = graph.position(from);
    const vec3 goal = graph.position(to);
    const vec3 eye = graph.position(threat) + kUp * human::kEye;
    if (!isRunUnderFire(rays, start, goal, eye)) continue;

    --searchesLeft;
    const float longest = kLongestDetour * glm::distance(start, goal);
    const auto shortest = walk(rays, cheapestWay(graph, from, to, longest, [](vec3) { return 1.0F; }), eye);
    if (!shortest) continue;
    const auto underFire = [&](vec3 feet) { return costPerMetre(rays, feet, eye); };
    const auto best = walk(rays, cheapestWay(graph, from, to, INFINITY, underFire), eye);
    if (best && *shortest >= *best + kLeastSaving) routes.push_back({start, goal, eye, *best, *shortest});
  }
  return routes;
}

std::optional<float> costOfPath(const Rays& rays, const Route& route, const std::vector<vec3>& corners) {
  constexpr float kMostMiss = 1;
  if (corners.empty() || glm::distance(corners.front(), route.from) >= kMostMiss ||
      glm::distance(corners.back(), route.to) >= kMostMiss) {
    return std::nullopt;
  }
  return walk(rays, corners, route.eye);
}

}  // namespace judge
