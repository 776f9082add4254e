#include "cover/evaluator.hpp"

#include "core/sight_table.hpp"
#include "coverbake/damage.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kCrowdingRange = 8;  // Metres.
constexpr float kRightAngle = 90;
constexpr float kFar = 20;  // Metres. A wider search must not make a long walk cheap.

// Above this, chances differ by noise, which should not send an NPC past nearer cover.
constexpr float kSure = 0.92F;

// The crouched body that rays test, in body radii to the side and body heights up. For a human: 0.2 m each way,
// at 0.85, 0.6 and 0.3 m. The head comes first, since it is seen most often.
constexpr std::array<float, 3> kBodySides{-2 / 3.0F, 2 / 3.0F, 0};
constexpr std::array<float, 3> kBodyHeights{0.85F / 1.8F, 0.6F / 1.8F, 0.3F / 1.8F};
constexpr float kHiddenButForOne = 0.75F;  // What is left of `hidden` when one of those nine is seen.

/// What the tables' "no" is worth while rays can still overrule it.
constexpr float kBenefitOfDoubt = 0.05F;

bool isKind(const Point& point, const Needs& needs) {
  if (needs.sideFire && (point.muzzle(Side::over) || !point.canFire())) return false;
  return needs.type.value_or(point.type) == point.type &&
         (needs.surface == NameId::none || needs.surface == point.surface) &&
         (point.actions & needs.actions) == needs.actions && (point.tags & needs.tags) == needs.tags &&
         (point.tags & needs.withoutTags) == 0;
}

std::uint32_t actionFor(Side side) {
  if (side == Side::over) return action::popUp;
  return side == Side::left ? action::leanLeft : action::leanRight;
}

}  // namespace

Evaluator::Evaluator(const CoverQuery& query, const Asker& asker, const std::optional<Place>& start, Scratch& scratch)
    : query_(query),
      start_(start),
      scratch_(scratch),
      memory_(scratch.cover),
      world_(scratch.graph.world()),
      body_(world_.bodies[query.body]),
      center_(query.center.value_or(query.from)),
      maxPath_(query.needs.maxPath.value_or(2 * (distance(query.from, center_) + query.radius))),
      startRange_(nearestThreat(query.from)),
      perRadius_(1 / std::clamp(query.radius, 1.0F, kFar)),
      doubt_(query.blocked ? kBenefitOfDoubt : 0),
      held_(asker.held) {
  const Bounds searched = Bounds{center_, center_}.grown(query.radius + body_.height + body_.radius);
  memory_.ratings.clear();
  memory_.claims.clear();
  if (asker.claims != nullptr) asker.claims->within(searched, memory_.claims);

  Bounds fought = Bounds{query.from, query.from}.grown(maxPath_);
  for (const Vec3 corner : {searched.min, searched.max}) fought.add(corner);
  for (const Vec3 eye : query.threats) fought.add(eye);
  gatherObstacles(query.obstacles, body_, query.from, fought, memory_.obstacles);
  memory_.ruins.clear();
  if (query.damage != nullptr)
    for (const Bounds& ruin : query.damage->ruins())
      if (ruin.overlaps(fought)) memory_.ruins.push_back(ruin);
  if (start) scratch.coverSearch.begin(*start, false);
}

float Evaluator::nearestThreat(Vec3 p) const {
  float range = kInfinity;
  for (const Vec3 eye : query_.threats) range = std::min(range, distance(p, eye));
  return range;
}

