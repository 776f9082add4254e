// The order of a candidate's tests, and those that are about sight.
#include "cover/evaluator.hpp"

#include "core/assert.hpp"
#include "cover/rooms.hpp"
#include "coverbake/damage.hpp"

namespace coverbake::runtime {
namespace {

/// Metres. A wider search than this must not make a long walk cheap.
constexpr float kWidestScoredRadius = 20;

/// Partial cover hides at least this fraction of the body.
constexpr float kLeastPartialCover = 0.3F;

/// Copies what is near enough to matter into the query's memory.
CoverScratch& gatherSurroundings(const CoverQuery& query, const Asker& asker, float maxPath, Scratch& scratch) {
  CoverScratch& memory = scratch.cover;
  const Body& body = scratch.graph.world().bodies[query.body];
  const Vec3 center = query.center.value_or(query.from);
  const Bounds searched = Bounds{center, center}.grown(query.radius + body.height + body.radius);
  memory.ratings.clear();
  memory.claims.clear();
  if (asker.claims != nullptr) detail::LockedClaims::within(*asker.claims, searched, memory.claims);
  std::erase_if(memory.claims, [&](const Claim& claim) {
    return claim.npc == query.npc || std::ranges::find(asker.squad, claim.npc, &CoverQuery::npc) != asker.squad.end();
  });

  Bounds fought = Bounds{query.from, query.from}.grown(maxPath);
  for (const Vec3 corner : {searched.min, searched.max}) fought.add(corner);
  for (const Vec3 eye : query.threats) fought.add(eye);
  gatherThreats(query.threats, query.threatDetails, memory.threats);
  gatherObstacles(query.obstacles, body, query.from, fought, memory.obstacles);
  memory.ruins.clear();
  if (query.damage != nullptr && scratch.graph.world().version == 1)
    for (const Bounds& ruin : query.damage->ruins())
      if (ruin.overlaps(fought)) memory.ruins.push_back(ruin);
  return memory;
}

}  // namespace

Evaluator::Evaluator(const CoverQuery& query, const Asker& asker, Scratch& scratch)
    : query_(query),
      scratch_(scratch),
      memory_(scratch.cover),
      world_(scratch.graph.world()),
      body_(world_.bodies[query.body]),
      center_(query.center.value_or(query.from)),
      maxPath_(query.needs.maxPath.value_or(2 * (distance(query.from, center_) + query.radius))),
      startRange_(nearestThreat(query.from)),
      perRadius_(1 / std::clamp(query.radius, 1.0F, kWidestScoredRadius)),
      held_(asker.held),
      judge_(world_, query, gatherSurroundings(query, asker, maxPath_, scratch), scratch.effort) {}

Candidate Evaluator::candidateFor(TileIndex tile, std::uint32_t index) const {
  const Point& point = world_.tiles[tile]->points[index];
  return {.choice = {.point = &point,
                     .position = point.position,
                     .facing = point.facing,
                     .refuge = partial_ ? Refuge::partial : Refuge::cover},
          .tile = tile,
          .index = index,
          .held = point.id == held_};
}

void Evaluator::judgeHeld(Candidate& held) {
  held.awaitsShot = query_.waitsForShot;
  if (world_.version == 1 || query_.weights.held <= 0 || query_.moveMargin <= 0 || query_.needs.shot) return;
  Candidate trial = held;
  if (testRoom(trial.choice) || judge_.hidden(trial, SightJudge::hidingStance(*held.choice.point)) < kLikely) return;
  judge_.aim(trial);
  holdingOut_ = !trial.choice.side;
  held.awaitsShot = held.awaitsShot || (holdingOut_ && judge_.mayGetShot(trial));
}

Evaluator::Failed Evaluator::advance(Candidate& candidate, float spare) {
  COVERBAKE_ASSERT(candidate.passed != Stage::route);
  if (candidate.passed == Stage::facts) return testGlance(candidate);
  if (candidate.passed == Stage::glance) return testShot(candidate);
  return candidate.passed == Stage::shot ? testBody(candidate) : testRoute(candidate, spare);
}

Evaluator::Failed Evaluator::testHidden(const Choice& choice, float least) const {
  if (partial_) least = std::min(least, kLeastPartialCover);
  return query_.needs.hidden && choice.hidden < least ? Failed(Rejection::exposed) : std::nullopt;
}

Evaluator::Failed Evaluator::testGlance(Candidate& candidate) {
  if (query_.slide) {
    slide(candidate);
    if (const Failed failed = testPosition(candidate)) return failed;
  }
  if (const Failed failed = testRoom(candidate.choice)) return failed;
  judge_.takeUnknown();
  candidate.choice.hidden = partial_ ? judge_.hiddenFraction(candidate) : judge_.glance(candidate);
  candidate.choice.confirmed = !judge_.takeUnknown() && world_.version > 1 && !query_.blocked;
  candidate.passed = Stage::glance;
  return testHidden(candidate.choice, leastChance());
}

Evaluator::Failed Evaluator::testShot(Candidate& candidate) {
  judge_.aim(candidate);
  if (judge_.takeUnknown() && !candidate.choice.side) candidate.choice.confirmed = false;
  candidate.passed = Stage::shot;
  return query_.needs.shot && candidate.choice.shot < leastChance() ? Failed(Rejection::noShot) : std::nullopt;
}

Evaluator::Failed Evaluator::testBody(Candidate& candidate) {
  Choice& choice = candidate.choice;
  if (!partial_) choice.hidden = judge_.hidden(candidate, SightJudge::hidingStance(*choice.point));
  if (judge_.takeUnknown()) choice.confirmed = false;
  if (const Failed failed = testHidden(choice, leastChance())) return failed;
  candidate.fleeting = holdingOut_ && !candidate.held && choice.side && !judge_.keepsShot(candidate);
  judge_.takeUnknown();  // Those lines were to places where no threat is, and so leave the choice confirmed.
  if (world_.version > 1) measureFriends(candidate);
  candidate.passed = Stage::body;
  return testCriteria(candidate);
}

// A claim does not say whom its NPC aims at, so that is taken to be the main threat. It is taken to hold its gun as
// the asker does.
void Evaluator::measureFriends(Candidate& candidate) const {
  const Choice& choice = candidate.choice;
  const Claim room = claimOn(world_, choice, query_.npc);
  const float aimFraction = judge_.metrics().aim / body_.height;
  for (const Claim& other : memory_.claims) {
    candidate.bunching = std::max(candidate.bunching, bunching(room, other));
    if (query_.threats.empty()) continue;
    const Vec3 theirMuzzle = other.position + kUp * (other.height * aimFraction);
    if (passesThrough(theirMuzzle, query_.threats[0], room) ||
        firesThrough(choice, query_.threats[choice.target], other))
      candidate.crossfire = 1;
  }
}

Evaluator::Failed Evaluator::confirm(Candidate& candidate) {
  Choice& choice = candidate.choice;
  judge_.useGameRays(true);
  choice.hidden =
      partial_ ? judge_.hiddenFraction(candidate) : judge_.hidden(candidate, SightJudge::hidingStance(*choice.point));
  Failed failed = testHidden(choice, kLikely);
  if (!failed) {
    judge_.aim(candidate);
    choice.confirmed = true;
    if (query_.needs.shot && !choice.side) failed = Rejection::noShot;
  }
  judge_.useGameRays(false);
  return failed;
}

CoverCheck Evaluator::check(Candidate candidate, Stance stance) {
  Choice& choice = candidate.choice;
  const Point& point = *choice.point;
  const Condition condition =
      query_.damage != nullptr ? query_.damage->condition(point) : Condition{true, point.health, point.protection};
  choice.health = condition.health;
  choice.protection = condition.protection;
  judge_.useGameRays(true);
  if (query_.slide) slide(candidate);
  judge_.takeUnknown();
  choice.hidden = judge_.hidden(candidate, stance);
  judge_.aim(candidate);
  choice.confirmed = query_.blocked || (world_.version > 1 && !judge_.takeUnknown());
  choice.pathLength = distance(query_.from, choice.position);
  return {choice, condition.usable && !testRoom(choice)};
}

}  // namespace coverbake::runtime
