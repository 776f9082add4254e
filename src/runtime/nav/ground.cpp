#include "coverbake/ground.hpp"

#include "core/nav_rules.hpp"
#include "state/scratch.hpp"

namespace coverbake {
namespace {

using namespace runtime;

/// Places that `randomReachable` tries before it settles for the start.
constexpr int kMostRandomPlaces = 256;

/// This is SplitMix64, which gives the same numbers on every system.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// From 0 up to, but not including, 1.
  float next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27U) * 0x94d049bb133111eb;
    return static_cast<float>((bits ^ bits >> 31U) >> 40U) * 0x1p-24F;
  }

 private:
  std::uint64_t state_;
};

/// Starts the workspace's router at `query.from`. Gives a status if it cannot.
std::optional<PathStatus> beginWalk(const World& world, const PathQuery& query, Scratch& scratch) {
  if (!isValid(world, query)) return PathStatus::invalid;
  if (isUnloaded(world.data(), query.body, tileAt(query.from))) return PathStatus::notLoaded;
  scratch.graph.follow(world);
  scratch.effort = Effort(query.limit, kDefaultPathSteps);
  Vector<Obstacle>& obstacles = scratch.cover.obstacles;
  gatherObstacles(query.obstacles, world.bodies()[query.body], query.from, kEverywhere, obstacles);
  if (!scratch.router.begin(query.body, query.from, {query.dig, query.obstacles, obstacles}))
    return PathStatus::startOffNavmesh;
  return std::nullopt;
}

/// The part of a cell's bounds that is within `metres` of the start along X and Z.
Bounds boundsWithin(std::span<const Vec3> outline, Vec3 start, float metres) {
  Bounds bounds;
  for (const Vec3 corner : outline)
    bounds.add({std::clamp(corner.x, start.x - metres, start.x + metres), 0,
                std::clamp(corner.z, start.z - metres, start.z + metres)});
  return bounds;
}

}  // namespace

std::optional<Vec3> nearestGround(const World& world, Vec3 place, float radius, Workspace& workspace,
                                  std::uint8_t body) {
  constexpr float kFirstReach = 2, kWidening = 4;  // The search looks this many metres round, and then ever further.
  if (!inRange(place) || !(radius >= 0) || body >= world.bodies().size()) return std::nullopt;
  Graph& graph = workspace.scratch().graph;
  graph.follow(world);
  radius = std::min(radius, 8 * kMaxCoordinate);
  std::optional<Vec3> nearest;
  for (float reach = std::min(kFirstReach, radius);; reach = std::min(reach * kWidening, radius)) {
    graph.forEachPolygon(body, Bounds{place, place}.grown(reach), [&](PolygonId polygon) {
      if (!GroundFilter{}.allows(graph.polygon(polygon))) return;
      const Vec3 ground = graph.nearestOn(polygon, place).position;
      const float gap = distance(ground, place);
      if (gap <= reach && (!nearest || gap < distance(*nearest, place))) nearest = ground;
    });
    if (nearest || reach == radius) return nearest;
  }
}

Walk walkStraight(const World& world, const PathQuery& query, Workspace& workspace) {
  Scratch& scratch = workspace.scratch();
  if (const auto status = beginWalk(world, query, scratch)) return {*status, query.from};
  CellMap& cells = scratch.router.cells();
  scratch.trail.clear();
  const auto [end, outcome] = walkToward(cells, scratch.router.start(), query.to, scratch.trail, scratch.effort);

  PathStatus status = PathStatus::searchLimit;
  if (outcome == Outcome::reached) {
    const bool level = snapCost(world.bodies()[query.body], end.position - query.to).has_value();
    status = level ? PathStatus::reached : PathStatus::unreachable;
  } else if (outcome == Outcome::noWay) {
    constexpr float kOverBorder = 0.05F;  // Metres.
    const Vec3 beyond = end.position + normalized(flat(query.to - end.position)) * kOverBorder;
    status = isUnloaded(world.data(), query.body, tileAt(beyond)) ? PathStatus::notLoaded : PathStatus::blocked;
  }
  return {status, end.position, scratch.effort.spent()};
}

// Each try picks a place in the bounds of a cell that the search came to, with a chance in proportion to their area,
// and keeps it if it is in the cell and near enough.
Walk randomReachable(const World& world, const PathQuery& query, float metres, std::uint64_t seed,
                     Workspace& workspace) {
  Scratch& scratch = workspace.scratch();
  if (!(metres >= 0)) return {PathStatus::invalid, query.from};
  if (const auto status = beginWalk(world, query, scratch)) return {*status, query.from};
  CellMap& cells = scratch.router.cells();
  ShortestSearch& search = scratch.router.shortest();
  const Vec3 start = scratch.router.start().position;
  const PathStatus status = search.spread(metres) == Outcome::outOfWork ? PathStatus::searchLimit : PathStatus::reached;

  Vector<float>& areas = scratch.areas;
  areas.clear();
  float total = 0;
  for (CellIndex cell = 0; cell < cells.cellCount(); ++cell) {
    const Bounds bounds = boundsWithin(cells.outline(cell), start, metres);
    if (search.hasVisited(cell)) total += (bounds.max.x - bounds.min.x) * (bounds.max.z - bounds.min.z);
    areas.push_back(total);
  }
  Random random(seed);
  for (int tries = 0; tries < kMostRandomPlaces; ++tries) {
    const auto picked = std::ranges::upper_bound(areas, random.next() * total);
    if (picked == areas.end()) continue;
    const auto cell = static_cast<CellIndex>(picked - areas.begin());
    const Bounds bounds = boundsWithin(cells.outline(cell), start, metres);
    const Vec3 place{std::lerp(bounds.min.x, bounds.max.x, random.next()), 0,
                     std::lerp(bounds.min.z, bounds.max.z, random.next())};
    const Spot spot = cells.nearestIn(cell, place);
    if (flat(spot.position) == place && search.settleFor(spot) && search.cost() <= metres)
      return {status, spot.position, scratch.effort.spent()};
  }
  return {status, start, scratch.effort.spent()};
}

}  // namespace coverbake
