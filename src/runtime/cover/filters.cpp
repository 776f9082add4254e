// The tests that need neither sight nor a path. A new filter goes here.
#include "cover/evaluator.hpp"
#include "cover/rooms.hpp"
#include "coverbake/damage.hpp"

namespace coverbake::runtime {
namespace {

bool isOfKind(const Point& point, const Needs& needs) {
  if (needs.type && needs.type != point.type) return false;
  if (needs.surface != NameId::none && needs.surface != point.surface) return false;
  if (needs.sideFire && (point.muzzle(Side::over) || !point.canFire())) return false;
  if ((point.actions & needs.actions) != needs.actions) return false;
  if ((point.tags & needs.tags) != needs.tags) return false;
  return (point.tags & needs.withoutTags) == 0;
}

/// The angle between two level vectors. It is found in double precision, so that every system gives the same float.
float degreesBetween(Vec3 a, Vec3 b) {
  return static_cast<float>(std::atan2(double{length(cross(a, b))}, double{dot(a, b)})) / kRadiansPerDegree;
}

}  // namespace

bool isValid(const World& world, const CoverQuery& query) {
  const Needs& n = query.needs;
  const Weights& w = query.weights;
  for (const float limit :
       {n.minProtection, n.minHealth, n.minRange, n.maxRange, n.minAdvance, n.maxAdvance, n.minFlank})
    if (std::isnan(limit)) return false;
  for (const float weight : {w.shot, w.certainty, w.protection, w.travel, w.exposure, w.crowding, w.advance, w.flank,
                             w.offCenter, w.held, w.favour, w.bunching, w.crossfire, query.moveMargin})
    if (!std::isfinite(weight)) return false;
  for (const Criterion& criterion : query.criteria)
    if (!criterion.rate || !std::isfinite(criterion.weight)) return false;
  return query.body < world.bodies().size() && inRange(query.from) && inRange(query.center.value_or(Vec3{})) &&
         query.radius >= 0 && n.maxPath.value_or(0) >= 0 && query.sightCost >= 0 && query.sightCost <= kMaxCoordinate &&
         isValid(query.threats, query.threatDetails) && isValid(query.obstacles) &&
         isValid({.capsules = query.linesOfFire});
}

float Evaluator::nearestThreat(Vec3 p) const {
  float range = kInfinity;
  for (const Vec3 eye : query_.threats) range = std::min(range, distance(p, eye));
  return range;
}

Evaluator::Failed Evaluator::testFacts(Candidate& candidate) const {
  Choice& choice = candidate.choice;
  const Point& point = *choice.point;
  const Needs& needs = query_.needs;
  if (!isOfKind(point, needs)) return Rejection::kind;
  if (const Failed failed = testPosition(candidate)) return failed;

  const Condition condition =
      query_.damage != nullptr ? query_.damage->condition(point) : Condition{true, point.health, point.protection};
  choice.health = condition.health;
  choice.protection = condition.protection;
  if (!condition.usable) return Rejection::destroyed;
  if (condition.protection < needs.minProtection || condition.health < needs.minHealth) return Rejection::weak;
  return std::nullopt;
}

Evaluator::Failed Evaluator::testPosition(Candidate& candidate) const {
  const Needs& needs = query_.needs;
  const Vec3 position = candidate.choice.position;
  candidate.travel = candidate.choice.pathLength = distance(query_.from, position);
  candidate.range = nearestThreat(position);
  if (query_.threats.empty()) return std::nullopt;

  candidate.advance = startRange_ - candidate.range;
  if (needs.minFlank > 0 || query_.weights.flank != 0)
    candidate.flank = degreesBetween(flat(query_.from - query_.threats[0]), flat(position - query_.threats[0]));
  if (candidate.range < needs.minRange || candidate.range > needs.maxRange || candidate.advance < needs.minAdvance ||
      candidate.advance > needs.maxAdvance || candidate.flank < needs.minFlank)
    return Rejection::position;
  return std::nullopt;
}

Evaluator::Failed Evaluator::testRoom(const Choice& choice) const {
  const PointId point = choice.point != nullptr ? choice.point->id : PointId::none;
  const Claim room{query_.npc, point, choice.position, body_.radius, body_.height};
  for (const Claim& claim : memory_.claims)
    if (overlap(claim, room)) return Rejection::claimed;
  for (const Obstacle& obstacle : memory_.obstacles)
    if (obstacle.gapTo(body_, choice.position) < body_.radius) return Rejection::occupied;
  for (const Danger& danger : query_.obstacles.dangers)
    if (endangers(danger, body_, choice.position)) return Rejection::endangered;
  return std::nullopt;
}

Evaluator::Failed Evaluator::testCriteria(Candidate& candidate) {
  candidate.firstRating = static_cast<std::uint32_t>(memory_.ratings.size());
  for (const Criterion& criterion : query_.criteria) {
    const std::optional<float> rating = criterion.rate(candidate.choice);
    if (!rating || std::isnan(*rating)) return Rejection::criterion;
    memory_.ratings.push_back(std::clamp(*rating, 0.0F, 1.0F));
  }
  return std::nullopt;
}

}  // namespace coverbake::runtime
