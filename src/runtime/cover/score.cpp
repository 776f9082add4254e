// A candidate's score: the sum of each weight times its measure. A new measure goes here.
#include "cover/evaluator.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kCrowdingRange = 8;  // Metres.
constexpr float kRightAngle = 90;    // Degrees.

/// Above this, the chances that sight tables give differ by noise, which should not send an NPC past nearer cover.
constexpr float kSure = 0.92F;

}  // namespace

bool Evaluator::mayComeFirst(const Candidate& candidate) const {
  const bool undecided = candidate.passed < Stage::shot || (query_.blocked && !candidate.choice.confirmed);
  return query_.shotsFirst && !candidate.fleeting && (undecided || candidate.choice.side || candidate.awaitsShot);
}

float Evaluator::score(const Candidate& candidate, Vector<Term>* terms) const {
  const Choice& choice = candidate.choice;
  const Weights& weights = query_.weights;
  const bool aimed = candidate.passed >= Stage::shot;
  const bool judged = candidate.passed >= Stage::body;
  const bool routed = candidate.passed == Stage::route;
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

  // Points that await the game's rays go in the order of their chances, so that the doubtful are tried too. So do
  // those that are unlikely to have a shot, since one of them may.
  const bool awaitsRays = query_.blocked && !choice.confirmed;
  const bool sureShot = choice.side && !awaitsRays;
  float shot = sureShot ? memory_.threats[choice.target].weight : choice.hidden * choice.shot;
  if (candidate.awaitsShot && !choice.side) shot = 1;
  if (candidate.fleeting) shot = 0;
  addIf(judged || (aimed && weights.shot > 0), "shot", weights.shot, shot);
  addIf(judged || (candidate.passed >= Stage::glance && weights.certainty > 0), "certainty", weights.certainty,
        std::min(1.0F, choice.hidden * (sureShot ? choice.shot : 1) / kSure));
  add("protection", weights.protection, choice.protection);
  const float longest = maxPath_ * (1 + query_.sightCost);
  add("travel", weights.travel, (routed || weights.travel < 0 ? candidate.travel : longest) * perRadius_);
  addIf(routed, "exposure", weights.exposure, candidate.exposure);
  add("crowding", weights.crowding, std::max(0.0F, 1 - candidate.range / kCrowdingRange));
  add("advance", weights.advance, candidate.advance * perRadius_);
  add("flank", weights.flank, std::min(1.0F, candidate.flank / kRightAngle));
  add("off_center", weights.offCenter, distance(center_, choice.position) * perRadius_);
  // A file of version 1 answers as it did, without the margin. So does a query that gives the held point no bonus.
  const float margin = world_.version > 1 && weights.held > 0 ? query_.moveMargin : 0;
  add("held", weights.held + margin, candidate.held ? 1 : 0);
  add("favour", weights.favour, choice.point->favour);
  addIf(judged, "bunching", weights.bunching, candidate.bunching);
  addIf(judged, "crossfire", weights.crossfire, candidate.crossfire);
  for (std::size_t i = 0; i < query_.criteria.size(); ++i)
    addIf(judged, query_.criteria[i].name, query_.criteria[i].weight,
          judged ? memory_.ratings[candidate.firstRating + i] : 0);
  return std::isnan(total) ? -kInfinity : total;
}

}  // namespace coverbake::runtime
