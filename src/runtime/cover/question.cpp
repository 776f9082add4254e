#include "cover/question.hpp"

#include <bit>

#include "cover/rooms.hpp"

namespace coverbake::runtime {
namespace {

/// Metres. A wider search than this must not make a long walk cheap.
constexpr float kWidestScoredRadius = 20;

}  // namespace

float Question::rangeToNearestThreat(Vec3 place) const {
  float range = kInfinity;
  for (const Vec3 eye : query.threats) range = std::min(range, distance(place, eye));
  return range;
}

bool isValid(const World& world, const CoverQuery& query) {
  const Needs& needs = query.needs;
  for (const float limit : {needs.minProtection, needs.minHealth, needs.minRange, needs.maxRange, needs.minAdvance,
                            needs.maxAdvance, needs.minFlank})
    if (std::isnan(limit)) return false;
  for (const float weight : std::bit_cast<std::array<float, kWeightCount>>(query.weights))
    if (!std::isfinite(weight)) return false;
  for (const Criterion& criterion : query.criteria)
    if (!criterion.rate || !std::isfinite(criterion.weight)) return false;
  for (const float amount :
       {query.radius, needs.maxPath.value_or(0), query.sightCost, query.patience, query.waited.value_or(0)})
    if (!(amount >= 0)) return false;
  return query.body < world.bodies().size() && inRange(query.from) && inRange(query.center.value_or(Vec3{})) &&
         std::isfinite(query.moveMargin) && query.sightCost <= kMaxCoordinate &&
         isValid(query.threats, query.threatDetails) && isValid(query.obstacles) &&
         isValid({.capsules = query.linesOfFire});
}

Question gatherQuestion(const WorldData& world, const CoverQuery& query, const Asker& asker, CoverScratch& memory) {
  const Body& body = world.bodies[query.body];
  Question question{query, world, body, BodyMetrics(body), query.center.value_or(query.from)};
  question.reach = distance(query.from, question.center) + query.radius;
  question.maxPath = query.needs.maxPath.value_or(2 * question.reach);
  question.startRange = question.rangeToNearestThreat(query.from);
  question.perRadius = 1 / std::clamp(query.radius, 1.0F, kWidestScoredRadius);
  question.held = asker.held;

  const Bounds searched =
      Bounds{question.center, question.center}.grown(query.radius + furthestSlide(body) + body.height + body.radius);
  memory.claims.clear();
  if (asker.claims != nullptr) {
    const std::optional<Claim> own = detail::LockedClaims::find(*asker.claims, query.npc);
    if (own && question.held == PointId::none) question.held = own->point;
    if (own && question.held == own->point) question.ownClaim = own;
    detail::LockedClaims::within(*asker.claims, searched, memory.claims);
  }
  std::erase_if(memory.claims, [&](const Claim& claim) {
    return claim.npc == query.npc || std::ranges::find(asker.squad, claim.npc, &CoverQuery::npc) != asker.squad.end();
  });

  Bounds fought = Bounds{query.from, query.from}.grown(question.maxPath);
  for (const Vec3 corner : {searched.min, searched.max}) fought.add(corner);
  for (const Vec3 eye : query.threats) fought.add(eye);
  gatherThreats(query.threats, query.threatDetails, memory.threats);
  gatherObstacles(query.obstacles, body, query.from, fought, memory.obstacles);

  question.threats = memory.threats;
  question.obstacles = memory.obstacles;
  question.others = memory.claims;
  return question;
}

}  // namespace coverbake::runtime