Evaluator::Verdict Evaluator::testFacts(Prospect& prospect) const {
  Choice& choice = prospect.choice;
  const Point& point = *choice.point;
  const Needs& needs = query_.needs;
  if (!isKind(point, needs)) return Rejection::kind;

  choice.pathLength = distance(query_.from, point.position);
  prospect.range = nearestThreat(point.position);
  if (!query_.threats.empty()) {
    prospect.advance = startRange_ - prospect.range;
    if (needs.minFlank > 0 || query_.weights.flank != 0) {
      const Vec3 before = flat(query_.from - query_.threats[0]);
      const Vec3 after = flat(point.position - query_.threats[0]);
      prospect.flank = std::atan2(length(cross(before, after)), dot(before, after)) / kRadiansPerDegree;
    }
    if (prospect.range < needs.minRange || prospect.range > needs.maxRange || prospect.advance < needs.minAdvance ||
        prospect.advance > needs.maxAdvance || prospect.flank < needs.minFlank)
      return Rejection::position;
  }

  const Condition condition =
      query_.damage != nullptr ? query_.damage->condition(point) : Condition{true, point.health, point.protection};
  choice.health = condition.health;
  choice.protection = condition.protection;
  if (!condition.usable) return Rejection::destroyed;
  if (condition.protection < needs.minProtection || condition.health < needs.minHealth) return Rejection::weak;
  prefetchSight(tablesOf(prospect));
  return std::nullopt;
}

template <class Chance>
void Evaluator::aim(Choice& choice, Chance chance) const {
  choice.shot = 0;
  choice.side.reset();
  for (std::size_t target = 0; target < query_.threats.size(); ++target)
    for (const Side side : kSides) {
      const auto& muzzle = choice.point->muzzle(side);
      if (!muzzle || choice.shot == 1) continue;
      const Vec3 eye = query_.threats[target];
      const float shot = chance(side, *muzzle, eye);
      const auto inTheWay = [&](const Obstacle& obstacle) { return obstacle.blocksSight(*muzzle, eye); };
      if (shot <= choice.shot || std::any_of(memory_.obstacles.begin(), memory_.obstacles.end(), inTheWay)) continue;
      choice.shot = shot;
      if (shot < kLikely) continue;
      choice.side = side;
      choice.target = target;
    }
  choice.action = choice.side ? actionFor(*choice.side) : 0;
}

const std::uint8_t* Evaluator::tablesOf(const Prospect& prospect) const {
  const Tile& tile = *world_.tiles[prospect.tile];
  return tile.sight.data() + tile.places[prospect.index].sight;
}

Evaluator::Verdict Evaluator::testShelter(Prospect& prospect) const {
  Choice& choice = prospect.choice;
  const Point& point = *choice.point;
  const Claim room = claimOn(world_, point, query_.npc);
  for (const Claim& claim : memory_.claims)
    if (claim.npc != query_.npc && overlap(claim, room)) return Rejection::claimed;
  for (const Obstacle& obstacle : memory_.obstacles)
    if (obstacle.gapTo(body_, point.position) < body_.radius) return Rejection::occupied;

  const SightView view(world_, point, tablesOf(prospect), memory_.ruins);
  choice.hidden = 1;
  for (const Vec3 eye : query_.threats) {
    const bool faces = dot(point.facing, eye - point.position) > 0;
    // With its back to the threat, only something far off can hide it, and the tables are coarsest that way.
    const float hidden = view.hidden(eye);
    choice.hidden = std::min(choice.hidden, faces ? std::max(hidden, doubt_) : hidden * hidden);
    if (query_.needs.hidden && choice.hidden < leastChance()) return Rejection::exposed;
  }
  prospect.known = Known::shelter;
  for (std::size_t table = kSightEntries; table < sightBytes(point); table += kSightEntries)
    prefetchSight(tablesOf(prospect) + table);
  return std::nullopt;
}

Evaluator::Verdict Evaluator::testShot(Prospect& prospect) {
  const SightView view(world_, *prospect.choice.point, tablesOf(prospect), memory_.ruins);
  const bool hidden = prospect.choice.hidden >= kLikely;
  aim(prospect.choice,
      [&](Side side, Vec3 /*muzzle*/, Vec3 eye) { return std::max(view.sees(side, eye, hidden), doubt_); });
  if (query_.needs.shot && prospect.choice.shot < leastChance()) return Rejection::noShot;
  prospect.known = Known::shot;
  return testCriteria(prospect);
}

