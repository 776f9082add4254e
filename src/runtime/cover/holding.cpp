#include "cover/holding.hpp"

#include "cover/filter.hpp"
#include "cover/placing.hpp"

namespace coverbake::runtime {
namespace {

/// Metres that a threat may walk while an NPC changes its cover. It was set by tools/bench/fight_bench.cpp.
constexpr float kFewSteps = 3;

/// The runtime has no clock. Unless the game says how long an NPC has waited, it is taken to ask this often.
constexpr float kSecondsPerAnswer = 0.5F;

bool hasPatience(const Question& question) {
  const CoverQuery& query = question.query;
  if (query.waited) return *query.waited < query.patience;
  return question.ownClaim &&
         static_cast<float>(question.ownClaim->answersWithoutShot) * kSecondsPerAnswer < query.patience;
}

/// Where an eye would be after some steps across the view from a figure. A threat cannot step through a wall.
std::optional<Vec3> stepAside(const Judge& judge, Vec3 eye, const Figure& figure, float metres) {
  const Vec3 moved = eye + leftOf(normalized(flat(eye - figure.pose.feet))) * metres;
  return judge.sight().test(eye, moved) != Visibility::blocked ? std::optional(moved) : std::nullopt;
}

bool hasShotAt(const Judge& judge, const Figure& figure, Vec3 eye) {
  return judge.shotAt(judge.turnedTo(figure, eye), eye).side || (figure.isOnPoint() && judge.shotAt(figure, eye).side);
}

/// Whether a threat that took a few steps aside could be shot at.
bool mayGetShot(const Judge& judge, const Figure& figure) {
  for (const Threat& threat : judge.question().threats) {
    if (threat.weight == 0) continue;
    for (const float metres : {kFewSteps / 2, -kFewSteps / 2, kFewSteps, -kFewSteps})
      if (const auto eye = stepAside(judge, threat.eye, figure, metres); eye && hasShotAt(judge, figure, *eye))
        return true;
  }
  return false;
}

}  // namespace

Holding judgeHeldPoint(const Judge& judge) {
  const Question& question = judge.question();
  const CoverQuery& query = question.query;
  Holding holding{.awaitsShot = query.waitsForShot};
  if (question.held == PointId::none || query.weights.held <= 0 || query.moveMargin <= 0 || query.needs.shot)
    return holding;
  const auto address = findPointNear(question.world, question.held, query.body, question.center, query.radius);
  if (!address) return holding;

  Candidate held = candidateFor(question, *address);
  if (distance(held.choice.position, question.center) > query.radius || filter(question, held) || place(judge, held))
    return holding;
  holding.lacksShot = held.choice.hidden >= kLikely && !held.choice.side;
  holding.holdsOut = holding.lacksShot && hasPatience(question);
  holding.awaitsShot = holding.awaitsShot || (holding.holdsOut && mayGetShot(judge, figureOf(question, held)));
  return holding;
}

bool keepsShot(const Judge& judge, const Figure& figure) {
  for (const float metres : {kFewSteps, -kFewSteps}) {
    bool shot = false;
    for (const Threat& threat : judge.question().threats) {
      const Vec3 eye = stepAside(judge, threat.eye, figure, metres).value_or(threat.eye);
      if (threat.weight >= kLikely && !judge.sight().hiddenShare(figure, eye).likely()) return false;
      shot = shot || hasShotAt(judge, figure, eye);
    }
    if (!shot) return false;
  }
  return true;
}

}  // namespace coverbake::runtime
