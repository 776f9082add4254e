// The public calls that choose or judge one NPC's cover.
#include "coverbake/query.hpp"

#include "cover/evaluator.hpp"

namespace coverbake {
namespace {

using namespace runtime;

PointId heldBy(const CoverQuery& query) {
  return query.claims != nullptr && query.held == PointId::none ? query.claims->held(query.npc) : query.held;
}

}  // namespace

Answer findCover(const World& world, const CoverQuery& query, Workspace& workspace) {
  return runtime::findCover(world, query, {query.claims, heldBy(query), query.count}, workspace.scratch());
}

CoverCheck checkCover(const World& world, const CoverQuery& query, PointId point, Stance stance, Workspace& workspace) {
  if (!isValid(world, query)) return {};
  const auto found = findPoint(world.data(), point, query.body, query.from);
  if (!found) return {};
  const Point& judged = world.data().tiles[found->first]->points[found->second];

  // The query is made again round the point, for the point's own body. It refers to the game's rays, since a copy of
  // them might allocate.
  CoverQuery around{.from = query.from,
                    .threats = query.threats,
                    .body = judged.body,
                    .center = judged.position,
                    .radius = 0,
                    .damage = query.damage,
                    .obstacles = query.obstacles,
                    .threatDetails = query.threatDetails,
                    .slide = query.slide};
  if (query.blocked) around.blocked = std::cref(query.blocked);
  Scratch& scratch = workspace.scratch();
  scratch.graph.follow(world);
  scratch.effort = {};
  Evaluator evaluator(around, {}, scratch);
  return evaluator.check(evaluator.candidateFor(found->first, found->second), stance);
}

const Point* nearestCover(const World& world, Vec3 place, float radius, std::uint8_t body) {
  const Point* nearest = nullptr;
  if (!inRange(place) || !(radius >= 0)) return nearest;
  forEachPoint(world.data(), body, place, radius, [&](TileIndex tile, std::uint32_t index) {
    const Point& point = world.data().tiles[tile]->points[index];
    if (nearest == nullptr || distance(place, point.position) < distance(place, nearest->position)) nearest = &point;
  });
  return nearest;
}

void pointsWithin(const World& world, Vec3 place, float radius, std::uint8_t body, std::vector<const Point*>& points) {
  points.clear();
  if (!inRange(place) || !(radius >= 0)) return;
  forEachPoint(world.data(), body, place, radius, [&](TileIndex tile, std::uint32_t index) {
    points.push_back(&world.data().tiles[tile]->points[index]);
  });
}

}  // namespace coverbake
