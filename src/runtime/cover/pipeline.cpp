// Every candidate starts with the best score that it could have. Only the one on top takes its next, dearer stage,
// which can only lower it. So most points are never looked at, and paths are searched for a handful.
#include "cover/pipeline.hpp"

#include "cover/filter.hpp"
#include "cover/placing.hpp"
#include "cover/rooms.hpp"
#include "cover/routing.hpp"

namespace coverbake::runtime {
namespace {

constexpr std::size_t kPointsPerStep = 4;

/// Partial cover hides at least this share of the body.
constexpr float kLeastPartialCover = 0.3F;

/// While the game's rays are still to come, the file's "no" is worth this chance, so that the doubtful are tried too.
constexpr float kBenefitOfDoubt = 0.05F;

/// Measures how near a candidate is to others' claims, and whether it and they are in each other's fire.
void measureFriends(const Question& question, Candidate& candidate) {
  const Choice& choice = candidate.choice;
  const std::span<const Vec3> eyes = question.query.threats;
  const Claim room = claimOn(question.world, choice, question.query.npc);
  for (const Claim& other : question.others) {
    candidate.bunching = std::max(candidate.bunching, bunching(room, other));
    if (eyes.empty()) continue;
    // A claim does not say how its NPC aims, so it is taken to hold its gun as the asker does, toward the main threat.
    const Vec3 theirMuzzle = other.position + kUp * (other.height * question.metrics.aim / question.body.height);
    if (passesThrough(theirMuzzle, eyes[0], room) || firesThrough(choice, eyes[choice.target], other))
      candidate.crossfire = 1;
  }
}

}  // namespace

Pipeline::Pipeline(const Question& question, Refuge wanted, std::size_t count, const Holding& holding, Sights& sights,
                   Scratch& scratch)
    : question_(question),
      wanted_(wanted),
      holding_(holding),
      byFile_(question, sights.file()),
      byGame_(question, sights.lastWord()),
      scratch_(scratch),
      ranking_(question, count, scratch.cover, scratch.effort) {}

Answer Pipeline::run() {
  const std::span<Candidate> gathered = gather();
  for (const Candidate& candidate : gathered)
    if (passes(filter(question_, candidate))) ranking_.put(candidate);  // This scores it.
  while (Candidate* best = ranking_.takeBest())
    if (passes(runNextStage(*best))) ranking_.put(*best);
  ranking_.writeChoices();

  answer_.choices = scratch_.cover.choices;
  answer_.limited = answer_.limited || ranking_.wasHurried();
  answer_.status = gathered.empty() ? CoverStatus::noneInRadius : CoverStatus::noneSuitable;
  if (!answer_.choices.empty()) answer_.status = CoverStatus::found;
  return answer_;
}

Verdict Pipeline::runNextStage(Candidate& candidate) {
  switch (candidate.next) {
    case Stage::place:
      candidate.next = Stage::judgeSight;
      return placeBody(candidate);
    case Stage::judgeSight:
      candidate.next = Stage::route;
      return judgeSight(candidate);
    case Stage::route: {
      const Verdict verdict = route(question_, scratch_, candidate, ranking_.spare());
      if (!candidate.postponed) candidate.next = question_.query.blocked ? Stage::confirm : Stage::done;
      return verdict;
    }
    default:
      candidate.next = Stage::done;
      return confirm(candidate);
  }
}

std::span<Candidate> Pipeline::gather() {
  Vector<Candidate>& candidates = scratch_.cover.candidates;
  candidates.clear();
  const CoverQuery& query = question_.query;
  forEachPoint(question_.world, query.body, question_.center, query.radius, [&](TileIndex tile, std::uint32_t index) {
    answer_.limited = scratch_.effort.exhausted();
    if (answer_.limited) return;
    Candidate& candidate = candidates.emplace_back(candidateFor(question_, {tile, index}));
    candidate.choice.refuge = wanted_;
    candidate.awaitsShot = candidate.held && holding_.awaitsShot;
    if (candidates.size() % kPointsPerStep == 0) scratch_.effort.spend();
  });
  return candidates;
}

// Partial cover is taken at the point itself, since no stance there hides the whole body.
Verdict Pipeline::placeBody(Candidate& candidate) const {
  Choice& choice = candidate.choice;
  const Verdict verdict =
      wanted_ == Refuge::cover ? place(byFile_, candidate) : filterPlace(question_, choice.point->id, choice.position);
  if (verdict) return verdict;
  if (wanted_ == Refuge::partial) look(byFile_, candidate);
  if (!question_.query.blocked) return testSightNeeds(choice);

  choice.hidden = std::max(choice.hidden, kBenefitOfDoubt);
  choice.shot = std::max(choice.shot, kBenefitOfDoubt);
  choice.confirmed = false;
  return std::nullopt;
}

// Placing has found what holds while the threats stay just where they are. This allows for their being elsewhere.
Verdict Pipeline::judgeSight(Candidate& candidate) {
  Choice& choice = candidate.choice;
  const Figure figure = figureOf(question_, candidate);
  // Doubt lowers a new point's certainty, but is no reason to reject it, or to leave the point that is held.
  if (!candidate.held) choice.hidden = std::min(choice.hidden, byFile_.hiddenDespiteDoubt(figure));
  candidate.fleeting = holding_.holdsOut && !candidate.held && choice.side && !keepsShot(byFile_, figure);
  measureFriends(question_, candidate);
  return applyCriteria(question_, candidate, scratch_.cover.ratings);
}

// The game's own rays have the last word on the stance that the file gave.
Verdict Pipeline::confirm(Candidate& candidate) {
  const CoverQuery& query = question_.query;
  look(byGame_, candidate);
  const Verdict verdict = testSightNeeds(candidate.choice);
  if (verdict || (query.shotsFirst && !query.threats.empty() && !candidate.choice.side)) ranking_.noteFailedRays();
  return verdict;
}

/// Finds whether the candidate is hidden where it stands, and if that is enough, its shot.
void Pipeline::look(const Judge& judge, Candidate& candidate) const {
  const Figure figure = figureOf(question_, candidate);
  const Odds hidden = wanted_ == Refuge::cover ? judge.hidden(figure) : judge.hiddenShare(figure);
  record(figure, hidden, hidesEnough(hidden.chance) ? judge.aim(figure) : Shot{}, candidate.choice);
}

bool Pipeline::hidesEnough(float hidden) const {
  return !question_.query.needs.hidden || hidden >= (wanted_ == Refuge::cover ? kLikely : kLeastPartialCover);
}

Verdict Pipeline::testSightNeeds(const Choice& choice) const {
  if (!hidesEnough(choice.hidden)) return Rejection::exposed;
  return question_.query.needs.shot && !choice.side ? Verdict(Rejection::noShot) : std::nullopt;
}

bool Pipeline::passes(Verdict verdict) {
  if (verdict) ++answer_.rejected[static_cast<std::size_t>(*verdict)];
  return !verdict;
}

}  // namespace coverbake::runtime