Evaluator::Verdict Evaluator::testCriteria(Prospect& prospect) {
  prospect.firstRating = memory_.ratings.size();
  for (const Criterion& criterion : query_.criteria) {
    const std::optional<float> rating = criterion.rate(prospect.choice);
    if (!rating || std::isnan(*rating)) return Rejection::criterion;
    memory_.ratings.push_back(std::clamp(*rating, 0.0F, 1.0F));
  }
  return std::nullopt;
}

Evaluator::Verdict Evaluator::testRays(Prospect& prospect) const {
  Choice& choice = prospect.choice;
  const Point& point = *choice.point;
  int mostSeen = 0;
  for (const Vec3 eye : query_.threats) {
    int seen = 0;
    for (const float height : kBodyHeights)
      for (const float side : kBodySides) {
        const Vec3 part = point.position + leftOf(point.facing) * (side * body_.radius) + kUp * (height * body_.height);
        if (seen < 2 && mostSeen < 2 && !query_.blocked(part, eye)) ++seen;
      }
    mostSeen = std::max(mostSeen, seen);
  }
  choice.hidden = std::array{1.0F, kHiddenButForOne, 0.0F}[mostSeen];
  if (query_.needs.hidden && choice.hidden < kLikely) return Rejection::exposed;
  aim(choice, [&](Side /*side*/, Vec3 muzzle, Vec3 eye) { return query_.blocked(muzzle, eye) ? 0.0F : 1.0F; });
  choice.confirmed = true;
  return query_.needs.shot && !choice.side ? Verdict(Rejection::noShot) : std::nullopt;
}

float Evaluator::score(const Prospect& prospect, std::vector<Term>* terms) const {
  const Choice& choice = prospect.choice;
  const Weights& weights = query_.weights;
  const bool sighted = prospect.known >= Known::shot;
  const bool routed = prospect.known == Known::route;
  float total = 0;
  const auto add = [&](std::string_view name, float weight, float measure) {
    const float part = weight == 0 ? 0 : weight * measure;
    total += part;
    if (terms != nullptr && part != 0) terms->push_back({name, part});
  };
  // What is not known yet is taken at whichever end of 0 to 1 suits its weight.
  const auto addIf = [&](bool known, std::string_view name, float weight, float measure) {
    const float best = weight > 0 ? 1 : 0;
    add(name, weight, known ? measure : best);
  };

  // Points that await rays go in the order of their chances, so that the doubtful are tried too.
  const bool awaitsRays = query_.blocked && !choice.confirmed;
  // So do those that are unlikely to have a shot, since one of them may.
  addIf(sighted, "shot", weights.shot, awaitsRays || !choice.side ? choice.hidden * choice.shot : 1);
  addIf(sighted || (prospect.known == Known::shelter && weights.certainty > 0), "certainty", weights.certainty,
        std::min(1.0F, choice.hidden * (choice.side && !awaitsRays ? choice.shot : 1) / kSure));
  add("protection", weights.protection, choice.protection);
  add("travel", weights.travel, (routed || weights.travel < 0 ? choice.pathLength : maxPath_) * perRadius_);
  addIf(routed, "exposure", weights.exposure, prospect.exposure);
  add("crowding", weights.crowding, std::max(0.0F, 1 - prospect.range / kCrowdingRange));
  add("advance", weights.advance, prospect.advance * perRadius_);
  add("flank", weights.flank, std::min(1.0F, prospect.flank / kRightAngle));
  add("off_center", weights.offCenter, distance(center_, choice.point->position) * perRadius_);
  add("held", weights.held, choice.point->id == held_ ? 1 : 0);
  add("favour", weights.favour, choice.point->favour);
  for (std::size_t i = 0; i < query_.criteria.size(); ++i)
    addIf(sighted, query_.criteria[i].name, query_.criteria[i].weight,
          sighted ? memory_.ratings[prospect.firstRating + i] : 0);
  return std::isnan(total) ? -kInfinity : total;
}

}  // namespace coverbake::runtime
