#include "cover/filter.hpp"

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

Bearing bearingOf(const Question& question, Vec3 place) {
  const CoverQuery& query = question.query;
  Bearing bearing{question.rangeToNearestThreat(place)};
  if (query.threats.empty()) return bearing;
  bearing.advance = question.startRange - bearing.range;
  if (query.needs.minFlank > 0 || query.weights.flank != 0)
    bearing.flank = degreesBetween(flat(query.from - query.threats[0]), flat(place - query.threats[0]));
  return bearing;
}

bool isInPosition(const Question& question, const Bearing& bearing) {
  const Needs& needs = question.query.needs;
  return question.threats.empty() ||
         (bearing.range >= needs.minRange && bearing.range <= needs.maxRange && bearing.advance >= needs.minAdvance &&
          bearing.advance <= needs.maxAdvance && bearing.flank >= needs.minFlank);
}

Condition conditionOf(const CoverQuery& query, const Point& point) {
  return query.damage != nullptr ? query.damage->condition(point) : Condition{true, point.health, point.protection};
}

}  // namespace

Candidate candidateFor(const Question& question, PointAddress address) {
  const Point& point = question.world.tiles[address.tile]->points[address.index];
  const Condition condition = conditionOf(question.query, point);
  const float metres = distance(question.query.from, point.position);
  return {.choice = {.point = &point,
                     .pathLength = metres,
                     .protection = condition.protection,
                     .health = condition.health,
                     .position = point.position,
                     .facing = point.facing},
          .address = address,
          .bearing = bearingOf(question, point.position),
          .travel = metres,
          .held = point.id == question.held,
          .destroyed = !condition.usable};
}

Verdict filter(const Question& question, const Candidate& candidate) {
  const Choice& choice = candidate.choice;
  const Needs& needs = question.query.needs;
  if (!isOfKind(*choice.point, needs)) return Rejection::kind;
  if (!isInPosition(question, candidate.bearing)) return Rejection::position;
  if (candidate.destroyed) return Rejection::destroyed;
  if (choice.protection < needs.minProtection || choice.health < needs.minHealth) return Rejection::weak;
  return std::nullopt;
}

Verdict filterPlace(const Question& question, PointId point, Vec3 feet) {
  if (!isInPosition(question, bearingOf(question, feet))) return Rejection::position;
  const Body& body = question.body;
  const Claim room{question.query.npc, point, feet, body.radius, body.height};
  for (const Claim& claim : question.others)
    if (overlap(claim, room)) return Rejection::claimed;
  const Bounds near = Bounds{feet, feet}.grown(body.radius + body.height);
  for (const Obstacle& obstacle : question.obstacles)
    if (obstacle.bounds().overlaps(near) && obstacle.gapTo(body, feet) < body.radius) return Rejection::occupied;
  for (const Danger& danger : question.query.obstacles.dangers)
    if (endangers(danger, body, feet)) return Rejection::endangered;
  return std::nullopt;
}

Verdict applyCriteria(const Question& question, Candidate& candidate, Vector<float>& ratings) {
  candidate.firstRating = static_cast<std::uint32_t>(ratings.size());
  for (const Criterion& criterion : question.query.criteria) {
    const std::optional<float> rating = criterion.rate(candidate.choice);
    if (!rating || std::isnan(*rating)) return Rejection::criterion;
    ratings.push_back(std::clamp(*rating, 0.0F, 1.0F));
  }
  return std::nullopt;
}

}  // namespace coverbake::runtime
