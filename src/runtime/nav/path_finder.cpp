#include "nav/path_finder.hpp"

#include "state/scratch.hpp"

namespace coverbake {
namespace runtime {
namespace {

// When the goal is known to be out of reach, the search is only for a place near it. It then looks no further than
// twice the straight distance and these metres, and stops at this many visits.
constexpr float kDetourTowardUnreachable = 40;
constexpr std::size_t kVisitsTowardUnreachable = 4'000;

}  // namespace

bool isValid(const World& world, const PathQuery& query) {
  return inRange(query.from) && inRange(query.to) && query.body < world.bodies().size() && isValid(query.obstacles) &&
         isValid(query.threats, query.threatDetails) && query.sightCost >= 0 && query.sightCost <= kMaxCoordinate;
}

Path PathFinder::find(const World& world, const PathQuery& query) {
  world_.reset();
  route_.clear();
  if (!isValid(world, query)) return path_ = {PathStatus::invalid};
  graph_.follow(world);
  effort_ = Effort(query.limit, kDefaultPathSteps);
  if (const auto status = begin(query)) return path_ = {*status};
  world_ = world;
  return run();
}

Path PathFinder::resume(const WorkLimit& limit) {
  path_.steps = 0;
  if (!world_) return path_;
  graph_.follow(*world_);
  effort_ = Effort(limit, kDefaultPathSteps);
  return run();
}

std::optional<PathStatus> PathFinder::begin(const PathQuery& query) {
  const WorldData& world = graph_.world();
  if (isUnloaded(world, query.body, tileAt(query.from))) return PathStatus::notLoaded;
  body_ = query.body;
  gatherObstacles(query.obstacles, world.bodies[body_], query.from, kEverywhere, obstacles_);
  gatherThreats(query.threats, query.threatDetails, threats_);
  if (!router_.begin(body_, query.from,
                     {query.dig, query.obstacles, obstacles_, threats_, query.sightCost, query.damage,
                      distance(query.from, query.to)}))
    return PathStatus::startOffNavmesh;

  shortestKnown_ = false;
  hopeless_.reset();
  goal_ = {ShortestSearch::kNowhere, query.to};
  CellMap& cells = router_.cells();
  if (isUnloaded(world, body_, tileAt(query.to)))
    hopeless_ = PathStatus::notLoaded;
  else if (const auto place = graph_.locate(body_, query.to, cells.filter()); !place)
    hopeless_ = PathStatus::goalOffNavmesh;
  else if (!query.dig && graph_.apart(cells.polygon(router_.start().cell), place->polygon))
    hopeless_ = PathStatus::unreachable;
  else if (const auto spot = cells.spotAt(*place))
    goal_ = *spot;
  else
    hopeless_ = PathStatus::blocked;
  return std::nullopt;
}

PathStatus PathFinder::whyNotReached() {
  if (hopeless_) return *hopeless_;
  if (router_.cells().cutOff()) return PathStatus::notLoaded;
  return router_.cells().obstructed() ? PathStatus::blocked : PathStatus::unreachable;
}

// Gives the router the shortest way to the goal, or to as near as there is one. If the effort runs out first, this
// gives false, and the way leads toward the goal.
bool PathFinder::findShortest() {
  ShortestSearch& search = router_.shortest();
  const float furthest = 2 * distance(router_.start().position, goal_.position) + kDetourTowardUnreachable;
  const Outcome outcome =
      hopeless_ ? search.approach(goal_.position, furthest, kVisitsTowardUnreachable) : search.reach(goal_);

  if (outcome == Outcome::reached) {
    path_.status = PathStatus::reached;
  } else if (outcome == Outcome::outOfWork) {
    path_.status = hopeless_.value_or(PathStatus::searchLimit);
    search.settleFor(search.closestApproach());
  } else {
    path_.status = whyNotReached();
    search.settleFor(search.nearestTo(goal_.position));
  }
  router_.takeShortest();
  return outcome != Outcome::outOfWork;
}

Path PathFinder::run() {
  shortestKnown_ = shortestKnown_ || findShortest();
  const bool finished = shortestKnown_ && (!router_.hasHazards() || router_.avoidHazards());
  route_.follow(router_.trail(), router_.cells(), graph_.world().bodies[body_]);
  if (finished) world_.reset();
  return path_ = {path_.status,       lengthAlong(route_.corners()), route_.corners(),
                  route_.crossings(), router_.toll().exposed,        !finished,
                  effort_.spent()};
}

}  // namespace runtime

Path findPath(const World& world, const PathQuery& query, Workspace& workspace) {
  return workspace.scratch().pathFinder.find(world, query);
}

Path resumePath(Workspace& workspace, const WorkLimit& limit) { return workspace.scratch().pathFinder.resume(limit); }

std::string_view toString(PathStatus status) {
  constexpr std::array<std::string_view, 8> kWords{"reached",          "unreachable",  "blocked",
                                                   "not-loaded",       "search-limit", "start-off-navmesh",
                                                   "goal-off-navmesh", "invalid"};
  return kWords[static_cast<std::size_t>(status)];
}

}  // namespace coverbake
