#include "coverbake/path.hpp"

#include "state/scratch.hpp"

namespace coverbake {
namespace {

using namespace runtime;

// When the goal is known to be out of reach, the search is only for a place near it.
constexpr std::size_t kVisitsTowardUnreachable = 10'000;

/// For a goal that is off the navmesh: no polygon has this index.
constexpr PolygonId kNowhere{0, NavPolygon::kNone};

PathStatus plan(const PathQuery& query, Scratch& scratch) {
  Graph& graph = scratch.graph;
  const WorldData& world = graph.world();
  const auto unloaded = [&](Vec3 p) { return isUnloaded(world, query.body, tileAt(p)); };
  const auto start = graph.window().locate(world, query.body, query.from, query.dig);
  if (unloaded(query.from)) return PathStatus::notLoaded;
  if (!start) return PathStatus::startOffNavmesh;

  const auto goal = unloaded(query.to) ? std::nullopt : graph.window().locate(world, query.body, query.to, query.dig);
  const bool hopeless = !goal || (!query.dig && graph.apart(start->polygon, goal->polygon));
  Search& search = scratch.router.search();
  search.begin(*start, query.dig, hopeless ? kVisitsTowardUnreachable : Search::kMaxVisits);
  Place end = goal.value_or(Place{kNowhere, query.to});
  PathStatus status = PathStatus::reached;
  if (!search.reach(end)) {
    if (!goal)
      status = unloaded(query.to) ? PathStatus::notLoaded : PathStatus::goalOffNavmesh;
    else if (!hopeless && search.cutOff())
      status = PathStatus::notLoaded;
    else
      status = !hopeless && search.gaveUp() ? PathStatus::searchLimit : PathStatus::unreachable;
    end = graph.window().nearestOn(world, search.nearestTo(query.to), query.to);
    if (!search.reach(end)) return status;
  }
  if (!scratch.router.append(scratch.path)) return PathStatus::searchLimit;

  gatherObstacles(query.obstacles, world.bodies[query.body], query.from, kEverywhere, scratch.pathObstacles);
  const bool clear = scratch.bender.bend(*start, end, query.dig, scratch.pathObstacles, scratch.path);
  return status == PathStatus::reached && !clear ? PathStatus::blocked : status;
}

}  // namespace

Workspace::Workspace() : scratch_(std::make_unique<Scratch>()) {}
Workspace::~Workspace() = default;
Workspace::Workspace(Workspace&&) noexcept = default;
Workspace& Workspace::operator=(Workspace&&) noexcept = default;

Path findPath(const World& world, const PathQuery& query, Workspace& workspace) {
  if (!inRange(query.from) || !inRange(query.to) || query.body >= world.bodies().size() || !isValid(query.obstacles))
    return {PathStatus::invalid};
  Scratch& scratch = workspace.scratch();
  scratch.graph.follow(world);
  scratch.path.clear();
  const PathStatus status = plan(query, scratch);
  return {status, lengthAlong(scratch.path.corners), scratch.path.corners, scratch.path.crossings};
}

std::string_view toString(PathStatus status) {
  constexpr std::array<std::string_view, 8> kWords{"reached",          "unreachable",  "blocked",
                                                   "not-loaded",       "search-limit", "start-off-navmesh",
                                                   "goal-off-navmesh", "invalid"};
  return kWords[static_cast<std::size_t>(status)];
}

}  // namespace coverbake
