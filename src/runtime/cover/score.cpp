#include "cover/score.hpp"

namespace coverbake::runtime {
namespace {

constexpr float kCrowdingRange = 8;  // Metres.
constexpr float kRightAngle = 90;    // Degrees.

/// Above this, the chances that sight tables give differ by noise, which should not send an NPC past nearer cover.
constexpr float kSure = 0.92F;

/// Whether the game's own rays are still to overrule what the file says.
bool awaitsRays(const Question& question, const Candidate& candidate) {
  return candidate.next != Stage::done && question.query.blocked;
}

/// The measure of `Weights::shot`. A candidate without a sure shot counts for its chance of having one after all.
float shotMeasure(const Question& question, const Candidate& candidate, bool sureShot) {
  const Choice& choice = candidate.choice;
  if (candidate.fleeting) return 0;
  if (candidate.awaitsShot && !choice.side) return 1;
  return sureShot ? question.threats[choice.target].weight : choice.hidden * choice.shot;
}

}  // namespace

bool mayComeFirst(const Question& question, const Candidate& candidate) {
  const bool undecided = candidate.next == Stage::place || awaitsRays(question, candidate);
  return question.query.shotsFirst && !candidate.fleeting &&
         (undecided || candidate.choice.side || candidate.awaitsShot);
}

float score(const Question& question, const Candidate& candidate, std::span<const float> ratings, Vector<Term>* terms) {
  const CoverQuery& query = question.query;
  const Weights& weights = query.weights;
  const Choice& choice = candidate.choice;
  const Bearing& bearing = candidate.bearing;
  const float perRadius = question.perRadius;

  float total = 0;
  const auto add = [&](std::string_view name, float weight, float measure) {
    const float part = weight == 0 ? 0 : weight * measure;
    total += part;
    if (terms != nullptr && part != 0) terms->push_back({name, part});
  };
  // A measure is known once the candidate is past `stage`. Until then it is whichever of 0 and 1 suits its weight.
  const auto addAfter = [&](Stage stage, std::string_view name, float weight, float measure) {
    const float best = weight > 0 ? 1 : 0;
    add(name, weight, candidate.next > stage ? measure : best);
  };
  // Judging sight can only lower what placing found, so that is a bound already for a weight above zero.
  const auto sightStage = [](float weight) { return weight > 0 ? Stage::place : Stage::judgeSight; };

  const bool sureShot = choice.side && !awaitsRays(question, candidate);
  const float certainty = std::min(1.0F, choice.hidden * (sureShot ? choice.shot : 1) / kSure);
  const bool travelIsKnown = candidate.next > Stage::route || weights.travel < 0;
  const float travel = travelIsKnown ? candidate.travel : question.maxPath * (1 + query.sightCost);
  const float margin = weights.held > 0 ? query.moveMargin : 0;

  addAfter(sightStage(weights.shot), "shot", weights.shot, shotMeasure(question, candidate, sureShot));
  addAfter(sightStage(weights.certainty), "certainty", weights.certainty, certainty);
  add("protection", weights.protection, choice.protection);
  add("travel", weights.travel, travel * perRadius);
  addAfter(Stage::route, "exposure", weights.exposure, candidate.exposure);
  add("crowding", weights.crowding, std::max(0.0F, 1 - bearing.range / kCrowdingRange));
  add("advance", weights.advance, bearing.advance * perRadius);
  add("flank", weights.flank, std::min(1.0F, bearing.flank / kRightAngle));
  if (weights.offCenter != 0)
    add("off_center", weights.offCenter, distance(question.center, choice.point->position) * perRadius);
  add("held", weights.held + margin, candidate.held ? 1 : 0);
  add("favour", weights.favour, choice.point->favour);
  addAfter(Stage::judgeSight, "bunching", weights.bunching, candidate.bunching);
  addAfter(Stage::judgeSight, "crossfire", weights.crossfire, candidate.crossfire);
  for (std::size_t i = 0; i < query.criteria.size(); ++i)
    addAfter(Stage::judgeSight, query.criteria[i].name, query.criteria[i].weight,
             candidate.next > Stage::judgeSight ? ratings[candidate.firstRating + i] : 0);
  return std::isnan(total) ? -kInfinity : total;
}

}  // namespace coverbake::runtime
